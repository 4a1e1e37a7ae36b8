// Parameters of Ethereum's JSON-RPC, with geth's codes and, where clients match on them, its messages.
import { stringify } from 'lossless-json';
import { subtract, type Range } from '../../../shared/ranges';
import type { Version } from '../../engine/query/version';
import { boundsOf, nameBlocks } from './chain-bounds';
import { INVALID_PARAMS, RpcError, type RpcParams } from './json-rpc';
import { NOT_STORED, notStored } from './not-stored';

export const SERVER_ERROR = -32000;
const PRUNED = 4444;
const SHOWN_CHARACTERS = 80;

const TAGS = ['earliest', 'latest', 'safe', 'finalized', 'pending'] as const;
export type BlockName = number | (typeof TAGS)[number];

export function badArgument(at: number, cause: string): RpcError {
  return new RpcError(INVALID_PARAMS, `invalid argument ${at}: ${cause}`);
}

export function unexpected(at: number, value: unknown, expected: string): RpcError {
  return badArgument(at, `expected ${expected}, not ${stringify(value)?.slice(0, SHOWN_CHARACTERS)}`);
}

export function positional(params: RpcParams, required: number, most = required): unknown[] {
  if (!Array.isArray(params)) throw new RpcError(INVALID_PARAMS, 'non-array args');
  if (params.length > most) throw new RpcError(INVALID_PARAMS, `too many arguments, want at most ${most}`);
  if (params.length < required)
    throw new RpcError(INVALID_PARAMS, `missing value for required argument ${params.length}`);
  return params;
}

export function readBytes(at: number, value: unknown, length: number, noun: string): Buffer {
  if (typeof value === 'string' && value.length === 2 + length * 2 && /^0x[\da-f]*$/i.test(value))
    return Buffer.from(value.slice(2), 'hex');
  throw unexpected(at, value, `${noun} of 0x and ${length * 2} hex digits`);
}

export const readHash = (at: number, value: unknown): Buffer => readBytes(at, value, 32, 'a hash');

export function readQuantity(at: number, value: unknown, expected = 'a hex number such as "0x1"'): number {
  if (typeof value === 'string' && /^0x[\da-f]{1,16}$/i.test(value)) return Number(value);
  throw unexpected(at, value, expected);
}

export function readBlockName(at: number, value: unknown): BlockName {
  return TAGS.find((tag) => tag === value) ?? readQuantity(at, value, 'a hex block number or a tag');
}

export function headOf(version: Version): number {
  return blockNumberOf(version, 'latest');
}

export function blockNumberOf(version: Version, name: BlockName): number {
  if (typeof name === 'number') return name;
  const bounds = boundsOf(version);
  if (!bounds) throw new RpcError(NOT_STORED, `the dataset "${version.record.name}" has no blocks yet`);
  if (name === 'earliest') return bounds[0];
  if (name === 'latest' || name === 'pending') return bounds[1];
  // Sources tell only what is finalized, and that is safe too.
  const { finalized } = version.record;
  if (!finalized) throw new RpcError(SERVER_ERROR, `${name} header not found`);
  return Math.min(finalized.number, bounds[1]);
}

/** Blocks below the floor may have been imported again, so only a gap there is one that retention has left. */
export function missingHistory(version: Version, what: string, gaps: Range[]): RpcError {
  const pruned = subtract(gaps, [[version.record.floor ?? 0, Infinity]]);
  if (pruned.length === 0) return notStored(version, what, gaps);
  return new RpcError(PRUNED, `pruned history unavailable: retention has dropped ${nameBlocks(pruned)}`, {
    gaps,
  });
}

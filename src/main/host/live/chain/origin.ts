// A development chain that starts afresh keeps its URL and chain id. This tells it from a fork and from lag.
import type { BlockId } from '../../../../shared/chain';
import { WakelineError } from '../../../../shared/errors';
import { isSameHash } from '../../../../shared/hashes';
import type { DatasetRecord } from '../../../engine/query/record';
import type { ChainSource, Identity } from '../../../sources/chain/chain-source';
import { RpcError } from '../../../sources/chain/rpc-error';
import type { ForkPoint } from './fork-point';

/** One for all sources of a dataset, since it describes the chain. */
export const POSITION = 'chain';
/** Block 1 too, since some chains make the same genesis each time. */
const FIRST_BLOCKS = [0, 1];

/** What each commit of a follower records. */
export interface ChainPosition {
  /** Of `FIRST_BLOCKS`, where known. */
  firstHashes: (string | null)[];
  instance?: string;
  /** The first block that was asked for, and whether for all contracts. */
  from: number;
  isWhole: boolean;
}

/** What the source said of itself while `head` was its newest block. */
export interface Origin extends Identity {
  head: BlockId;
  firstHashes: (string | null)[];
}

export function positionOf({ positions }: DatasetRecord): ChainPosition | undefined {
  return positions?.[POSITION] as ChainPosition | undefined;
}

export async function readOrigin(source: ChainSource, head: BlockId): Promise<Origin> {
  const identity = await source.identify(head);
  const firstHashes: (string | null)[] = [];
  for (const number of FIRST_BLOCKS) {
    const isKept = identity.firstBlock <= number && number <= head.number;
    const header = isKept ? await source.header(number).catch(unlessRefused) : undefined;
    firstHashes.push(header?.hash ?? null);
  }
  return { ...identity, head, firstHashes };
}

/** Providers keep their oldest blocks for other plans. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof RpcError)) throw error;
}

export function checkFacts({ name: dataset, facts }: DatasetRecord, origin: Origin): void {
  for (const { name, value } of origin.facts) {
    if ((facts[name] ?? value) === value) continue;
    const cause = `The source's ${name} is ${value}, but "${dataset}" holds ${name} ${facts[name]}.`;
    throw new WakelineError('CONFLICT', `${cause} Follow it into another dataset.`);
  }
}

/** Whether the source is the very run of a development node that the stored blocks came from. */
export function isSameInstance(record: DatasetRecord, { instance }: Origin): boolean {
  return instance !== undefined && instance === positionOf(record)?.instance;
}

export interface Signs {
  fork?: ForkPoint;
  isBehind: boolean;
  /** Whether stored blocks have come from the source since it was connected to. */
  hasSupplied: boolean;
}

/** Why the source's chain is not the stored one, if it is not. */
export function signOfReset(
  record: DatasetRecord,
  origin: Origin,
  { fork, isBehind, hasSupplied }: Signs,
): string | undefined {
  const pinned = positionOf(record);
  const hashes = FIRST_BLOCKS.map((number) => [pinned?.firstHashes[number], origin.firstHashes[number]]);
  const other = hashes.findIndex(([ours, theirs]) => ours && theirs && !isSameHash(ours, theirs));
  // A snapshot may be of block 0, and a node that reverts to it mines another block 1.
  if (other !== 0 && isSameInstance(record, origin)) return undefined;
  if (other >= 0) return `its block ${other} is another`;
  const isRestarted = pinned?.instance && origin.instance;
  if (isRestarted && (fork || isBehind)) return 'the node was restarted without the stored blocks';
  if (!fork) return undefined;
  const isShared = hashes.map(([ours, theirs]) => Boolean(ours && theirs));
  if (fork.shared) {
    const isAfterGenesis = fork.shared.number === 0 && fork.from === 1 && !isShared[1];
    return isAfterGenesis ? 'it shares only block 0' : undefined;
  }
  // A fork may replace every stored block, but only of a chain that is known to be the source's.
  const isKnown =
    hasSupplied || isShared.includes(true) || origin.facts.some(({ name }) => name in record.facts);
  const isVouchedFor = pinned && isKnown && hashes.every(([ours, theirs]) => !ours || theirs);
  return isVouchedFor ? undefined : 'it has none of the stored blocks';
}

export function nextPosition(
  record: DatasetRecord,
  origin: Origin,
  from: number,
  isWhole: boolean,
): ChainPosition {
  const pinned = positionOf(record);
  const firstHashes = origin.firstHashes.map((hash, number) => hash ?? pinned?.firstHashes[number] ?? null);
  return { firstHashes, instance: origin.instance, from, isWhole };
}

// A continuation token is a cursor, which names the last event given and its block's hash, and a digest that ties the
// cursor to one filter. It holds no secret and no state, so it outlasts a restart.
import { createHash } from 'node:crypto';
import { WakelineError } from '../../../shared/errors';
import { readCursor } from '../../engine/query/cursor';
import type { Version } from '../../engine/query/version';
import { starknetError, type BlockName, type EventFilter } from './starknet-params';

const DIGEST_DIGITS = 16;

const asSet = (felts: Buffer[]): string[] => [...new Set(felts.map((felt) => felt.toString('hex')))].sort();
const asText = (block: BlockName): unknown =>
  typeof block === 'object' && 'block_hash' in block ? block.block_hash.toString('hex') : block;

/** The chunk size may change between pages, and so may the spelling and order of values. */
export function writeToken(filter: EventFilter, cursor: string): string {
  const { from_block: from, to_block: to, address, keys } = filter;
  const meaning = JSON.stringify([cursor, asText(from), asText(to), asSet(address), keys.map(asSet)]);
  return `${cursor}-${createHash('sha256').update(meaning).digest('hex').slice(0, DIGEST_DIGITS)}`;
}

/** Where the filter's token goes on, if it has one. */
export function readToken(
  version: Version,
  filter: EventFilter,
): { cursor: string; block: number } | undefined {
  const token = filter.continuation_token;
  if (!token) return undefined;
  const cursor = token.slice(0, -DIGEST_DIGITS - 1);
  if (writeToken(filter, cursor) !== token) throw starknetError(33, 'It was not issued for this filter.');
  try {
    return { cursor, block: readCursor(version, cursor, 1)[0] };
  } catch (error) {
    throw error instanceof WakelineError && error.code === 'BAD_CURSOR'
      ? starknetError(33, error.message)
      : error;
  }
}

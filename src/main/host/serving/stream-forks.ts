import type { BlockId } from '../../../shared/chain';
import type { StreamQuery } from '../../../shared/stream-query';
import { findRow, neighbours } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';

const PREVIOUS_BLOCKS = 100;

function blockIdAt(version: Version, number: number): BlockId | undefined {
  const hash =
    findRow(version, [number])?.bytes('hash') ?? findRow(version, [number + 1])?.bytes('parentHash');
  return hash && number >= 0 ? { number, hash: `0x${hash.toString('hex')}` } : undefined;
}

function isOnOtherBranch(version: Version, { number, hash }: BlockId): boolean {
  const stored = blockIdAt(version, number);
  if (stored) return stored.hash !== hash.toLowerCase();
  // A dataset of some addresses lacks most headers. One that it gave out and has no longer was lost to a fork.
  return version.record.forks?.some(({ from, to }) => from <= number && number <= to) ?? false;
}

/** The stored chain below `fromBlock`, if the client is on another. */
export function findFork(
  version: Version,
  { fromBlock, parentBlockHash }: StreamQuery,
): BlockId[] | undefined {
  let number: number | null = fromBlock - 1;
  if (parentBlockHash == null || !isOnOtherBranch(version, { number, hash: parentBlockHash }))
    return undefined;
  const blocks: BlockId[] = [];
  for (let step = 0; step < PREVIOUS_BLOCKS && number !== null; step++) {
    const block = blockIdAt(version, number);
    if (block) blocks.unshift(block);
    number = neighbours(version, number).previous;
  }
  return blocks;
}

import type { BlockId } from '../../../../shared/chain';
import { unite } from '../../../../shared/ranges';
import type { Version } from '../../../engine/query/version';
import { isLink, isSameHash, type ChainSource } from '../../../sources/chain/chain-source';
import { knownBlock } from './stored-blocks';

export interface ForkPoint {
  /** The first block that may differ. */
  from: number;
  /** The newest stored block that the source does not dispute. */
  shared: BlockId | undefined;
}

/**
 * Compares stored hashes with the source's, in a number of calls that grows with the logarithm of the
 * depth. `given` are blocks that the source has named already. A block that it does not have disputes nothing,
 * unless the source `neverLags`: then it has dropped what lies above its head.
 */
export async function findFork(
  version: Version,
  source: ChainSource,
  head: BlockId,
  { given, neverLags }: { given: BlockId[]; neverLags: boolean },
): Promise<ForkPoint | undefined> {
  const theirs = new Map<number, string | undefined>(
    [head, ...given].map(({ number, hash }) => [number, hash]),
  );

  async function isDisputed({ number, hash }: BlockId): Promise<boolean> {
    if (number > head.number) return true;
    if (!theirs.has(number)) {
      const header = await source.header(number);
      theirs.set(number, header?.hash);
      if (isLink(header?.parentHash)) theirs.set(number - 1, header.parentHash);
    }
    return !isSameHash(hash, theirs.get(number) ?? hash);
  }

  const newest = knownBlock(version, neverLags ? Infinity : head.number);
  if (!newest || !(await isDisputed(newest))) return undefined;
  let disputed = newest.number;
  for (let agreed = -1, step = 1; disputed - agreed > 1; step *= 2) {
    const probe = Math.max(disputed - step, Math.floor((agreed + disputed) / 2));
    const block = knownBlock(version, probe);
    if (block && (await isDisputed(block))) disputed = block.number;
    else agreed = probe;
  }

  // Between known hashes lie blocks that were claimed to have no logs, which the other branch may not bear out.
  const shared = knownBlock(version, disputed - 1);
  const covered = unite([...version.record.claims.flatMap(({ ranges }) => ranges), [disputed, disputed]]);
  const start = covered.find(([, to]) => to >= disputed)?.[0] ?? disputed;
  return { from: Math.max(start, (shared?.number ?? -1) + 1), shared };
}

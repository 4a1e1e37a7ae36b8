import type { BlockId } from '../../../../shared/chain';
import { isSameHash } from '../../../../shared/hashes';
import { unite } from '../../../../shared/ranges';
import type { Version } from '../../../engine/query/version';
import { isLink, type ChainSource, type Diverged } from '../../../sources/chain/chain-source';
import { knownBlock } from './stored-blocks';

export interface ForkPoint {
  /** The first block that may differ. */
  from: number;
  /** The newest stored block that the source does not dispute. */
  shared: BlockId | undefined;
}

export interface Evidence {
  head: BlockId;
  /** The source has no history below this. */
  firstBlock: number;
  /** If so, it has dropped what lies above its head. */
  neverLags: boolean;
  diverged?: Diverged;
}

/**
 * A block that the source lacks disputes nothing, as a rule. But once it has disowned a stored block, so does each one
 * that it lacks above the returned number: a source of some contracts has few headers.
 */
function lastPresumedShared(version: Version, { firstBlock, diverged }: Evidence): number {
  const isStored = ({ number, hash }: BlockId): boolean =>
    isSameHash(knownBlock(version, number)?.hash ?? '', hash);
  if (!diverged?.disowned || !isStored(diverged.disowned)) return Infinity;
  const shared = diverged.blocks.filter(isStored).map(({ number }) => number);
  return Math.max(firstBlock - 1, version.record.finalized?.number ?? -1, ...shared);
}

/** Compares stored hashes with the source's, in a number of calls that grows with the logarithm of the depth. */
export async function findFork(
  version: Version,
  source: ChainSource,
  evidence: Evidence,
): Promise<ForkPoint | undefined> {
  const { head, neverLags, diverged } = evidence;
  const presumedTo = lastPresumedShared(version, evidence);
  const theirs = new Map<number, string | undefined>(
    [head, ...(diverged?.blocks ?? [])].map(({ number, hash }) => [number, hash]),
  );

  async function isDisputed({ number, hash }: BlockId): Promise<boolean> {
    if (number > head.number) return true;
    if (!theirs.has(number)) {
      const header = await source.header(number);
      theirs.set(number, header?.hash);
      if (isLink(header?.parentHash)) theirs.set(number - 1, header.parentHash);
    }
    const their = theirs.get(number);
    return their ? !isSameHash(hash, their) : number > presumedTo;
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

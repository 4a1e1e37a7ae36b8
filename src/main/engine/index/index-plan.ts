import type { Segment } from '../store/segment';
import type { Settings } from '../store/settings';
import { bloomWindows } from './bloom-window';
import type { IndexEntry, IndexFile, IndexSet, IndexType } from './index-file';
import { keyRuns } from './key-run';
import { pickTier, takeWhatFits } from './tiers';

export const indexTypes: Record<IndexEntry['type'], IndexType<object>> = {
  keys: keyRuns,
  bloom: bloomWindows,
};

/** Build one index over `segments`, if there are any, and drop the files that it `replaces`. */
export interface IndexStep {
  segments: Segment[];
  replaces: IndexFile[];
}

/** Merging rebuilds from the segments, so that first builds, merges and repairs are one piece of code. */
export function nextIndexStep(
  type: IndexType<object>,
  set: IndexSet,
  settings: Settings,
  thorough: boolean,
): IndexStep | undefined {
  const capacity = type.capacity(settings);
  const placesOf = (segment: Segment): number => type.placesOf(segment);
  const files = set.files.map(({ file, segments }) => {
    const live = segments.filter((segment) => segment !== undefined);
    const size = live.reduce((places, segment) => places + placesOf(segment), 0);
    return { file, live, size, isMostlyDead: live.length * 2 < segments.length };
  });

  const unusable = files.filter(({ file }) => file.isBroken || file.entry.format !== type.format);
  if (unusable.length > 0) return { segments: [], replaces: unusable.map(({ file }) => file) };

  const uncovered = set.uncovered.filter(({ isSealed }) => isSealed);
  if (uncovered.length > 0) return { segments: takeWhatFits(uncovered, placesOf, capacity), replaces: [] };

  const stale = files.find(({ isMostlyDead }) => isMostlyDead);
  const merged = stale ? [stale] : pickTier(files, ({ size }) => size, capacity, thorough);
  if (merged.length === 0) return undefined;
  return { segments: merged.flatMap(({ live }) => live), replaces: merged.map(({ file }) => file) };
}

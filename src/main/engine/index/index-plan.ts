import type { Segment } from '../store/segment';
import type { Settings } from '../store/settings';
import { bloomWindows } from './bloom-window';
import {
  liveIn,
  type Covering,
  type IndexEntry,
  type IndexFile,
  type IndexSet,
  type IndexType,
} from './index-file';
import { keyRuns } from './key-run';
import { lexicons } from './lexicon';
import { pickTier, takeWhatFits } from './tiers';

/** Places are numbered in 32 bits. */
const MOST_PLACES = 2 ** 31;

export const indexTypes: Record<IndexEntry['type'], IndexType<object>> = {
  keys: keyRuns,
  bloom: bloomWindows,
  lexicon: lexicons,
};

/** Make one index over `segments`, if there are any, and drop the files that it `replaces`. */
export interface IndexStep {
  segments: Segment[];
  replaces: IndexFile[];
}

export function nextIndexStep(
  type: IndexType<object>,
  set: IndexSet,
  settings: Settings,
  thorough: boolean,
  isReadable: (segment: Segment) => boolean,
): IndexStep | undefined {
  const unusable = set.files.filter(({ file }) => file.isBroken || file.entry.format !== type.format);
  if (unusable.length > 0) return { segments: [], replaces: unusable.map(({ file }) => file) };

  const fillOf = (segment: Segment): number => type.fillOf(segment, settings);
  const uncovered = set.uncovered.filter((segment) => segment.isSealed && isReadable(segment));
  if (uncovered.length > 0) return { segments: takeWhatFits(uncovered, fillOf, 1), replaces: [] };

  const shareOf = type.merge ? (segment: Segment): number => type.placesOf(segment) / MOST_PLACES : fillOf;
  const sizes = new Map(
    set.files.map((each) => [each, liveIn(each).reduce((sum, live) => sum + shareOf(live), 0)]),
  );
  const sizeOf = (each: Covering): number => sizes.get(each) ?? 0;
  // A file over a damaged segment is kept, since it spares most queries from reading that.
  const files = type.merge ? set.files : set.files.filter((each) => liveIn(each).every(isReadable));
  const stale = files.find((each) => liveIn(each).length * 2 < each.segments.length);
  const merged = stale ? [stale] : pickTier(files, sizeOf, 1, thorough);
  if (merged.length === 0) return undefined;
  return { segments: merged.flatMap(liveIn), replaces: merged.map(({ file }) => file) };
}

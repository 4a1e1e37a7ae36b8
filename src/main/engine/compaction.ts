// Which segments to rewrite next. Every rule bounds how often a row is written.
import { pickTier, takeWhatFits } from './index/tiers';
import type { Segment } from './store/segment';
import { fill, type Settings } from './store/settings';

const MOST_HIDDEN_RANGES = 256;
/** Merging fuller segments would rewrite much to gain little. */
const SMALL_FILL = 1 / 4;
/** A group may lie within the bounds of this many segments before some of them are sorted into one another. */
const DEEPEST_OVERLAP = 8;
const OVERLAP_WIDTH = 4;
const MOST_UNTANGLINGS = 3;

/** `routine` does what is due. `reclaiming` only frees the space of hidden rows, and `thorough` does all there is. */
export type Effort = 'routine' | 'reclaiming' | 'thorough';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const visibleShare = ({ entry }: Segment): number => sum(entry.rows) / sum(entry.storedRows);

export function toRewrite(segments: readonly Segment[], settings: Settings, effort: Effort): Segment[] {
  if (effort === 'reclaiming') return segments.filter(({ entry }) => entry.hidden.length > 0).slice(0, 1);
  const thorough = effort === 'thorough';
  const storedFill = ({ entry }: Segment): number => fill(settings, entry.storedRows, entry.batchBytes);
  const visibleFill = (segment: Segment): number => storedFill(segment) * visibleShare(segment);

  const tail = segments.filter(({ isSealed }) => !isSealed);
  const isTailDue =
    tail.length >= (thorough ? 1 : settings.tailBatches) ||
    sum(tail.map(storedFill)) >= 1 ||
    tail.some(({ entry }) => Date.now() - entry.madeAt >= settings.tailAgeMs);
  if (isTailDue) return takeWhatFits(tail, storedFill, 1);

  const sealed = segments.filter(({ isSealed }) => isSealed);
  const worn = sealed.find(
    (segment) =>
      segment.entry.hidden.length > (thorough ? 0 : MOST_HIDDEN_RANGES) || visibleShare(segment) < 0.5,
  );
  if (worn) return [worn];
  const small = thorough ? sealed : sealed.filter((segment) => visibleFill(segment) < SMALL_FILL);
  return pickTier(small, visibleFill, 1, thorough);
}

export const untanglingsOf = ({ entry }: Segment): number => entry.untangled ?? 0;

/** A few segments of one deep overlap, to be sorted together and cut into stretches that do not overlap. */
export function toUntangle(
  segments: readonly Segment[],
  { overlapAgeMs }: Settings,
  effort: Effort,
): Segment[] {
  const isRipe = ({ openedAt }: Segment): boolean =>
    effort === 'thorough' || Date.now() - openedAt >= overlapAgeMs;
  // One level at a time, so that like is merged with like.
  for (let level = 0; level < MOST_UNTANGLINGS; level++) {
    let open: Segment[] = [];
    for (const segment of segments) {
      if (!segment.isSealed || untanglingsOf(segment) !== level || !isRipe(segment)) continue;
      // Bounds that only touch are no overlap: a busy second of a log may fill many segments.
      open = [...open.filter(({ entry }) => entry.last > segment.entry.first), segment];
      if (open.length > DEEPEST_OVERLAP) return open.slice(0, OVERLAP_WIDTH);
    }
  }
  return [];
}

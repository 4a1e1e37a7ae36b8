import { Marks, Places } from '../query/marks';
import type { Dimension } from '../query/dimension';
import { Pace } from '../query/pace';
import { EVERYTHING, isEverything } from '../query/predicate';
import { scan } from '../query/scan';
import { withArena } from '../store/arena';
import type { Segment } from '../store/segment';
import { blockOfSegment, keepMarked, type CaseBlock } from './case-block';
import { sortByCase } from './case-sort';
import type { Analysis } from './perspective';

/** A type, a time, a place, and a share of the offsets. */
const BYTES_PER_EVENT = 18;
/** A smaller selection is sorted by itself, unless the whole order is at hand. */
const WORTH_THE_WHOLE = 1 / 8;

/** For a list of segments and a perspective: its key in the cache, and its sort while that runs. */
const wholeOrders = new WeakMap<
  readonly Segment[],
  Map<string, { key: number; sorting?: Promise<CaseBlock[]> }>
>();

/** Visits the selected events case by case. A block is on loan. */
export async function eachCaseBlock(analysis: Analysis, visit: (block: CaseBlock) => void): Promise<void> {
  const { version, perspective, pace } = analysis;
  const { cases, activities } = perspective;
  const places = Places.of(version.segments);
  if (typeof cases === 'number') {
    return scan(analysis, (segment, rows) =>
      visit(blockOfSegment(segment, rows, cases, activities(segment, rows), places.startOf(segment))),
    );
  }

  const marks = isEverything(analysis.predicate) ? undefined : await Marks.of(analysis);
  const count = marks?.count ?? places.length;
  const whole = await wholeOrder(analysis, cases, count >= places.length * WORTH_THE_WHOLE);
  if (!whole) {
    for await (const block of sortByCase(analysis, cases, count)) withArena(() => visit(block));
    return;
  }
  for (const block of whole) {
    withArena(() => visit(marks ? keepMarked(block, marks) : block));
    if (pace.isDue()) await pace.rest();
  }
}

/** All events in case order, from the cache or, if `maySort` and they fit there, sorted now. */
async function wholeOrder(
  analysis: Analysis,
  cases: Dimension,
  maySort: boolean,
): Promise<CaseBlock[] | undefined> {
  const { version, perspective, storage } = analysis;
  const orders =
    wholeOrders.get(version.segments) ?? new Map<string, { key: number; sorting?: Promise<CaseBlock[]> }>();
  const name = JSON.stringify([perspective.caseKey, perspective.activityKey]);
  const order = orders.get(name) ?? { key: storage.reserveKeys() };
  wholeOrders.set(version.segments, orders.set(name, order));

  const { length } = Places.of(version.segments);
  const bytes = length * (BYTES_PER_EVENT + (version.record.log?.hasStarts ? 8 : 0));
  const cached = storage.cached<CaseBlock[]>(order.key);
  if (cached || !maySort || bytes > storage.cacheBytes * 0.8) return cached;

  const sort = async (): Promise<CaseBlock[]> => {
    const blocks: CaseBlock[] = [];
    // Other requests may be waiting for this, so the one that started it cannot cancel it.
    const sorted = sortByCase({ ...analysis, predicate: EVERYTHING, pace: new Pace() }, cases, length);
    for await (const { keys: _keys, names: _names, ...block } of sorted) blocks.push(block);
    return storage.remember(order.key, blocks, bytes);
  };
  return (order.sorting ??= sort().finally(() => (order.sorting = undefined)));
}

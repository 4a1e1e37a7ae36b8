import { firstWhere, type Range } from '../../../shared/ranges';
import { allOf, type Predicate } from '../../engine/query/predicate';
import { scan, type Query } from '../../engine/query/scan';
import type { Version } from '../../engine/query/version';
import { fetching } from '../../engine/store/absent-bytes';
import { isConsecutive } from '../../engine/store/row-numbers';
import { KEY } from '../../engine/store/schema';
import type { Segment } from '../../engine/store/segment';

/** Stored rows in a window. They double, so that a reply begins at once and a long one plans seldom. */
const FIRST_WINDOW_ROWS = 2 ** 15;
const MOST_WINDOW_ROWS = 2 ** 19;

/** Rows of one table, in rising order. */
export type RowsBySegment = Map<Segment, Uint32Array>;

export interface Run {
  segment: Segment;
  rows: Uint32Array;
}

export function inBlocks([min, max]: Range, predicate: Predicate): Predicate {
  return allOf({ op: 'between', ref: { table: 0, column: KEY }, min, max }, predicate);
}

/** Cuts a range of blocks into windows, whose matches are few enough to hold. */
export function* windowsOf(version: Version, [from, to]: Range): Generator<Range> {
  let [start, rows, size] = [from, 0, FIRST_WINDOW_ROWS];
  for (const { entry } of version.segmentsIn(from, to)) {
    if (rows >= size && entry.first > start) {
      yield [start, entry.first - 1];
      [start, rows, size] = [entry.first, 0, Math.min(size * 2, MOST_WINDOW_ROWS)];
    }
    rows += Math.max(...entry.rows);
  }
  yield [start, to];
}

export async function matchingEvents(query: Query, window: Range): Promise<RowsBySegment> {
  const found: RowsBySegment = new Map();
  await scan(
    { ...query, predicate: inBlocks(window, query.predicate) },
    (segment, rows) => {
      found.set(segment, isConsecutive(rows) ? rows : rows.slice());
    },
    { readsNothing: true },
  );
  return found;
}

/** Segments may overlap, but a block is whole in one. So each gives its rows up to the next block of another. */
export async function* inChainOrder(found: RowsBySegment, table: number): AsyncGenerator<Run> {
  const blockOf = ({ segment, rows }: Run, at: number): number => segment.open().keyOf(table, rows[at])[0];
  // Until its rows have been looked at, a segment stands at its first block.
  const queue = Array.from(found, ([segment, rows]) => ({ segment, rows, block: segment.entry.first }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => b.block - a.block);
  for (let run = queue.pop(); run; run = queue.pop()) {
    const { segment, rows } = run;
    const limit = queue.at(-1)?.block ?? Infinity;
    if (segment.entry.last < limit) {
      yield run;
      continue;
    }
    const taken = await fetching(() => firstWhere(rows.length, (at) => blockOf(run, at) > limit));
    if (taken > 0) yield { segment, rows: rows.subarray(0, taken) };
    if (taken === rows.length) continue;
    const block = await fetching(() => blockOf(run, taken));
    const place = firstWhere(queue.length, (at) => queue[at].block < block);
    queue.splice(place, 0, { segment, rows: rows.subarray(taken), block });
  }
}

import { firstWhere, intersect, type Range } from '../../../shared/ranges';
import { atOnce, fetching } from '../store/absent-bytes';
import { withArena } from '../store/arena';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { StoredRow } from '../store/stored-row';
import type { Candidates, Plan } from './candidates';
import { readCursor, writeCursor, type Direction } from './cursor';
import { compareKeys } from './lookup';
import { plan } from './plan';
import type { Predicate } from './predicate';
import type { Query } from './scan';
import { sieveFor } from './sieve';
import { inOrder, newestFirst, type Version } from './version';

export interface PageRequest {
  limit: number;
  oldestFirst: boolean;
  cursor?: string | null;
}

/** The next `limit` matching events. It stops at the first segment that cannot improve a full page. */
export async function readPageOfEvents(
  { version, predicate, pace }: Query,
  { limit, oldestFirst, cursor }: PageRequest,
): Promise<{ events: StoredRow[]; next: string | null }> {
  const direction = oldestFirst ? 1 : -1;
  const after = cursor
    ? await fetching(() => readCursor(version, cursor, direction), pace.signal)
    : undefined;
  const narrow = await plan(version, predicate, pace);
  const nearEnd = ({ entry }: Segment): number => (oldestFirst ? entry.first : -entry.last);
  const farEnd = ({ entry }: Segment): number => (oldestFirst ? entry.last : -entry.first);

  // One more than the page, to know whether there is another.
  const wanted = limit + 1;
  let best: StoredRow[] = [];
  const search = (segment: Segment, count: number): StoredRow[] => {
    if (narrow.keyed) segment.requireWhole();
    let candidates = narrow(segment);
    if (candidates.rows.length > 0 && after && nearEnd(segment) <= after[0] * direction)
      candidates = beyond(segment, candidates, after, direction);
    // Where segments overlap, a full page bounds what the next can add.
    if (candidates.rows.length > 0 && best.length === wanted)
      candidates = beyond(segment, candidates, best[wanted - 1].key, oldestFirst ? -1 : 1);
    if (candidates.rows.length === 0) return [];
    return withArena(() => firstMatches(segment, predicate, candidates, direction, count));
  };

  const segments = walkOrder(version, narrow, oldestFirst);
  for (let at = 0; at < segments.length; at++) {
    const segment = segments[at];
    if (after && farEnd(segment) < after[0] * direction) continue;
    const settled = firstWhere(best.length, (index) => best[index].key[0] * direction >= nearEnd(segment));
    if (settled === wanted) break;
    const searched = atOnce(() => search(segment, wanted - settled), pace.signal);
    const found = searched instanceof Promise ? await searched : searched;
    if (found.length > 0)
      best = [...best, ...found].sort((a, b) => compareKeys(a.key, b.key) * direction).slice(0, wanted);
    if (pace.isDue()) await pace.rest((at + 1) / segments.length);
  }
  const events = best.slice(0, limit);
  if (best.length <= limit) return { events, next: null };
  return { events, next: await fetching(() => writeCursor(events[limit - 1], direction), pace.signal) };
}

function walkOrder(version: Version, { keyed }: Plan, oldestFirst: boolean): readonly Segment[] {
  if (keyed) return (oldestFirst ? inOrder : newestFirst)([...keyed]);
  return oldestFirst ? version.segments : version.newestFirst;
}

function beyond(
  segment: Segment,
  { rows, exact }: Candidates,
  key: number[],
  direction: Direction,
): Candidates {
  const reader = segment.open();
  const table = eventTable(segment.schema);
  const length = segment.entry.storedRows[table];
  const compare = (row: number): number => compareKeys(reader.keyOf(table, row), key);
  const range: Range =
    direction === 1
      ? [firstWhere(length, (row) => compare(row) > 0), length]
      : [-1, firstWhere(length, (row) => compare(row) >= 0) - 1];
  return { rows: intersect(rows, [range]), exact };
}

/** Works through the candidates from one end, in stretches that double while matches are scarce. */
function firstMatches(
  segment: Segment,
  predicate: Predicate,
  { rows, exact }: Candidates,
  direction: Direction,
  count: number,
): StoredRow[] {
  const reader = segment.open();
  const sieve = exact ? undefined : sieveFor(predicate, segment);
  const found: StoredRow[] = [];
  let rest = rowNumbers(rows);
  for (let size = segment.entry.pageRows; rest.length > 0 && found.length < count; size *= 2) {
    const stretch = direction === 1 ? rest.subarray(0, size) : rest.subarray(-size);
    rest = direction === 1 ? rest.subarray(size) : rest.subarray(0, -size);
    const matches = sieve ? sieve(stretch) : stretch;
    for (let i = 0; i < matches.length && found.length < count; i++) {
      const row = matches[direction === 1 ? i : matches.length - 1 - i];
      found.push(new StoredRow(segment, eventTable(segment.schema), row, reader));
    }
  }
  return found;
}

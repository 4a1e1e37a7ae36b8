import { atOnce } from '../store/absent-bytes';
import { withArena } from '../store/arena';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { isBroad } from './candidates';
import { countByCodes } from './code-counts';
import type { Pace } from './pace';
import { plan } from './plan';
import { isEverything, type Predicate } from './predicate';
import { sieveFor } from './sieve';
import { inOrder, type Version } from './version';

/** A filter on one version of a dataset. */
export interface Query {
  version: Version;
  predicate: Predicate;
  pace: Pace;
}

export interface ScanOptions {
  /** Offered a segment whose events all match. If it returns true, the segment is not visited. */
  takeWhole?(segment: Segment): boolean;
  /** Offered a segment that would have most of its events tested, with the same effect. */
  takeUntested?(segment: Segment): boolean;
  /** The visit uses the row numbers, but reads nothing. */
  readsNothing?: boolean;
  /** In place of the order of first groups. */
  order?(segments: readonly Segment[]): Segment[];
  isDone?(): boolean;
}

/** Visits each segment that has matching events, with their rows (on loan) and whether these are all that it shows. */
export async function scan(
  { version, predicate, pace }: Query,
  visit: (segment: Segment, rows: Uint32Array, isWhole: boolean) => void,
  options: ScanOptions = {},
): Promise<void> {
  const narrow = await plan(version, predicate, pace);
  const events = eventTable(version.schema);

  const step = (segment: Segment): void => {
    // Before the plan, which may have to open it.
    if (isEverything(predicate) && options.takeWhole?.(segment)) return;
    if (narrow.keyed) segment.requireWhole();
    const { rows, exact } = narrow(segment);
    if (rows.length === 0) return;
    const isScanned = !exact && isBroad(segment, rows);
    if (isScanned) segment.requireWhole();
    withArena(() => {
      if (isScanned && options.takeUntested?.(segment)) return;
      const matches = exact ? rowNumbers(rows) : sieveFor(predicate, segment)(rowNumbers(rows));
      const isWhole = matches.length === segment.entry.rows[events];
      if (matches.length === 0 || (isWhole && options.takeWhole?.(segment))) return;
      // A visit cannot be done again.
      if (!options.readsNothing) segment.requireWhole();
      visit(segment, matches, isWhole);
    });
  };

  const reached = narrow.keyed ? inOrder([...narrow.keyed]) : version.segments;
  const segments = options.order?.(reached) ?? reached;
  for (let at = 0; at < segments.length && !options.isDone?.(); at++) {
    const fetched = atOnce(() => step(segments[at]), pace.signal);
    if (fetched) await fetched;
    if (pace.isDue()) await pace.rest((at + 1) / segments.length);
  }
}

export async function countEvents(query: Query): Promise<number> {
  const { version, predicate } = query;
  if (isEverything(predicate)) return version.rows[eventTable(version.schema)];
  let count = 0;
  const takeUntested = (segment: Segment): boolean => {
    const matches = countByCodes(predicate, segment);
    count += matches ?? 0;
    return matches !== undefined;
  };
  await scan(query, (_, rows) => (count += rows.length), { readsNothing: true, takeUntested });
  return count;
}

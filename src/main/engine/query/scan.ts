import { AbsentBytes, fetching } from '../store/absent-bytes';
import { withArena } from '../store/arena';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { isBroad } from './candidates';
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
  /** The visit uses the row numbers, but reads nothing. */
  readsNothing?: boolean;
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
    if (isEverything(predicate) && options.takeWhole?.(segment)) return;
    if (narrow.keyed) segment.requireWhole();
    const { rows, exact } = narrow(segment);
    if (rows.length === 0) return;
    if (!exact && isBroad(segment, rows)) segment.requireWhole();
    withArena(() => {
      const matches = exact ? rowNumbers(rows) : sieveFor(predicate, segment)(rowNumbers(rows));
      const isWhole = matches.length === segment.entry.rows[events];
      if (matches.length === 0 || (isWhole && options.takeWhole?.(segment))) return;
      // A visit cannot be done again.
      if (!options.readsNothing) segment.requireWhole();
      visit(segment, matches, isWhole);
    });
  };

  const segments = narrow.keyed ? inOrder([...narrow.keyed]) : version.segments;
  for (let at = 0; at < segments.length; at++) {
    try {
      step(segments[at]);
    } catch (error) {
      if (!(error instanceof AbsentBytes)) throw error;
      await fetching(() => step(segments[at]), pace.signal);
    }
    if (pace.isDue()) await pace.rest((at + 1) / segments.length);
  }
}

export async function countEvents(query: Query): Promise<number> {
  const { version, predicate } = query;
  if (isEverything(predicate)) return version.rows[eventTable(version.schema)];
  let count = 0;
  await scan(query, (_, rows) => (count += rows.length), { readsNothing: true });
  return count;
}

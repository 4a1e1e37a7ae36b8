import { withArena } from '../store/arena';
import { rowNumbers } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { Pace } from './pace';
import { plan } from './plan';
import type { Predicate } from './predicate';
import { sieveFor } from './sieve';
import type { Version } from './version';

/** A filter on one version of a dataset. */
export interface Query {
  version: Version;
  predicate: Predicate;
  pace: Pace;
}

/** Visits each segment that has matching events, with their rows (on loan) and whether these are all that it shows. */
export async function scan(
  { version, predicate, pace }: Query,
  visit: (segment: Segment, rows: Uint32Array, isWhole: boolean) => void,
): Promise<void> {
  const narrow = await plan(version, predicate, pace);
  const events = eventTable(version.schema);
  for (const segment of version.segments) {
    const { rows, exact } = narrow(segment);
    if (rows.length === 0) continue;
    withArena(() => {
      const matches = exact ? rowNumbers(rows) : sieveFor(predicate, segment)(rowNumbers(rows));
      if (matches.length > 0) visit(segment, matches, matches.length === segment.entry.rows[events]);
    });
    if (pace.isDue()) await pace.rest();
  }
}

export async function countEvents(query: Query): Promise<number> {
  let count = 0;
  await scan(query, (_, rows) => (count += rows.length));
  return count;
}

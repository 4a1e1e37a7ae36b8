import { firstWhere, type Range } from '../../../../shared/ranges';
import { findGaps, visitTimes } from '../../query/gaps';
import type { Query } from '../../query/scan';

/** The seconds in which a query's gaps may lie: from the last dated block before each to the first after it. */
export async function gapTimes(query: Query): Promise<Range[]> {
  const gaps = await findGaps(query);
  if (gaps.length === 0) return [];
  const times = gaps.map((): Range => [-Infinity, Infinity]);
  const firstAfter = (group: number): number => firstWhere(gaps.length, (at) => gaps[at][0] > group);
  const firstNotBefore = (group: number): number => firstWhere(gaps.length, (at) => gaps[at][1] >= group);
  const narrow = (group: number, time: number): void => {
    const [next, previous] = [times[firstAfter(group)], times[firstNotBefore(group) - 1]];
    if (next && time > next[0]) next[0] = time;
    if (previous && time < previous[1]) previous[1] = time;
  };

  for (const segment of query.version.segments) {
    const { first, last, times: bounds } = segment.entry;
    if (!bounds) continue;
    if (firstAfter(first) === firstAfter(last) && firstNotBefore(first) === firstNotBefore(last))
      for (const time of bounds) narrow(first, time);
    // Wider bounds are right too, and spare a chart the bucket.
    else if (segment.isLocal) visitTimes(segment, narrow);
    if (query.pace.isDue()) await query.pace.rest();
  }
  // A gap with no dated block beside it is bounded by those beyond its neighbours.
  for (let at = 1; at < times.length; at++) times[at][0] = Math.max(times[at][0], times[at - 1][0]);
  for (let at = times.length - 2; at >= 0; at--) times[at][1] = Math.min(times[at][1], times[at + 1][1]);
  return times;
}

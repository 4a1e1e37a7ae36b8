import { mapFetching } from '../store/absent-bytes';
import { eventTable, KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { StoredRow } from '../store/stored-row';
import { between } from './ordered-fields';
import { allOf } from './predicate';
import { scan, type Query } from './scan';

/** A log's next matching events by sequence number, from `offset` on. */
export async function readArrivals(
  { version, predicate, pace }: Query,
  offset: number,
  limit: number,
): Promise<{ events: StoredRow[]; next: number; hasMore: boolean }> {
  const table = eventTable(version.schema);
  const ahead = version.segments
    .filter(({ entry }) => entry.lastKeys[1] >= offset)
    .sort((a, b) => a.entry.lastKeys[0] - b.entry.lastKeys[0]);
  // One more than the page, to know whether there is another.
  let best: { segment: Segment; row: number; sequence: number }[] = [];
  let bound = Infinity;
  for (const segment of ahead) {
    if (segment.entry.lastKeys[0] > bound) break;
    const wanted = allOf(between({ table, column: KEY }, offset, bound), predicate);
    await scan({ version: version.withSegments([segment]), predicate: wanted, pace }, (_, rows) => {
      const sequences = segment.open().keys[table].gather(rows);
      const last = sequences.toSorted()[limit] ?? Infinity;
      sequences.forEach(
        (sequence, at) => sequence <= last && best.push({ segment, row: rows[at], sequence }),
      );
    });
    best = best.sort((a, b) => a.sequence - b.sequence).slice(0, limit + 1);
    bound = best[limit]?.sequence ?? Infinity;
  }
  return {
    events: await mapFetching(best.slice(0, limit), ({ segment, row }) => new StoredRow(segment, table, row)),
    next: best[limit]?.sequence ?? Math.max(offset, version.record.log?.nextSequence ?? 0),
    hasMore: best.length > limit,
  };
}

// Exact counts of a dimension's values. Events are counted by dictionary code, so a value's bytes are touched
// once a segment.
import { countCodes } from '../query/code-counts';
import type { Dimension } from '../query/dimension';
import type { Predicate } from '../query/predicate';
import { scan } from '../query/scan';
import { bytesAt } from '../store/batch';
import { SpillingTable } from './value-table';
import type { Counters } from './counters';
import type { Analysis } from './perspective';
import { COUNT } from './tally';
import { totalsOf } from './totals';

export interface RankedValue {
  value: Buffer;
  counts: number[];
  score: number;
}

export interface ValueCounts {
  /** Highest score first, and ties in order of their bytes. */
  top: RankedValue[];
  distinct: number;
  /** For each side. */
  events: number[];
  missing: number[];
}

export interface Ranking {
  limit: number;
  /** Of one value's counts. `events` are those of each whole side. */
  score: (counts: number[], events: number[]) => number;
}

/** The best values among those of the events that each of the `sides` selects. */
export async function countValues(
  analysis: Analysis,
  dimension: Dimension,
  sides: Predicate[],
  ranking: Ranking,
): Promise<ValueCounts> {
  const [events, missing] = [sides.map(() => 0), sides.map(() => 0)];
  const table = new SpillingTable(sides.length, analysis.storage.directory, analysis.settings.segmentBytes);
  try {
    for (const [side, predicate] of sides.entries()) {
      await scan({ ...analysis, predicate }, (segment, rows) => {
        const { codes, values } = dimension(segment, rows);
        events[side] += rows.length;
        const counts = countCodes(codes, values.valid.length);
        table.add(values, [counts.subarray(1)], side);
        missing[side] += counts[0];
        for (let at = 0; at < values.valid.length; at++)
          if (!values.valid[at]) missing[side] += counts[at + 1];
      });
    }
    const podium = new Podium(ranking, events);
    for await (const { values, counts, length } of table.drain(analysis.pace)) {
      const own = sides.map(() => 0);
      for (let row = 0; row < length; row++) {
        for (let side = 0; side < own.length; side++) own[side] = counts[side][row];
        podium.offer(own, () => bytesAt(values, row)!);
      }
    }
    return { top: podium.best(), distinct: podium.offered, events, missing };
  } finally {
    table.close();
  }
}

/** The same for activities, which counters may know. An event with none has the empty one. */
export async function countActivities(
  analysis: Analysis,
  counters: Counters,
  sides: Predicate[],
  ranking: Ranking,
): Promise<ValueCounts> {
  const events = sides.map(() => 0);
  const byType = new Map<string, number[]>();
  for (const [side, predicate] of sides.entries()) {
    const { types, pairs, eventRows } = await totalsOf({ ...analysis, predicate }, counters, 'days');
    types.forEach((type, id) => {
      const count = pairs.get(eventRows[id], COUNT);
      if (count === 0) return;
      byType.set(type, (byType.get(type) ?? sides.map(() => 0)).with(side, count));
      events[side] += count;
    });
  }
  const podium = new Podium(ranking, events);
  for (const [type, counts] of byType) podium.offer(counts, () => Buffer.from(type, 'hex'));
  return { top: podium.best(), distinct: byType.size, events, missing: sides.map(() => 0) };
}

/** Keeps the best of all that it is offered. */
class Podium {
  offered = 0;
  private kept: RankedValue[] = [];
  private last: RankedValue | undefined;

  constructor(
    private readonly ranking: Ranking,
    private readonly events: number[],
  ) {}

  offer(counts: number[], read: () => Buffer): void {
    this.offered++;
    const { last, ranking } = this;
    const score = ranking.score(counts, this.events);
    if (last && (score < last.score || (score === last.score && read().compare(last.value) > 0))) return;
    this.kept.push({ value: Buffer.from(read()), counts: [...counts], score });
    if (this.kept.length >= 2 * ranking.limit) this.last = this.best().at(-1);
  }

  best(): RankedValue[] {
    this.kept.sort((a, b) => b.score - a.score || a.value.compare(b.value));
    return (this.kept = this.kept.slice(0, this.ranking.limit));
  }
}

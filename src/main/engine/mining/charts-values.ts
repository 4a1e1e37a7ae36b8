// Exact counts of a dimension's values in bounded memory. Events are counted by dictionary code, so a value's
// bytes are touched once a segment. More distinct values than fit are spilled in buckets by fingerprint.
import type { Dimension } from '../query/dimension';
import type { Pace } from '../query/pace';
import type { Predicate } from '../query/predicate';
import { scan } from '../query/scan';
import { borrow } from '../store/arena';
import { asBuffer, bytesAt, type BytesColumn, type Coded } from '../store/batch';
import { concatBytes, concatNumbers, gatherBytes, gatherNumbers } from '../store/batch-kernels';
import { findDistinct } from '../store/dictionary';
import type { Counters } from './counters';
import type { Analysis } from './perspective';
import { Shelf, viewAs } from './shelf';
import { COUNT } from './tally';
import { totalsOf } from './totals';

const BUCKET_BITS = 7;
/** Beside its own bytes: an offset, counts, and room in the table that finds repeats. */
const BYTES_PER_VALUE = 40;

/** Values with a count for each side. */
interface Counted {
  values: BytesColumn;
  counts: Float64Array[];
}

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
  const pile = new Pile(analysis.storage.directory, analysis.settings.segmentBytes);
  try {
    for (const [side, predicate] of sides.entries()) {
      await scan({ ...analysis, predicate }, (segment, rows) => {
        const { values, counts, absent } = countCodes(dimension(segment, rows), rows.length);
        pile.add({
          values,
          counts: sides.map((_, at) => (at === side ? counts : new Float64Array(counts.length))),
        });
        events[side] += rows.length;
        missing[side] += absent;
      });
    }
    const podium = new Podium(ranking, events);
    for await (const { values, counts } of pile.drain(analysis.pace)) {
      const own = sides.map(() => 0);
      for (let row = 0; row < values.valid.length; row++) {
        for (let side = 0; side < own.length; side++) own[side] = counts[side][row];
        podium.offer(own, () => bytesAt(values, row)!);
      }
    }
    return { top: podium.best(), distinct: podium.offered, events, missing };
  } finally {
    pile.close();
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

function countCodes({ codes, values }: Coded, length: number) {
  const byCode = borrow(Uint32Array, values.valid.length + 1).fill(0);
  for (let i = 0; i < length; i++) byCode[codes[i]]++;
  const rows = borrow(Uint32Array, values.valid.length);
  const counts = borrow(Float64Array, values.valid.length);
  let [used, absent] = [0, length];
  for (let row = 0; row < values.valid.length; row++) {
    if (byCode[row + 1] === 0 || !values.valid[row]) continue;
    rows[used] = row;
    absent -= counts[used++] = byCode[row + 1];
  }
  return { values: gatherBytes(values, rows.subarray(0, used)), counts: counts.slice(0, used), absent };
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

const bytesOf = ({ values }: Counted): number => values.data.length + values.valid.length * BYTES_PER_VALUE;

function merge(parts: Counted[]): Counted & { prints: Uint32Array } {
  const all = concatBytes(parts.map(({ values }) => values));
  const { ids, firstRows, prints } = findDistinct(all);
  const counts = parts[0].counts.map((_, side) => {
    const each = concatNumbers(parts.map((part) => part.counts[side]));
    const sums = new Float64Array(prints.length);
    for (let row = 0; row < each.length; row++) sums[ids[row] - 1] += each[row];
    return sums;
  });
  return { values: gatherBytes(all, firstRows.subarray(0, prints.length)), counts, prints };
}

/** Collects counted values, and gives each distinct one back once. */
class Pile {
  private parts: Counted[] = [];
  private bytes = 0;
  private shelf: Shelf | undefined;
  private readonly buckets = Array.from({ length: 2 ** BUCKET_BITS }, (): number[] => []);

  constructor(
    private readonly directory: string,
    private readonly mostBytes: number,
  ) {}

  add(part: Counted): void {
    this.parts.push(part);
    this.bytes += bytesOf(part);
    if (this.bytes < this.mostBytes) return;
    const merged = merge(this.parts);
    const fits = bytesOf(merged) < this.mostBytes / 2;
    [this.parts, this.bytes] = fits ? [[merged], bytesOf(merged)] : [[], 0];
    if (!fits) this.spill(merged);
  }

  async *drain(pace: Pace): AsyncGenerator<Counted> {
    const rest = this.parts.length > 0 ? merge(this.parts) : undefined;
    if (rest && this.shelf) this.spill(rest);
    else if (rest) yield rest;
    for (const bucket of this.buckets) {
      if (bucket.length > 0) yield merge(bucket.map((ticket) => unshelve(this.shelf?.take(ticket) ?? [])));
      if (pace.isDue()) await pace.rest();
    }
  }

  close(): void {
    this.shelf?.close();
  }

  private spill({ values, counts, prints }: ReturnType<typeof merge>): void {
    const shelf = (this.shelf ??= new Shelf(this.directory, true));
    const members = this.buckets.map((): number[] => []);
    prints.forEach((print, row) => members[print >>> (32 - BUCKET_BITS)].push(row));
    members.forEach((list, bucket) => {
      if (list.length === 0) return;
      const rows = Uint32Array.from(list);
      const part = gatherBytes(values, rows);
      this.buckets[bucket].push(
        shelf.put([part.offsets, part.data, ...counts.map((side) => gatherNumbers(side, rows))]),
      );
    });
  }
}

function unshelve([ends, data, ...counts]: ArrayBufferView[]): Counted {
  const offsets = viewAs(Int32Array, ends);
  return {
    values: { offsets, data: asBuffer(data), valid: new Uint8Array(offsets.length - 1).fill(1) },
    counts: counts.map((side) => viewAs(Float64Array, side)),
  };
}

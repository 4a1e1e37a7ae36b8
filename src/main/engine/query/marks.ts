import { firstWhere } from '../../../shared/ranges';
import { borrow } from '../store/arena';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import { StoredRow } from '../store/stored-row';
import type { Predicate } from './predicate';
import { scan, type Query } from './scan';

const placesBySegments = new WeakMap<readonly Segment[], Places>();

/** Numbers the events of a version's segments straight through. */
export class Places {
  readonly length: number = 0;
  private readonly starts = new Map<Segment, number>();

  private constructor(private readonly segments: readonly Segment[]) {
    for (const segment of segments) {
      this.starts.set(segment, this.length);
      this.length += segment.entry.storedRows[eventTable(segment.schema)];
    }
  }

  static of(segments: readonly Segment[]): Places {
    const places = placesBySegments.get(segments) ?? new Places(segments);
    placesBySegments.set(segments, places);
    return places;
  }

  startOf(segment: Segment): number {
    return this.starts.get(segment) ?? NaN;
  }

  segmentAt(place: number): Segment {
    return this.segments[
      firstWhere(this.segments.length, (at) => this.startOf(this.segments[at]) > place) - 1
    ];
  }

  eventAt(place: number): StoredRow {
    const segment = this.segmentAt(place);
    return new StoredRow(segment, eventTable(segment.schema), place - this.startOf(segment));
  }
}

/** A set of a version's events, at a bit each. */
export class Marks {
  count = 0;
  private readonly bits: Int32Array;

  constructor(readonly places: Places) {
    this.bits = new Int32Array(Math.ceil(places.length / 32));
  }

  static async of(query: Query): Promise<Marks> {
    const marks = new Marks(Places.of(query.version.segments));
    await scan(query, (segment, rows) => marks.addRows(segment, rows), { readsNothing: true });
    return marks;
  }

  /** 1 or 0. */
  at(place: number): number {
    return (this.bits[place >>> 5] >>> place) & 1;
  }

  add(place: number): void {
    this.count += 1 - this.at(place);
    this.bits[place >>> 5] |= 1 << place;
  }

  /** None of them is marked yet. */
  addRows(segment: Segment, rows: Uint32Array): void {
    const { bits } = this;
    const start = this.places.startOf(segment);
    for (let i = 0; i < rows.length;) {
      const index = (start + rows[i]) >>> 5;
      let word = 0;
      for (; i < rows.length && (start + rows[i]) >>> 5 === index; i++) word |= 1 << (start + rows[i]);
      bits[index] |= word;
    }
    this.count += rows.length;
  }

  /** On loan. */
  rowsOf(segment: Segment): Uint32Array {
    const { bits } = this;
    const start = this.places.startOf(segment);
    const length = segment.entry.storedRows[eventTable(segment.schema)];
    const rows = borrow(Uint32Array, length);
    let count = 0;
    for (let first = -(start & 31); first < length; first += 32) {
      for (let word = bits[(start + first) >>> 5]; word !== 0; word &= word - 1) {
        const row = first + 31 - Math.clz32(word & -word);
        if (row >= 0 && row < length) rows[count++] = row;
      }
    }
    return rows.subarray(0, count);
  }

  toPredicate(): Predicate {
    const sieve = (start: number, rows: Uint32Array): Uint32Array => {
      const kept = borrow(Uint32Array, rows.length);
      let length = 0;
      for (let i = 0; i < rows.length; i++) {
        kept[length] = rows[i];
        length += this.at(start + rows[i]);
      }
      return kept.subarray(0, length);
    };
    return { op: 'computed', sieve: (segment) => (rows) => sieve(this.places.startOf(segment), rows) };
  }
}

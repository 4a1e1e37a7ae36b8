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
  private readonly bits: Uint8Array;

  constructor(readonly places: Places) {
    this.bits = new Uint8Array(Math.ceil(places.length / 8));
  }

  static async of(query: Query): Promise<Marks> {
    const marks = new Marks(Places.of(query.version.segments));
    await scan(
      query,
      (segment, rows) => {
        const start = marks.places.startOf(segment);
        for (let i = 0; i < rows.length; i++) marks.add(start + rows[i]);
      },
      { readsNothing: true },
    );
    return marks;
  }

  /** 1 or 0. */
  at(place: number): number {
    return (this.bits[place >>> 3] >>> (place & 7)) & 1;
  }

  add(place: number): void {
    this.count += 1 - this.at(place);
    this.bits[place >>> 3] |= 1 << (place & 7);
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

// Cases get numbers that hold across segments, so that grouping events compares no text. The numbers outlast a commit:
// after one, only the new segments have their cases looked up.
import type { Dimension } from '../query/dimension';
import { Places } from '../query/marks';
import { borrow, withArena } from '../store/arena';
import { gather, pick } from '../store/batch-kernels';
import { Derived } from '../store/derived';
import { consecutive } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { Storage } from '../store/storage';
import { ValueSet } from '../store/value-set';
import { timesOf } from './case-block';
import type { Analysis } from './perspective';

/** From this share of a segment's events on, all of them are worked out and kept. */
const WORTH_KEEPING = 1 / 128;

/** A number and a time, and as much again for the filter's columns. */
const CACHE_PER_EVENT = 20;

interface Known {
  names: ValueSet;
  bySegment: Derived<Segment, Uint32Array>;
}

/** By dataset and perspective. */
const cacheKeys = new WeakMap<Storage, Map<string, number>>();
const allTimes = new Derived<Segment, Uint32Array | Float64Array>();

/** Whole seconds take half the room. */
function compact(times: Float64Array): Uint32Array | Float64Array {
  const seconds = new Uint32Array(times.length);
  for (let at = 0; at < times.length; at++) {
    seconds[at] = times[at];
    if (seconds[at] !== times[at]) return times.slice();
  }
  return seconds;
}

export class CaseNumbers {
  private readonly storage: Storage;
  private readonly key: number;
  private readonly known: Known;
  /** What does not all fit in the cache would leave it before its next use. */
  private readonly mayKeep: boolean;

  constructor(
    { storage, version, perspective }: Analysis,
    private readonly cases: Dimension,
  ) {
    const keys = cacheKeys.get(storage) ?? new Map<string, number>();
    const name = JSON.stringify([version.record.name, perspective.caseKey]);
    this.storage = storage;
    this.key = keys.get(name) ?? storage.reserveKeys();
    cacheKeys.set(storage, keys.set(name, this.key));
    this.known = storage.cached<{ known?: Known }>(this.key)?.known ?? {
      names: new ValueSet(),
      bySegment: new Derived(),
    };
    this.mayKeep = Places.of(version.segments).length * CACHE_PER_EVENT <= storage.cacheBytes;
  }

  /** The highest number so far. */
  get count(): number {
    return this.known.names.length;
  }

  get bytes(): number {
    return this.known.names.bytes;
  }

  /** For each of the rows, on loan, its case's number, or 0 if it has none. */
  numbersOf(segment: Segment, rows: Uint32Array): Uint32Array {
    const { names, bySegment } = this.known;
    const lookUp = (some: Uint32Array, into: Uint32Array): Uint32Array => {
      const { codes, values } = this.cases(segment, some);
      const numberOfCode = borrow(Uint32Array, values.valid.length + 1).fill(0, 0, 1);
      numberOfCode.set(names.codesOf(values), 1);
      return pick(numberOfCode, codes, into);
    };
    const whole = this.wholeOf(bySegment, segment, rows, (all) => lookUp(all, new Uint32Array(all.length)));
    return whole ? gather(whole, rows, Uint32Array) : lookUp(rows, borrow(Uint32Array, rows.length));
  }

  timesOf(segment: Segment, rows: Uint32Array): Float64Array {
    const whole = this.wholeOf(allTimes, segment, rows, (all) => compact(timesOf(segment, all)));
    return whole ? gather(whole, rows, Float64Array) : timesOf(segment, rows);
  }

  /** The cache notices a change of size only in a new value. */
  keep(): void {
    this.storage.remember(this.key, { known: this.known }, this.bytes);
  }

  drop(): void {
    this.storage.remember(this.key, {}, 0);
  }

  /** Undefined where the `rows` are better read by themselves. */
  private wholeOf<T extends Uint32Array | Float64Array>(
    derived: Derived<Segment, T>,
    segment: Segment,
    rows: Uint32Array,
    make: (all: Uint32Array) => T,
  ): T | undefined {
    const length = segment.entry.storedRows[eventTable(segment.schema)];
    if (!this.mayKeep || rows.length < length * WORTH_KEEPING) return derived.peek(this.storage, segment);
    return derived.get(this.storage, segment, () => withArena(() => make(consecutive(0, length))));
  }
}

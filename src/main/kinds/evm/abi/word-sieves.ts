// Sieves on topics and data that allocate nothing for each event, and note what spares the next query a read.
import type { Predicate } from '../../../engine/query/predicate';
import { borrow } from '../../../engine/store/arena';
import type { BytesReader } from '../../../engine/store/bytes-column';
import type { ColumnRef } from '../../../engine/store/schema';
import type { Segment } from '../../../engine/store/segment';
import { EVENTS, ofEvent } from '../../chain/tables';
import { TOPICS } from '../schema';
import { WORD_BYTES, type WordTest } from './words';

export const DATA = ofEvent('data');
export const topicRef = (position: number): ColumnRef => ofEvent(TOPICS[position]);

/** Of the bytes from `at` up to `end`. */
export type DataTest = (bytes: Buffer, at: number, end: number) => boolean;

/** Notes pay off for a test of at least this share of a column. */
const NOTED_SHARE = 1 / 64;
/** A note is 0 until it is made. Magnitudes start at `PASSED`. */
const FAILED = 1;
const PASSED = 2;

const noteKeys = new WeakMap<Segment, Map<string, number>>();

/** One note for each value of a column, kept in the store's cache. */
function notesOn(segment: Segment, name: string, length: number): Uint16Array {
  const { storage } = segment;
  const keys = noteKeys.get(segment) ?? new Map<string, number>();
  const key = keys.get(name) ?? storage.reserveKeys();
  noteKeys.set(segment, keys.set(name, key));
  return storage.cached<Uint16Array>(key) ?? storage.remember(key, new Uint16Array(length), length * 2);
}

function passesAt(values: BytesReader, row: number, test: DataTest): boolean {
  const { data, offsets, valid } = values.page(Math.floor(row / values.pageRows));
  const at = row % values.pageRows;
  return valid[at] === 1 && test(data, offsets[at], offsets[at + 1]);
}

function keeping(rows: Uint32Array, holds: (row: number, at: number) => boolean): Uint32Array {
  const kept = borrow(Uint32Array, rows.length);
  let length = 0;
  for (let at = 0; at < rows.length; at++) if (holds(rows[at], at)) kept[length++] = rows[at];
  return kept.subarray(0, length);
}

/** Unlike `passes`, it reads only the values that the events have. A test with a `name` is the same in every query. */
export function topicPasses(position: number, test: WordTest, name?: string): Predicate {
  const sieve = (segment: Segment, rows: Uint32Array): Uint32Array => {
    const column = rows.length > 0 ? segment.open().column(EVENTS, TOPICS[position]) : undefined;
    if (column?.type !== 'coded') return rows.subarray(0, 0);
    const codes = column.codes.gather(rows);
    const { values } = column.dictionary;
    if (rows.length < values.length * NOTED_SHARE)
      return keeping(rows, (_, at) => codes[at] > 0 && passesAt(values, codes[at] - 1, test));
    const notes = name ? notesOn(segment, name, values.length + 1) : new Uint16Array(values.length + 1);
    notes[0] = FAILED;
    const note = (code: number): number => (passesAt(values, code - 1, test) ? PASSED : FAILED);
    return keeping(rows, (_, at) => (notes[codes[at]] ||= note(codes[at])) === PASSED);
  };
  return { op: 'computed', sieve: (segment) => (rows) => sieve(segment, rows) };
}

function onData(sieve: (values: BytesReader, rows: Uint32Array, segment: Segment) => Uint32Array): Predicate {
  return {
    op: 'computed',
    needs: [DATA],
    sieve: (segment) => (rows) => {
      const column = rows.length > 0 ? segment.open().column(EVENTS, DATA.column) : undefined;
      return column?.type === 'bytes' ? sieve(column.values, rows, segment) : rows.subarray(0, 0);
    },
  };
}

export function dataPasses(test: DataTest): Predicate {
  return onData((values, rows) => keeping(rows, (row) => passesAt(values, row, test)));
}

/** An unsigned word's length in bits and the 7 bits after its first. A larger word never has a smaller one. */
function magnitudeOf(bytes: Buffer, at: number): number {
  const end = at + WORD_BYTES;
  while (at < end && bytes[at] === 0) at++;
  if (at === end) return PASSED;
  const top = (bytes[at] << 8) | (at + 1 < end ? bytes[at + 1] : 0);
  const bits = 24 - Math.clz32(top);
  return PASSED + (((end - at - 1) * 8 + bits) << 7) + ((top >> bits) & 127);
}

/** An unsigned word in the data. */
export interface DataWord {
  offset: number;
  fits: DataTest;
  /** The same for the same `offset` and `fits`, and for no others. */
  name: string;
}

/** Once its magnitudes are noted, only events near an end of the range have their data read. */
export function dataWithin({ offset, fits, name }: DataWord, ends: Buffer[], passes: WordTest): Predicate {
  const [low, high] = ends.map((end) => magnitudeOf(end, 0));
  const test: DataTest = (bytes, at, end) => fits(bytes, at, end) && passes(bytes, at + offset);
  return onData((values, rows, segment) => {
    if (rows.length < values.length * NOTED_SHARE) return keeping(rows, (row) => passesAt(values, row, test));
    const notes = notesOn(segment, name, values.length);
    let found = FAILED;
    const measure: DataTest = (bytes, at, end) =>
      fits(bytes, at, end) && (found = magnitudeOf(bytes, at + offset)) > 0;
    return keeping(rows, (row) => {
      const magnitude = (notes[row] ||= passesAt(values, row, measure) ? found : FAILED);
      return magnitude === low || magnitude === high
        ? passesAt(values, row, test)
        : magnitude > low && magnitude < high;
    });
  });
}

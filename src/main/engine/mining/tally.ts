import { eventTable } from '../store/schema';
import type { SegmentReader } from '../store/segment-reader';
import { PairCounts } from './pair-counts';

const SECONDS_PER_DAY = 86_400;
/** In place of a day. */
export const UNDATED = -(2 ** 31);
/** In place of a type: what precedes a case's first event and follows its last. */
export const BOUNDARY = -1;

/**
 * Counts over some events of one segment, in cells of three numbers: (day since 1970, type, events) or
 * (type, next type, times). A case never spans segments, so tallies add up.
 */
export type Measure = 'days' | 'relations';

/** Types are codes of the segment's dictionary, 0 for events with none. */
export function tally(reader: SegmentReader, rows: Uint32Array, measure: Measure): Int32Array {
  const { table, column } = reader.schema.type;
  const types = reader.column(table, column);
  const codes = types.type === 'coded' ? types.codes.gather(rows) : new Uint32Array(rows.length);
  const counts = new PairCounts();
  if (rows.length > 0) (measure === 'days' ? countDays : countRelations)(reader, rows, codes, counts);
  return counts.toCells();
}

function countDays(reader: SegmentReader, rows: Uint32Array, types: Uint32Array, counts: PairCounts): void {
  const { schema } = reader;
  const column = reader.column(schema.time.table, schema.time.column);
  const holders = reader.ancestors(eventTable(schema), rows, schema.time.table);
  let holder = -1;
  let day = UNDATED;
  for (let i = 0; i < rows.length; i++) {
    if (holders[i] !== holder && column.type === 'number') {
      const time = column.values.at((holder = holders[i]));
      day = Number.isNaN(time) ? UNDATED : Math.floor(time / SECONDS_PER_DAY) | 0;
    }
    counts.add(day, types[i], 1);
  }
}

function countRelations(
  reader: SegmentReader,
  rows: Uint32Array,
  types: Uint32Array,
  counts: PairCounts,
): void {
  const cases = reader.ancestors(eventTable(reader.schema), rows, reader.schema.caseTable);
  counts.add(BOUNDARY, types[0], 1);
  for (let i = 1; i < rows.length; i++) {
    if (cases[i] === cases[i - 1]) counts.add(types[i - 1], types[i], 1);
    else {
      counts.add(types[i - 1], BOUNDARY, 1);
      counts.add(BOUNDARY, types[i], 1);
    }
  }
  counts.add(types[rows.length - 1], BOUNDARY, 1);
}

/** A type's value in plain hex, or the empty string for code 0. */
export function typeAt(reader: SegmentReader, code: number): string {
  const types = reader.column(reader.schema.type.table, reader.schema.type.column);
  return (types.type === 'coded' && types.dictionary.valueOf(code)?.toString('hex')) || '';
}

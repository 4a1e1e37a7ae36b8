import { borrow } from '../store/arena';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { SegmentReader } from '../store/segment-reader';
import { rowsWithCode } from './postings';
import type { ColumnTest, Predicate, Sieve } from './predicate';
import { judgeOf, valueTest } from './verdicts';

const NO_ROWS = new Uint32Array(0);
const keepNone: Sieve = () => NO_ROWS;

/** The rows are events, unless `table` says otherwise. Then the predicate tests no table below that. */
export function sieveFor(predicate: Predicate, segment: Segment, table = eventTable(segment.schema)): Sieve {
  if (predicate.op === 'computed') return predicate.sieve(segment);
  if (predicate.op === 'not') {
    const { operand } = predicate;
    const column =
      'ref' in operand ? segment.open().column(operand.ref.table, operand.ref.column) : undefined;
    if ('ref' in operand && column?.type === 'coded')
      return lazily(() => sieveForColumn(operand, segment.open(), table, true));
    const sieve = sieveFor(operand, segment, table);
    return (rows) => without(rows, sieve(rows));
  }
  if (predicate.op !== 'and' && predicate.op !== 'or')
    return lazily(() => sieveForColumn(predicate, segment.open(), table));
  const sieves = predicate.operands.map((operand) => sieveFor(operand, segment, table));
  if (predicate.op === 'and') return (rows) => sieves.reduce((kept, sieve) => sieve(kept), rows);
  return (rows) => {
    const unmatched = sieves.reduce((rest, sieve) => without(rest, sieve(rest)), rows);
    return without(rows, unmatched);
  };
}

/** Setting one up reads a dictionary, and an earlier test may leave it no row. */
function lazily(setUp: () => Sieve): Sieve {
  let sieve: Sieve | undefined;
  return (rows) => (rows.length === 0 ? rows : (sieve ??= setUp())(rows));
}

export function without(rows: Uint32Array, subset: Uint32Array): Uint32Array {
  if (subset.length === 0) return rows;
  const rest = borrow(Uint32Array, rows.length - subset.length);
  for (let i = 0, skipped = 0; i < rows.length; i++) {
    if (skipped < subset.length && subset[skipped] === rows[i]) skipped++;
    else rest[i - skipped] = rows[i];
  }
  return rest;
}

/** Only a test of a column with a dictionary can be `negated`. */
function sieveForColumn(test: ColumnTest, reader: SegmentReader, table: number, negated = false): Sieve {
  const column = reader.column(test.ref.table, test.ref.column);
  const holders = (rows: Uint32Array): Uint32Array => reader.ancestors(table, rows, test.ref.table);
  switch (column.type) {
    case 'null':
      return keepNone;
    case 'number': {
      const { min, max } = test.op === 'between' ? test : { min: -Infinity, max: Infinity };
      return (rows) => keepBetween(rows, column.values.gather(holders(rows)), min, max);
    }
    case 'coded': {
      if (test.op === 'oneOf' && test.values.length === 1 && !negated) {
        const code = column.dictionary.codeOf(test.values[0]);
        if (code === undefined) return keepNone;
        return (rows) =>
          (table === test.ref.table && rowsWithCode(column, code, rows)) ||
          keepCode(rows, column.codes.gather(holders(rows)), code);
      }
      const judge = judgeOf(test, column, reader.schema, negated);
      if (!judge) return keepNone;
      return (rows) => {
        const codes = column.codes.gather(holders(rows));
        return keepCodes(rows, codes, judge(codes));
      };
    }
    case 'bytes': {
      const passes = valueTest(test);
      return (rows) => {
        const at = holders(rows);
        return rows.filter((_, i) => passes(column.values.at(at[i])));
      };
    }
  }
}

// These loops write every row and advance past the matches, which spares the processor a guess per row.

function keepCode(rows: Uint32Array, codes: Uint32Array, code: number): Uint32Array {
  const kept = borrow(Uint32Array, rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) {
    kept[length] = rows[i];
    length += Number(codes[i] === code);
  }
  return kept.subarray(0, length);
}

function keepCodes(rows: Uint32Array, codes: Uint32Array, accepted: Uint8Array): Uint32Array {
  const kept = borrow(Uint32Array, rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) {
    kept[length] = rows[i];
    length += accepted[codes[i]];
  }
  return kept.subarray(0, length);
}

function keepBetween(rows: Uint32Array, values: Float64Array, min: number, max: number): Uint32Array {
  const kept = borrow(Uint32Array, rows.length);
  let length = 0;
  for (let i = 0; i < rows.length; i++) {
    kept[length] = rows[i];
    length += Number(values[i] >= min) & Number(values[i] <= max);
  }
  return kept.subarray(0, length);
}

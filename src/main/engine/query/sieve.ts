import { borrow } from '../store/arena';
import { bytesAt } from '../store/batch';
import type { Dictionary } from '../store/dictionary';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { SegmentReader } from '../store/segment-reader';
import type { ColumnTest, Predicate, Sieve } from './predicate';

/** Finding one value in a dictionary costs as much as testing this many of its entries. */
const LOOKUP_COST = 16;
const UNTESTED = 2;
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
      if (test.op === 'passes') {
        const judge = judgeOf(test.test, column.dictionary, negated);
        return (rows) => {
          const codes = column.codes.gather(holders(rows));
          return keepCodes(rows, codes, judge(codes));
        };
      }
      const accepted = acceptedCodes(test, column.dictionary);
      if (!accepted) return negated ? (rows) => rows : keepNone;
      if (negated) for (let code = 0; code < accepted.length; code++) accepted[code] ^= 1;
      return (rows) => keepCodes(rows, column.codes.gather(holders(rows)), accepted);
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

export function valueTest(test: ColumnTest): (value: Buffer | null) => boolean {
  if (test.op === 'passes') return (value) => value !== null && test.test(value);
  if (test.op !== 'oneOf') return (value) => value !== null;
  const wanted = new Set(test.values.map((value) => value.toString('latin1')));
  return (value) => value !== null && wanted.has(value.toString('latin1'));
}

/** Gives a 1 at each of the codes that passes. A value is tested once, and only if it comes up. */
function judgeOf(
  test: (value: Buffer) => boolean,
  { values }: Dictionary,
  negated: boolean,
): (codes: Uint32Array) => Uint8Array {
  const verdicts = borrow(Uint8Array, values.length + 1)
    .fill(UNTESTED)
    .fill(Number(negated), 0, 1);
  return (codes) => {
    const all = codes.length * LOOKUP_COST > values.length ? values.all() : undefined;
    for (let i = 0; i < codes.length; i++) {
      const code = codes[i];
      if (verdicts[code] !== UNTESTED) continue;
      const value = all ? bytesAt(all, code - 1) : values.at(code - 1);
      verdicts[code] = Number((value !== null && test(value)) !== negated);
    }
    return verdicts;
  };
}

/** A 1 at each code that passes. Undefined if the dictionary has none of the values asked for. */
function acceptedCodes(test: ColumnTest, dictionary: Dictionary): Uint8Array | undefined {
  const size = dictionary.values.length + 1;
  if (test.op === 'oneOf' && test.values.length < 1 + size / LOOKUP_COST) {
    let accepted: Uint8Array | undefined;
    for (const value of test.values) {
      const code = dictionary.codeOf(value);
      if (code !== undefined) (accepted ??= borrow(Uint8Array, size).fill(0))[code] = 1;
    }
    return accepted;
  }
  const accepted = borrow(Uint8Array, size).fill(1).fill(0, 0, 1);
  if (test.op !== 'present') {
    const values = dictionary.values.all();
    const passes = valueTest(test);
    for (let code = 1; code < size; code++) if (!passes(bytesAt(values, code - 1))) accepted[code] = 0;
  }
  return accepted;
}

// These two loops write every row and advance past the matches, which spares the processor a guess per row.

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

// A test of one column is counted from how often each code occurs, with no look at the rows.
import { borrow } from '../store/arena';
import type { Numbers } from '../store/batch';
import { Derived } from '../store/derived';
import { consecutive } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { CodedColumn } from '../store/segment-reader';
import type { Predicate } from './predicate';
import { judgeOf } from './verdicts';

const frequencies = new Derived<CodedColumn, Uint32Array>();

/** How often each code occurs, 0 included, on loan. */
export function countCodes(codes: Numbers, values: number): Uint32Array {
  const counts = borrow(Uint32Array, values + 1).fill(0);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  return counts;
}

/** The segment's matching events, or undefined if it takes a scan to tell. */
export function countByCodes(predicate: Predicate, segment: Segment): number | undefined {
  const { schema, storage, entry } = segment;
  const test = predicate.op === 'not' ? predicate.operand : predicate;
  if (!('ref' in test) || test.ref.table !== eventTable(schema) || entry.hidden.length > 0) return undefined;
  const column = segment.open().column(test.ref.table, test.ref.column);
  if (column.type !== 'coded') return undefined;
  const { length } = column.dictionary.values;
  const counts = frequencies.get(storage, column, () => countCodes(column.codes.all(), length).slice());
  let count = 0;
  if (test.op === 'oneOf' && test.values.length === 1)
    count = counts[column.dictionary.codeOf(test.values[0]) ?? -1] ?? 0;
  else {
    const verdicts = judgeOf(test, column, schema, false)?.(consecutive(1, length));
    for (let code = 1; verdicts && code <= length; code++) count += counts[code] * verdicts[code];
  }
  return test === predicate ? count : column.codes.length - count;
}

import type { Batch, Coded } from '../../engine/store/batch';
import { gather, gatherBytes, renumber } from '../../engine/store/batch-kernels';
import { withBareParents } from '../../engine/store/batch-slices';
import { sortRows } from '../../engine/store/fingerprint';
import { consecutive } from '../../engine/store/row-numbers';
import { borrow } from '../../engine/store/arena';
import type { LogRows } from './log-rows';
import { attributeColumn } from './schema';

/** The rows in order of time, in equal batches of at most `mostRows`. Each is made when called for, on loan. */
export function toBatches(rows: LogRows, firstSequence: number, mostRows: number): (() => Batch)[] {
  const columns: [name: string, Coded][] = [
    ['case', rows.cases],
    ['type', rows.activities],
    ...Array.from(rows.attributes, ([name, column]): [string, Coded] => [
      attributeColumn(name).column,
      column,
    ]),
  ];
  const all = timeOrder(rows);
  const size = Math.ceil(all.length / Math.ceil(all.length / mostRows));
  return Array.from({ length: Math.ceil(all.length / size) || 0 }, (_, index) => () => {
    const order = all.subarray(index * size, (index + 1) * size);
    const { length } = order;
    const inOrder = (values: Float64Array | Uint32Array): Float64Array => gather(values, order, Float64Array);
    const sequences = borrow(Float64Array, length);
    for (let at = 0; at < length; at++) sequences[at] = firstSequence + order[at];
    return withBareParents({
      length,
      keys: [inOrder(rows.seconds), inOrder(rows.nanos), sequences],
      origins: borrow(Float64Array, length).fill(0),
      numbers: rows.starts ? { start: inOrder(rows.starts) } : {},
      bytes: {},
      coded: Object.fromEntries(columns.map(([name, column]) => [name, pickCoded(column, order)])),
    });
  });
}

/** Ties stay in input order. */
function timeOrder({ length, seconds, nanos }: LogRows): Uint32Array {
  let [earliest, isInOrder] = [seconds[0], true];
  for (let row = 1; row < length; row++) {
    if (seconds[row] < earliest) earliest = seconds[row];
    if ((seconds[row] - seconds[row - 1] || nanos[row] - nanos[row - 1]) < 0) isInOrder = false;
  }
  const rows = consecutive(0, length);
  return isInOrder ? rows : sortRows(rows, [(row) => seconds[row] - earliest, (row) => nanos[row]]);
}

function pickCoded({ codes: all, values }: Coded, rows: Uint32Array): Coded {
  const { codes, used } = renumber(gather(all, rows, Uint32Array), values.valid.length);
  return { codes, values: gatherBytes(values, used) };
}

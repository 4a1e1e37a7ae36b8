import type { Batch, Coded } from '../../engine/store/batch';
import { gatherNumbers, pick, renumber } from '../../engine/store/batch-kernels';
import { withBareParents } from '../../engine/store/batch-slices';
import { sortByFingerprint } from '../../engine/store/fingerprint';
import { consecutive } from '../../engine/store/row-numbers';
import type { LogRows, TextColumn } from './log-rows';
import { attributeColumn } from './schema';

/** The rows in order of time, in equal batches of at most `mostRows`. */
export function* toBatches(rows: LogRows, firstSequence: number, mostRows: number): Generator<Batch> {
  const texts: [column: string, TextColumn][] = [
    ['case', rows.cases],
    ['type', rows.activities],
    ...Array.from(rows.attributes, ([name, column]): [string, TextColumn] => [
      attributeColumn(name).column,
      column,
    ]),
  ];
  const all = timeOrder(rows);
  const size = Math.ceil(all.length / Math.ceil(all.length / mostRows));
  for (let from = 0; from < all.length; from += size) {
    const order = all.subarray(from, from + size);
    const { length } = order;
    const [nanos, sequences] = [new Float64Array(length), new Float64Array(length)];
    for (let at = 0; at < length; at++) {
      nanos[at] = rows.nanos[order[at]];
      sequences[at] = firstSequence + order[at];
    }
    yield withBareParents({
      length,
      keys: [gatherNumbers(rows.seconds, order), nanos, sequences],
      origins: new Float64Array(length),
      numbers: rows.starts ? { start: gatherNumbers(rows.starts, order) } : {},
      bytes: {},
      coded: Object.fromEntries(texts.map(([name, column]) => [name, toCoded(column, order)])),
    });
  }
}

/** A radix sort, least significant part first, which leaves ties in input order. */
function timeOrder({ length, seconds, nanos }: LogRows): Uint32Array {
  let earliest = Infinity;
  for (let row = 0; row < length; row++) earliest = Math.min(earliest, seconds[row]);
  const parts = [
    (row: number): number => nanos[row],
    (row: number): number => (seconds[row] - earliest) >>> 0,
    (row: number): number => Math.floor((seconds[row] - earliest) / 2 ** 32),
  ];
  let order: Uint32Array = consecutive(0, length).slice();
  for (const part of parts) {
    const keys = new Uint32Array(length);
    let isSorted = true;
    for (let at = 0; at < length; at++) {
      keys[at] = part(order[at]);
      if (at > 0 && keys[at] < keys[at - 1]) isSorted = false;
    }
    if (!isSorted) [, order] = sortByFingerprint(keys, order);
  }
  return order;
}

function toCoded(column: TextColumn, order: Uint32Array): Coded {
  const { codes, used } = renumber(
    pick(column.codes, order, new Uint32Array(order.length)),
    column.values.length,
  );
  const texts = Array.from(used, (at) => column.values[at].toWellFormed());
  const offsets = new Int32Array(texts.length + 1);
  texts.forEach((text, at) => (offsets[at + 1] = offsets[at] + Buffer.byteLength(text)));
  return {
    codes,
    values: { offsets, data: Buffer.from(texts.join('')), valid: new Uint8Array(texts.length).fill(1) },
  };
}

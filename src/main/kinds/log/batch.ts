import type { Batch, BytesColumn, Rows } from '../../engine/store/batch';
import { gatherBytes, gatherNumbers, NO_ROW } from '../../engine/store/batch-kernels';
import { withBareParents } from '../../engine/store/batch-slices';
import { sortByFingerprint } from '../../engine/store/fingerprint';
import { consecutive } from '../../engine/store/row-numbers';
import type { LogRows, TextColumn } from './log-rows';
import { attributeColumn } from './schema';

export function toBatch(rows: LogRows, firstSequence: number): Batch {
  const order = timeOrder(rows);
  const { length } = order;
  const [nanos, sequences] = [new Float64Array(length), new Float64Array(length)];
  for (let at = 0; at < length; at++) {
    nanos[at] = rows.nanos[order[at]];
    sequences[at] = firstSequence + order[at];
  }
  const events: Rows = {
    length,
    keys: [gatherNumbers(rows.seconds, order), nanos, sequences],
    origins: new Float64Array(length),
    numbers: rows.starts ? { start: gatherNumbers(rows.starts, order) } : {},
    bytes: { case: toBytes(rows.cases, order), type: toBytes(rows.activities, order) },
  };
  for (const [name, column] of rows.attributes)
    events.bytes[attributeColumn(name).column] = toBytes(column, order);
  return withBareParents(events);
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

function toBytes({ codes, values }: TextColumn, order: Uint32Array): BytesColumn {
  const texts = values.map((value) => value.toWellFormed());
  const offsets = new Int32Array(texts.length + 1);
  texts.forEach((text, at) => (offsets[at + 1] = offsets[at] + Buffer.byteLength(text)));
  const distinct = {
    offsets,
    data: Buffer.from(texts.join('')),
    valid: new Uint8Array(texts.length).fill(1),
  };
  const picks = new Uint32Array(order.length);
  for (let at = 0; at < order.length; at++)
    picks[at] = codes[order[at]] === 0 ? NO_ROW : codes[order[at]] - 1;
  return gatherBytes(distinct, picks);
}

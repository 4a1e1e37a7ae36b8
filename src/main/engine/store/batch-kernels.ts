import { firstWhere } from '../../../shared/ranges';
import { borrow, type ArrayType } from './arena';
import { bytesAt, viewOf, type BytesColumn, type Numbers } from './batch';
import { BytesBuilder } from './batch-builder';
import { isConsecutive } from './row-numbers';

/** A row number that `gatherBytes` reads as null. */
export const NO_ROW = 0xffffffff;
/** Below this size a loop copies faster than a call into Node. */
const SHORT_COPY = 256;

export function nullBytes(length: number): BytesColumn {
  return { offsets: new Int32Array(length + 1), data: Buffer.alloc(0), valid: new Uint8Array(length) };
}

export function concatBytes(parts: BytesColumn[]): BytesColumn {
  if (parts.length === 1) return parts[0];
  const { offsets, valid } = nullBytes(parts.reduce((rows, part) => rows + part.valid.length, 0));
  let row = 0;
  const pieces = parts.map((part) => {
    const { length } = part.valid;
    const shift = offsets[row] - part.offsets[0];
    valid.set(part.valid, row);
    for (let i = 1; i <= length; i++) offsets[++row] = part.offsets[i] + shift;
    return part.data.subarray(part.offsets[0], part.offsets[length]);
  });
  return { offsets, data: Buffer.concat(pieces), valid };
}

export function concatNumbers(parts: Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((rows, part) => rows + part.length, 0));
  let row = 0;
  for (const part of parts) {
    all.set(part, row);
    row += part.length;
  }
  return all;
}

/** A copy with room for `length` items. */
export function enlarged<T extends Numbers | Int32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** For short values, where a call into Node costs more than the copy. */
export function copyWords(source: DataView, start: number, end: number, target: DataView, to: number): void {
  for (; start + 4 <= end; start += 4, to += 4) target.setInt32(to, source.getInt32(start, true), true);
  for (; start < end; start++, to++) target.setUint8(to, source.getUint8(start));
}

/** Positions in order of their id, ties in rising order, and where each id's start. */
export function groupBy(ids: Numbers, idCount: number): { order: Uint32Array; offsets: Uint32Array } {
  const offsets = new Uint32Array(idCount + 2);
  for (let i = 0; i < ids.length; i++) offsets[ids[i] + 2]++;
  for (let id = 2; id < offsets.length; id++) offsets[id] += offsets[id - 1];
  const order = borrow(Uint32Array, ids.length);
  for (let i = 0; i < ids.length; i++) order[offsets[ids[i] + 1]++] = i;
  return { order, offsets: offsets.subarray(0, idCount + 1) };
}

export function pick<T extends Numbers>(values: Numbers, rows: Uint32Array, into: T): T {
  for (let i = 0; i < rows.length; i++) into[i] = values[rows[i]];
  return into;
}

/** The values at `rows`, on loan or shared. */
export function gather<T extends Numbers>(values: Numbers, rows: Uint32Array, Type: ArrayType<T>): T {
  if (rows.length === 0 || !isConsecutive(rows)) return pick(values, rows, borrow(Type, rows.length));
  const stretch = values.subarray(rows[0], rows[0] + rows.length);
  if (stretch.constructor === Type) return stretch as T;
  const widened = borrow(Type, rows.length);
  widened.set(stretch);
  return widened;
}

export function gatherNumbers(column: Float64Array, rows: Uint32Array): Float64Array {
  return pick(column, rows, new Float64Array(rows.length));
}

export function gatherBytes(column: BytesColumn, rows: Uint32Array): BytesColumn {
  const { offsets, valid } = nullBytes(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (row !== NO_ROW) valid[i] = column.valid[row];
    offsets[i + 1] = offsets[i] + (valid[i] ? column.offsets[row + 1] - column.offsets[row] : 0);
  }
  const data = Buffer.allocUnsafe(offsets[rows.length]);
  const [source, target] = [viewOf(column.data), viewOf(data)];
  for (let i = 0, end = 1; i < rows.length; i = end++) {
    if (!valid[i]) continue;
    // Neighbours in the source go in one copy.
    while (end < rows.length && rows[end] === rows[end - 1] + 1) end++;
    const from = column.offsets[rows[i]];
    const to = offsets[i];
    const size = offsets[end] - to;
    if (size > SHORT_COPY) column.data.copy(data, to, from, from + size);
    else copyWords(source, from, from + size, target, to);
  }
  return { offsets, data, valid };
}

export function mapBytes(column: BytesColumn, change: (value: Buffer) => Buffer | null): BytesColumn {
  const builder = new BytesBuilder();
  for (let row = 0; row < column.valid.length; row++) {
    const value = bytesAt(column, row);
    const changed = value && change(value);
    if (changed) builder.set(row, changed);
  }
  return builder.finish(column.valid.length);
}

/** Codes that count only the values in use, and the positions of those among `valueCount`. */
export function renumber(sparse: Uint32Array, valueCount: number): { codes: Uint32Array; used: Uint32Array } {
  const codeOf = borrow(Uint32Array, valueCount + 1).fill(0);
  const codes = borrow(Uint32Array, sparse.length);
  const used = borrow(Uint32Array, Math.min(valueCount, sparse.length));
  let count = 0;
  for (let i = 0; i < sparse.length; i++) {
    const code = sparse[i];
    if (code !== 0 && codeOf[code] === 0) {
      used[count] = code - 1;
      codeOf[code] = ++count;
    }
    codes[i] = codeOf[code];
  }
  return { codes, used: used.subarray(0, count) };
}

/** Compares two rows by their order keys. */
export function keyOrder(keys: Float64Array[]): (a: number, b: number) => number {
  return (a, b) => {
    for (let level = 0; level < keys.length; level++) {
      const key = keys[level];
      if (key[a] !== key[b]) return key[a] < key[b] ? -1 : 1;
    }
    return 0;
  };
}

export function sameBytes({ offsets, data }: BytesColumn, a: number, b: number): boolean {
  const startA = offsets[a];
  const startB = offsets[b];
  const size = offsets[a + 1] - startA;
  if (size !== offsets[b + 1] - startB) return false;
  for (let byte = 0; byte < size; byte++) if (data[startA + byte] !== data[startB + byte]) return false;
  return true;
}

/** The rows whose value is `value`, which is not empty. */
export function rowsHolding({ offsets, data }: BytesColumn, value: Buffer): number[] {
  const rows: number[] = [];
  for (let at = data.indexOf(value, offsets[0]); at >= 0;) {
    const next = firstWhere(offsets.length, (row) => offsets[row] > at);
    if (next === offsets.length) break;
    if (offsets[next - 1] === at && offsets[next] === at + value.length) rows.push(next - 1);
    at = data.indexOf(value, offsets[next]);
  }
  return rows;
}

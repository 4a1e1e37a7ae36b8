// The bytes of cells, column by column. Each distinct value is spelled once, and then only copied.
import type { BytesColumn } from '../../engine/store/batch';
import { consecutive } from '../../engine/store/row-numbers';
import { copyBytes, viewOf, type TextBytes } from '../text-bytes';

/** Rows are joined this many at a time, so that they stay in the processor's cache from column to column. */
const TILE_ROWS = 128;
const NO_GAP = -1;
const MOST_JOINED_BYTES = 32 * 2 ** 20;

/** For each row, the position of its value. A null has bytes too, as a rule none. */
export interface Texts {
  codes: Uint32Array;
  values: BytesColumn;
}

/** Several rows would join to more than should be held at once. */
export class TooManyRows extends Error {}

/** `write` returns false for a null. The values are on loan from `out`. */
export function spell(out: TextBytes, count: number, write: (at: number) => boolean): BytesColumn {
  const offsets = new Int32Array(count + 1);
  const valid = new Uint8Array(count);
  offsets[0] = out.length;
  for (let at = 0; at < count; at++) {
    valid[at] = write(at) ? 1 : 0;
    offsets[at + 1] = out.length;
  }
  return { offsets, data: out.bytes, valid };
}

export function spellStrings(
  out: TextBytes,
  count: number,
  textAt: (at: number) => string | null | undefined,
): BytesColumn {
  return spell(out, count, (at) => {
    const text = textAt(at);
    if (text) out.utf8(text);
    return typeof text === 'string';
  });
}

export function stringAt({ offsets, data, valid }: BytesColumn, at: number): string | null {
  return valid[at] ? data.toString('utf8', offsets[at], offsets[at + 1]) : null;
}

/** How values are set among others. Those that `isPlain` refuses are given to `escape` instead. */
export interface Setting {
  before?: string;
  after?: string;
  /** In place of a null. */
  absent?: string;
  special?: {
    isPlain(data: Buffer, from: number, to: number): boolean;
    escape(text: string): string;
  };
}

export function set(out: TextBytes, { codes, values }: Texts, setting: Setting): Texts {
  const { offsets, data, valid } = values;
  const { special } = setting;
  const source = viewOf(data);
  const [before, after, absent] = [setting.before, setting.after, setting.absent].map((text = '') =>
    viewOf(Buffer.from(text)),
  );
  const write = (at: number): boolean => {
    if (!valid[at]) {
      out.append(absent, 0, absent.byteLength);
    } else if (special && !special.isPlain(data, offsets[at], offsets[at + 1])) {
      out.utf8(special.escape(data.toString('utf8', offsets[at], offsets[at + 1])));
    } else {
      out.append(before, 0, before.byteLength);
      out.append(source, offsets[at], offsets[at + 1]);
      out.append(after, 0, after.byteLength);
    }
    return valid[at] > 0;
  };
  return { codes, values: spell(out, valid.length, write) };
}

/** The same text in each of `length` rows. */
export function repeated(text: string, length: number): Texts {
  const data = Buffer.from(text);
  const values = { offsets: Int32Array.of(0, data.length), data, valid: Uint8Array.of(1) };
  return { codes: new Uint32Array(length), values };
}

function addSizes(sizes: Float64Array, { codes, values: { offsets } }: Texts): void {
  for (let row = 0; row < sizes.length; row++) sizes[row] += offsets[codes[row] + 1] - offsets[codes[row]];
}

/** Copies each row's value to where its cursor stands, with the byte `gap` after it. */
function place(
  { codes, values: { offsets } }: Texts,
  source: DataView,
  cursors: Int32Array,
  from: number,
  to: number,
  target: DataView,
  gap: number,
): void {
  for (let row = from; row < to; row++) {
    const start = offsets[codes[row]];
    const size = offsets[codes[row] + 1] - start;
    copyBytes(source, start, size, target, cursors[row]);
    cursors[row] += size;
    if (gap !== NO_GAP) target.setUint8(cursors[row]++, gap);
  }
}

/** Each row's parts end to end, with one character or none between them, in memory of their own. */
export function join(parts: Texts[], separator = '', ending = ''): BytesColumn {
  const { length } = parts[0].codes;
  const sizes = new Float64Array(length).fill(separator.length * (parts.length - 1) + ending.length);
  for (const part of parts) addSizes(sizes, part);
  const offsets = new Int32Array(length + 1);
  let total = 0;
  for (let row = 0; row < length; row++) offsets[row + 1] = total += sizes[row];
  if (total > MOST_JOINED_BYTES && length > 1) throw new TooManyRows();

  const data = Buffer.allocUnsafeSlow(total);
  const target = viewOf(data);
  const sources = parts.map(({ values }) => viewOf(values.data));
  const cursors = offsets.slice();
  const gap = separator ? separator.charCodeAt(0) : NO_GAP;
  for (let from = 0; from < length; from += TILE_ROWS) {
    const to = Math.min(length, from + TILE_ROWS);
    for (let at = 0; at < parts.length; at++)
      place(parts[at], sources[at], cursors, from, to, target, at < parts.length - 1 ? gap : NO_GAP);
    for (let at = 0; at < ending.length; at++)
      for (let row = from; row < to; row++)
        data[offsets[row + 1] - ending.length + at] = ending.charCodeAt(at);
  }
  return { offsets, data, valid: new Uint8Array(length).fill(1) };
}

/** A value for each row. */
export function expand(texts: Texts): BytesColumn {
  const column = join([texts]);
  const { codes, values } = texts;
  for (let row = 0; row < codes.length; row++) column.valid[row] = values.valid[codes[row]];
  return column;
}

/** The members that each row has, between `open` and `close`. Each ends in a separator, and the last loses it. */
export function enclose(out: TextBytes, members: Texts[], open = '', close = ''): Texts {
  const { offsets, data, valid } = join(members);
  const source = viewOf(data);
  const values = spell(out, valid.length, (row) => {
    out.ascii(open);
    if (offsets[row + 1] > offsets[row]) out.append(source, offsets[row], offsets[row + 1] - 1);
    out.ascii(close);
    return true;
  });
  return { codes: consecutive(0, valid.length), values };
}

/** A table of the bytes in `characters`. */
export function byteSet(characters: Iterable<number>): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of characters) table[byte] = 1;
  return table;
}

export function holdsNone(table: Uint8Array, data: Buffer, from: number, to: number): boolean {
  let found = 0;
  for (let at = from; at < to; at++) found |= table[data[at]];
  return found === 0;
}

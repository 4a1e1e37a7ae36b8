// A page is an f64 base and then, for each row, what its value exceeds base + step * row by, in `width` bytes.
// Width 8 holds plain doubles. Pages are not compressed and all have one size, so a row is found by arithmetic.
import { borrow, type ArrayType } from './arena';
import { asBuffer, viewOf, type Numbers } from './batch';
import { gather } from './batch-kernels';
import { rememberColumn } from './derived';
import { meterPages } from './meter';
import { CHECKSUM_BYTES, checkPage, readPage, type PageWriter } from './paged-file';
import type { ByteSource, Storage } from './storage';

const BASE_BYTES = 8;
const DOUBLE = 8;
const MASKS = [0, 0xff, 0xffff, 0xffffff, -1];
const ARRAYS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };
/** Above this, a value less its steps might not be exact. */
const LARGEST_PACKED = 2 ** 51;
/** Beyond this share of the rows, decoding the whole column is quicker than picking. */
const DENSE_SHARE = 1 / 32;

export interface NumberLayout {
  position: number;
  length: number;
  pageRows: number;
  width: number;
  step: number;
  /** 1 if there are nulls. They are packed as 0, and every value as one more. */
  nulls: number;
  /** The bytes that the largest value takes by itself. */
  holds: keyof typeof ARRAYS;
}

type Values = Float64Array | Uint32Array;
type Packing = Pick<NumberLayout, 'width' | 'step' | 'nulls'> & { bases: number[] };

function widthFor(largest: number): number {
  return [0, 1, 2, 3, 4].find((bytes) => largest < 256 ** bytes) ?? DOUBLE;
}

/** With the least and greatest of the values less their steps. */
function packingOf(values: Values, pageRows: number, step: number): Packing & { min: number; max: number } {
  const packing = { width: 0, step, nulls: 0, bases: [] as number[], min: Infinity, max: -Infinity };
  let spread = 0;
  for (let from = 0; from < values.length; from += pageRows) {
    const to = Math.min(values.length, from + pageRows);
    let min = Infinity;
    let max = -Infinity;
    for (let row = from, steps = 0; row < to; row++, steps += step) {
      const value = values[row] - steps;
      if (value < min) min = value;
      if (value > max) max = value;
      if (value === Math.floor(value)) continue;
      if (Number.isNaN(value)) packing.nulls = 1;
      else spread = Infinity;
    }
    packing.bases.push(min);
    packing.min = Math.min(packing.min, min);
    packing.max = Math.max(packing.max, max);
    spread = Math.max(spread, max - min);
  }
  const isExact = spread < Infinity && Math.max(packing.max, -packing.min) < LARGEST_PACKED;
  packing.width = isExact ? widthFor(spread + packing.nulls) : DOUBLE;
  if (!isExact) packing.min = NaN;
  return packing;
}

export function writeNumbers(writer: PageWriter, values: Values, pageRows: number): NumberLayout {
  const { length } = values;
  const level = packingOf(values, pageRows, 0);
  const least = level.min >= 0 && !level.nulls ? widthFor(level.max) : DOUBLE;
  const holds = least <= 1 ? 1 : least === 2 ? 2 : least <= 4 ? 4 : DOUBLE;
  // Keys and parents' rows rise about evenly.
  const rise = Math.round((values[length - 1] - values[0]) / (length - 1));
  const rising = rise > 0 && level.width > 0 && level.width < DOUBLE && packingOf(values, pageRows, rise);
  const packing: Packing = rising && rising.width < level.width ? rising : level;
  const { width, step, nulls, bases } = packing;
  // Such pages are read by a copy.
  if (packing === level && width === holds) bases.fill(0);

  const { position } = writer;
  bases.forEach((base, page) => {
    const from = page * pageRows;
    const to = Math.min(length, from + pageRows);
    writer.page(BASE_BYTES + (to - from) * width, (bytes) => pack(values, from, to, base, packing, bytes));
  });
  return { position, length, pageRows, width, step, nulls, holds };
}

/** Whole words are written and read. What lies past the last row is the place of the page's checksum. */
const wordsOf = ({ buffer, byteOffset, length }: Buffer): DataView =>
  new DataView(buffer, byteOffset, length + CHECKSUM_BYTES);

function pack(values: Values, from: number, to: number, base: number, packing: Packing, page: Buffer): void {
  const { width, step, nulls } = packing;
  const words = wordsOf(page);
  words.setFloat64(0, base, true);
  let zero = base - nulls;
  for (let row = from, at = BASE_BYTES; row < to && width > 0; row++, at += width, zero += step) {
    if (width === DOUBLE) words.setFloat64(at, values[row], true);
    // NaN is written as 0.
    else words.setUint32(at, values[row] - zero, true);
  }
}

/** `start` is where the page lies in `words`. */
function unpack(words: DataView, start: number, row: number, { width, step, nulls }: NumberLayout): number {
  const at = start + BASE_BYTES + row * width;
  if (width === DOUBLE) return words.getFloat64(at, true);
  const packed = (words.getInt32(at, true) & MASKS[width]) >>> 0;
  return packed < nulls ? NaN : words.getFloat64(start, true) + step * row + packed - nulls;
}

function framedSize(rows: number, width: number): number {
  return BASE_BYTES + rows * width + CHECKSUM_BYTES;
}

/** A whole column, in one read, in the narrowest array that holds it. */
export function readNumbers(source: ByteSource, layout: NumberLayout): Numbers {
  const { position, length, pageRows, width, step, holds } = layout;
  const bytes = source.read(position, Math.ceil(length / pageRows) * framedSize(0, width) + length * width);
  const words = viewOf(bytes);
  const pageSize = framedSize(pageRows, width);
  const values = new ARRAYS[holds](length);
  const target = asBuffer(values);
  for (let start = 0, first = 0; first < length; start += pageSize, first += pageRows) {
    const page = checkPage(source, bytes.subarray(start, start + pageSize), position + start);
    const end = Math.min(length, first + pageRows);
    if (width === holds && step === 0) page.copy(target, first * holds, BASE_BYTES);
    else if (width === DOUBLE || layout.nulls)
      for (let row = first; row < end; row++) values[row] = unpack(words, start, row - first, layout);
    else values.set(unpackPage(words, start, end - first, layout), first);
  }
  return values;
}

let pageValues = new Float64Array(0);

/** For a page with no nulls. It is written to one type of array, since a loop over several runs at a third of the speed. */
function unpackPage(
  words: DataView,
  start: number,
  rows: number,
  { width, step }: NumberLayout,
): Float64Array {
  if (pageValues.length !== rows) pageValues = new Float64Array(rows);
  const values = pageValues;
  const mask = MASKS[width];
  let zero = words.getFloat64(start, true);
  for (let row = 0, at = start + BASE_BYTES; row < rows; row++, at += width, zero += step)
    values[row] = zero + ((words.getInt32(at, true) & mask) >>> 0);
  return values;
}

/** Gathers into `Uint32Array` for codes and row numbers, and into `Float64Array` (NaN for null) otherwise. */
export class NumberReader<T extends Values> {
  readonly length: number;
  private readonly wholeKey: number;
  private readonly pageSize: number;
  private page: DataView | undefined;
  private pageStart = 0;

  constructor(
    readonly storage: Storage,
    private readonly source: ByteSource,
    private readonly layout: NumberLayout,
    private readonly Type: ArrayType<T>,
  ) {
    this.length = layout.length;
    this.wholeKey = storage.reserveKeys(1 + Math.ceil(layout.length / layout.pageRows));
    this.pageSize = framedSize(layout.pageRows, layout.width);
  }

  get isCached(): boolean {
    return this.storage.cached(this.wholeKey) !== undefined;
  }

  at(row: number): number {
    const { pageRows } = this.layout;
    let { page } = this;
    if (!page || row < this.pageStart || row >= this.pageStart + pageRows)
      page = this.turnTo(Math.floor(row / pageRows));
    return unpack(page, 0, row - this.pageStart, this.layout);
  }

  all(): Numbers {
    meterPages(Math.ceil(this.length / this.layout.pageRows));
    return this.storage.cached<Numbers>(this.wholeKey) ?? this.decodeAll();
  }

  /** The values at `rows`. The result may be shared, so it must not be written to. */
  gather(rows: Uint32Array): T {
    const dense = rows.length > this.length * DENSE_SHARE;
    const all = dense ? this.all() : this.storage.cached<Numbers>(this.wholeKey);
    if (all && !dense) meterPages(Math.ceil(rows.length / this.layout.pageRows));
    if (all) return gather(all, rows, this.Type);
    const values = borrow(this.Type, rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = this.at(rows[i]);
    return values;
  }

  private turnTo(index: number): DataView {
    const { position, pageRows, width } = this.layout;
    meterPages(1);
    const key = this.wholeKey + 1 + index;
    const size = framedSize(Math.min(pageRows, this.length - index * pageRows), width);
    const page =
      this.storage.cached<DataView>(key) ??
      this.storage.remember(
        key,
        wordsOf(readPage(this.source, position + index * this.pageSize, size)),
        size,
      );
    this.pageStart = index * pageRows;
    return (this.page = page);
  }

  private decodeAll(): Numbers {
    const values = readNumbers(this.source, this.layout);
    return rememberColumn(this.storage, this.wholeKey, values, values.byteLength);
  }
}

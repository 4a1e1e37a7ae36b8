// A page is an f64 base and then, for each row, value - base + 1 in `width` bytes, 0 standing for null.
// Width 8 holds plain doubles. Pages are not compressed and all have one size, so a row is found by
// arithmetic and a scan runs at the speed of a copy.
import { borrow, type ArrayType } from './arena';
import { meterPages } from './meter';
import { CHECKSUM_BYTES, checkPage, readPage, type PageWriter } from './paged-file';
import { isConsecutive } from './row-numbers';
import type { ByteSource, Storage } from './storage';

const BASE_BYTES = 8;
const DOUBLE = 8;
/** Beyond this share of the rows, decoding the whole column is quicker than picking. */
const DENSE_SHARE = 1 / 32;

export interface NumberLayout {
  position: number;
  length: number;
  pageRows: number;
  width: number;
}

type Values = Float64Array | Uint32Array;

export function writeNumbers(writer: PageWriter, values: Values, pageRows: number): NumberLayout {
  const bases: number[] = [];
  let spread = 0;
  for (let from = 0; from < values.length; from += pageRows) {
    const to = Math.min(values.length, from + pageRows);
    let min = Infinity;
    let max = -Infinity;
    for (let row = from; row < to; row++) {
      const value = values[row];
      if (value < min) min = value;
      if (value > max) max = value;
      if (value > Math.floor(value)) spread = Infinity;
    }
    bases.push(min);
    spread = Math.max(spread, max - min + 1);
  }
  const width = [1, 2, 3, 4].find((bytes) => spread < 256 ** bytes) ?? DOUBLE;
  const layout = { position: writer.position, length: values.length, pageRows, width };
  bases.forEach((base, page) => {
    const slice = values.subarray(page * pageRows, (page + 1) * pageRows);
    writer.page(BASE_BYTES + slice.length * width, (bytes) => pack(slice, base, width, bytes));
  });
  return layout;
}

function pack(values: Values, base: number, width: number, page: Buffer): void {
  page.writeDoubleLE(base);
  for (let row = 0, at = BASE_BYTES; row < values.length; row++, at += width) {
    if (width === DOUBLE) page.writeDoubleLE(values[row], at);
    // NaN shifts to 0, which is null.
    else for (let byte = 0; byte < width; byte++) page[at + byte] = (values[row] - base + 1) >>> (byte * 8);
  }
}

function unpack(page: Buffer, base: number, width: number, at: number): number {
  if (width === DOUBLE) return page.readDoubleLE(at);
  let packed = page[at];
  if (width > 1) packed |= page[at + 1] << 8;
  if (width > 2) packed |= page[at + 2] << 16;
  if (width > 3) packed += page[at + 3] * 2 ** 24;
  return packed === 0 ? NaN : base + packed - 1;
}

function framedSize(rows: number, width: number): number {
  return BASE_BYTES + rows * width + CHECKSUM_BYTES;
}

/** A whole column, in one read. */
export function readNumbers<T extends Values>(
  source: ByteSource,
  layout: NumberLayout,
  Type: ArrayType<T>,
): T {
  const { position, length, pageRows, width } = layout;
  const bytes = source.read(position, Math.ceil(length / pageRows) * framedSize(0, width) + length * width);
  const pageSize = framedSize(pageRows, width);
  const values = new Type(length);
  for (let start = 0, row = 0; start < bytes.length; start += pageSize) {
    const page = checkPage(source, bytes.subarray(start, start + pageSize), position + start);
    const base = page.readDoubleLE();
    for (let at = BASE_BYTES; at < page.length; at += width) values[row++] = unpack(page, base, width, at);
  }
  return values;
}

/** Reads into `Uint32Array` for codes and row numbers, and into `Float64Array` (NaN for null) otherwise. */
export class NumberReader<T extends Values> {
  readonly length: number;
  private readonly wholeKey: number;
  private readonly pageSize: number;
  private page: Buffer = Buffer.alloc(0);
  private base = 0;
  private pageStart = -Infinity;

  constructor(
    private readonly storage: Storage,
    private readonly source: ByteSource,
    private readonly layout: NumberLayout,
    private readonly Type: ArrayType<T>,
  ) {
    this.length = layout.length;
    this.wholeKey = storage.reserveKeys(1 + Math.ceil(layout.length / layout.pageRows));
    this.pageSize = framedSize(layout.pageRows, layout.width);
  }

  at(row: number): number {
    const { pageRows, width } = this.layout;
    if (row < this.pageStart || row >= this.pageStart + pageRows) this.turnTo(Math.floor(row / pageRows));
    return unpack(this.page, this.base, width, BASE_BYTES + (row - this.pageStart) * width);
  }

  all(): T {
    meterPages(Math.ceil(this.length / this.layout.pageRows));
    return this.storage.cached<T>(this.wholeKey) ?? this.decodeAll();
  }

  /** The values at `rows`. The result may be shared, so it must not be written to. */
  gather(rows: Uint32Array): T {
    const dense = rows.length > this.length * DENSE_SHARE;
    const all = dense ? this.all() : this.storage.cached<T>(this.wholeKey);
    if (all && !dense) meterPages(Math.ceil(rows.length / this.layout.pageRows));
    if (all && isConsecutive(rows)) return all.subarray(rows[0], rows[0] + rows.length) as T;
    const values = borrow(this.Type, rows.length);
    if (all) for (let i = 0; i < rows.length; i++) values[i] = all[rows[i]];
    else for (let i = 0; i < rows.length; i++) values[i] = this.at(rows[i]);
    return values;
  }

  private turnTo(index: number): void {
    const { position, pageRows, width } = this.layout;
    meterPages(1);
    const key = this.wholeKey + 1 + index;
    const size = framedSize(Math.min(pageRows, this.length - index * pageRows), width);
    this.page =
      this.storage.cached<Buffer>(key) ??
      this.storage.remember(key, readPage(this.source, position + index * this.pageSize, size), size);
    this.base = this.page.readDoubleLE();
    this.pageStart = index * pageRows;
  }

  private decodeAll(): T {
    const values = readNumbers(this.source, this.layout, this.Type);
    return this.storage.remember(this.wholeKey, values, values.byteLength);
  }
}

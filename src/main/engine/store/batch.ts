/** Arrow's binary layout, with one byte a row for validity. */
export interface BytesColumn {
  offsets: Int32Array;
  data: Buffer;
  valid: Uint8Array;
}

export type Numbers = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** For each row the position + 1 of its value, or 0 if it has none. Values may repeat, or be null. */
export interface Coded {
  codes: Uint32Array;
  values: BytesColumn;
}

/** The rows of one table, column by column. A column that is left out is null in every row. */
export interface Rows {
  length: number;
  /** One array for each part of the order key. */
  keys: Float64Array[];
  /** Where each row came from (see `toOrigin`), or `STORED`. */
  origins: Float64Array;
  /** NaN is null. */
  numbers: Record<string, Float64Array>;
  bytes: Record<string, BytesColumn>;
  /** Columns with a dictionary of their own and distinct values, coded by a source. Such rows go to a segment uncut. */
  coded?: Record<string, Coded>;
}

/** One `Rows` for each table of the schema. Every row's parent is in the same batch. */
export type Batch = Rows[];

export const STORED = -1;
const LINES_PER_INPUT = 2 ** 32;

/** Packs an input's position in its import and a line in it into one number. */
export function toOrigin(input: number, line: number): number {
  return input * LINES_PER_INPUT + line;
}

export function fromOrigin(origin: number): { input: number; line: number } {
  return { input: Math.floor(origin / LINES_PER_INPUT), line: origin % LINES_PER_INPUT };
}

export function originOf(batch: Batch, key: number[]): number {
  const { origins, keys } = batch[key.length - 1];
  return origins.find((_, row) => keys.every((part, level) => part[row] === key[level])) ?? STORED;
}

export function bytesAt(column: BytesColumn | undefined, row: number): Buffer | null {
  return column?.valid[row] ? column.data.subarray(column.offsets[row], column.offsets[row + 1]) : null;
}

export function asBuffer(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** Memory that the values take. */
export function byteSize(batch: Batch): number {
  let size = 0;
  for (const { length, keys, numbers, bytes, coded = {} } of batch) {
    for (const { values } of Object.values(coded))
      size += length * (5 + Math.ceil(values.data.length / (values.valid.length || 1)));
    size += length * 8 * (keys.length + Object.keys(numbers).length);
    for (const { offsets } of Object.values(bytes)) size += offsets[length] - offsets[0] + length * 5;
  }
  return size;
}

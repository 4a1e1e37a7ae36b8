import type { Batch, BytesColumn, Rows } from './batch';
import { release } from './release';
import type { Schema, TableSchema } from './schema';

const FIRST_CAPACITY = 64;

class NumberBuilder {
  private values = new Float64Array(0);

  set(row: number, value: number): void {
    if (row >= this.values.length) this.grow(Math.max(FIRST_CAPACITY, row * 2));
    this.values[row] = value;
  }

  get isUnused(): boolean {
    return this.values.length === 0;
  }

  truncate(length: number): void {
    this.values.fill(NaN, length, length + 1);
  }

  finish(length: number): Float64Array {
    if (length > this.values.length) this.grow(length);
    return this.values.subarray(0, length);
  }

  private grow(capacity: number): void {
    const values = new Float64Array(capacity).fill(NaN, this.values.length);
    values.set(this.values);
    this.values = values;
  }
}

/** Rows are set in rising order; those passed over are null. */
export class BytesBuilder {
  private data = Buffer.alloc(0);
  private offsets = new Int32Array(1);
  private valid = new Uint8Array(0);
  private length = 0;

  set(row: number, value: Uint8Array): void {
    const start = this.reserve(row, value.length);
    this.data.set(value, start);
    this.accept(start + value.length);
  }

  /** Decodes `text` from `from` on. Returns false, and leaves the row null, unless it is whole bytes of hex. */
  setHex(row: number, text: string, from: number): boolean {
    const size = (text.length - from) / 2;
    if (!Number.isInteger(size)) return false;
    const start = this.reserve(row, size);
    // Node's decoder reads only the low byte of each character, so wider ones could pass as digits.
    if (Buffer.byteLength(text) !== text.length) return false;
    if (this.data.write(text.slice(from), start, size, 'hex') !== size) return false;
    this.accept(start + size);
    return true;
  }

  get isUnused(): boolean {
    return this.valid.length === 0;
  }

  truncate(length: number): void {
    this.length = Math.min(this.length, length);
  }

  finish(length: number): BytesColumn {
    const size = this.reserve(length, 0);
    return {
      offsets: this.offsets.subarray(0, length + 1),
      data: this.data.subarray(0, size),
      valid: this.valid.subarray(0, length),
    };
  }

  private accept(end: number): void {
    this.valid[this.length++] = 1;
    this.offsets[this.length] = end;
  }

  /** Makes `row` the next row, with room for `size` bytes, and returns where they go. */
  private reserve(row: number, size: number): number {
    if (row >= this.valid.length) this.growRows(Math.max(FIRST_CAPACITY, row * 2));
    const start = this.offsets[this.length];
    while (this.length < row) {
      this.valid[this.length++] = 0;
      this.offsets[this.length] = start;
    }
    if (start + size > this.data.length) {
      const data = Buffer.allocUnsafeSlow(Math.max(1024, (start + size) * 2));
      this.data.copy(data, 0, 0, start);
      release(this.data);
      this.data = data;
    }
    return start;
  }

  private growRows(capacity: number): void {
    const offsets = new Int32Array(capacity + 1);
    const valid = new Uint8Array(capacity);
    offsets.set(this.offsets);
    valid.set(this.valid);
    this.offsets = offsets;
    this.valid = valid;
  }
}

export class RowsBuilder {
  length = 0;
  readonly numbers: Record<string, NumberBuilder> = {};
  readonly bytes: Record<string, BytesBuilder> = {};
  private readonly keys: NumberBuilder[];
  private readonly origins = new NumberBuilder();

  constructor({ columns }: TableSchema, depth: number) {
    this.keys = Array.from({ length: depth }, () => new NumberBuilder());
    for (const [name, { type }] of Object.entries(columns)) {
      if (type === 'number') this.numbers[name] = new NumberBuilder();
      else this.bytes[name] = new BytesBuilder();
    }
  }

  /** Starts a row and returns its number, by which its columns are set. Only this table's part of `key` is read. */
  add(origin: number, key: readonly number[]): number {
    for (let part = 0; part < this.keys.length; part++) this.keys[part].set(this.length, key[part]);
    this.origins.set(this.length, origin);
    return this.length++;
  }

  /** Takes back the rows from `length` on. */
  truncate(length: number): void {
    const columns = [...Object.values(this.numbers), ...Object.values(this.bytes)];
    for (; this.length > length; this.length--)
      for (const column of columns) column.truncate(this.length - 1);
  }

  finish(): Rows {
    const { length } = this;
    const keys = this.keys.map((key) => key.finish(length));
    const rows: Rows = { length, keys, origins: this.origins.finish(length), numbers: {}, bytes: {} };
    for (const [name, column] of Object.entries(this.numbers)) {
      if (!column.isUnused) rows.numbers[name] = column.finish(length);
    }
    for (const [name, column] of Object.entries(this.bytes)) {
      if (!column.isUnused) rows.bytes[name] = column.finish(length);
    }
    return rows;
  }
}

/** Collects rows in any order, repeats included: the engine sorts and merges them. */
export class BatchBuilder {
  readonly tables: RowsBuilder[];

  constructor(schema: Schema) {
    this.tables = schema.tables.map((table, index) => new RowsBuilder(table, index + 1));
  }

  finish(): Batch {
    return this.tables.map((table) => table.finish());
  }
}

// Counts by value in bounded memory. More distinct values than fit are spilled in buckets by hash.
import type { Pace } from '../query/pace';
import { asBuffer, type BytesColumn } from '../store/batch';
import { gatherBytes, gatherNumbers } from '../store/batch-kernels';
import { mix } from '../store/fingerprint';
import { Shelf, viewAs } from './shelf';

const BUCKET_BITS = 7;
/** Beside its own bytes: an offset, a hash, counts and slots. */
const BYTES_PER_VALUE = 40;

type Counts = Uint32Array | Float64Array;

const viewOf = (data: Buffer): DataView => new DataView(data.buffer, data.byteOffset, data.byteLength);

/** A word at a time, which takes a third as long as the `fingerprint` that is kept on disk. */
function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start;
  for (; start + 4 <= end; start += 4) {
    hash = Math.imul(hash ^ view.getInt32(start, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  for (; start < end; start++) hash = Math.imul(hash ^ view.getUint8(start), 0x9e3779b1);
  return mix(hash);
}

function enlarged<T extends Int32Array | Uint32Array | Float64Array>(array: T, into: T): T {
  into.set(array);
  return into;
}

/** Distinct values with a count for each side. Unlike `findDistinct`, it holds no repeat, so it stays in the CPU's cache. */
export class ValueTable {
  length = 0;
  counts: Float64Array[];
  prints = new Uint32Array(64);
  private offsets = new Int32Array(65);
  private data = Buffer.alloc(1024);
  private view = viewOf(this.data);
  /** Row + 1, or 0 if free. */
  private slots = new Uint32Array(128);

  constructor(sides: number) {
    this.counts = Array.from({ length: sides }, () => new Float64Array(this.prints.length));
  }

  get bytes(): number {
    return this.offsets[this.length] + this.length * BYTES_PER_VALUE;
  }

  get values(): BytesColumn {
    const { offsets, data, length } = this;
    return { offsets: offsets.subarray(0, length + 1), data, valid: new Uint8Array(length).fill(1) };
  }

  /** Adds each value's count to a side. Nulls and counts of 0 are passed over. Returns the sum that it added. */
  add(values: BytesColumn, counts: Counts, side: number): number {
    const { valid } = values;
    const rowOf = this.rowsOf(values);
    let added = 0;
    for (let at = 0; at < valid.length; at++) {
      if (counts[at] === 0 || !valid[at]) continue;
      const row = rowOf(at);
      this.counts[side][row] += counts[at];
      added += counts[at];
    }
    return added;
  }

  /** From a position in `values` to that value's row, which is added if there is none. */
  rowsOf({ offsets, data }: BytesColumn): (at: number) => number {
    const view = viewOf(data);
    return (at) => this.rowOf(view, offsets[at], offsets[at + 1], hashOf(view, offsets[at], offsets[at + 1]));
  }

  private rowOf(source: DataView, start: number, end: number, print: number): number {
    const { slots, prints } = this;
    const mask = slots.length - 1;
    let slot = print & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (prints[slots[slot] - 1] === print && this.holds(slots[slot] - 1, source, start, end))
        return slots[slot] - 1;
    }
    const row = this.length++;
    let to = this.offsets[row];
    this.offsets[row + 1] = to + end - start;
    if (this.offsets[row + 1] > this.data.length)
      this.view = viewOf((this.data = Buffer.concat([this.data], 2 * this.offsets[row + 1])));
    for (; start + 4 <= end; start += 4, to += 4) this.view.setInt32(to, source.getInt32(start));
    for (; start < end; start++, to++) this.data[to] = source.getUint8(start);
    prints[row] = print;
    slots[slot] = row + 1;
    if (this.length === prints.length) this.grow();
    return row;
  }

  private holds(row: number, source: DataView, start: number, end: number): boolean {
    let own = this.offsets[row];
    if (this.offsets[row + 1] - own !== end - start) return false;
    for (; start + 4 <= end; start += 4, own += 4)
      if (this.view.getInt32(own) !== source.getInt32(start)) return false;
    for (; start < end; start++, own++) if (this.data[own] !== source.getUint8(start)) return false;
    return true;
  }

  private grow(): void {
    const room = this.length * 2;
    this.prints = enlarged(this.prints, new Uint32Array(room));
    this.offsets = enlarged(this.offsets, new Int32Array(room + 1));
    this.counts = this.counts.map((side) => enlarged(side, new Float64Array(room)));
    const slots = (this.slots = new Uint32Array(room * 2));
    for (let row = 0; row < this.length; row++) {
      let slot = this.prints[row] & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = row + 1;
    }
  }
}

/** A table that moves to a scratch file whenever it is full. */
export class SpillingTable {
  private table: ValueTable;
  private shelf: Shelf | undefined;
  private readonly buckets = Array.from({ length: 2 ** BUCKET_BITS }, (): number[] => []);

  constructor(
    private readonly sides: number,
    private readonly directory: string,
    private readonly mostBytes: number,
  ) {
    this.table = new ValueTable(sides);
  }

  add(values: BytesColumn, counts: Counts, side: number): number {
    if (this.table.bytes > this.mostBytes) this.spill();
    return this.table.add(values, counts, side);
  }

  /** Tables that hold each value once between them. */
  async *drain(pace: Pace): AsyncGenerator<ValueTable> {
    const { shelf } = this;
    if (!shelf) {
      yield this.table;
      return;
    }
    this.spill();
    for (const tickets of this.buckets) {
      const table = new ValueTable(this.sides);
      for (const ticket of tickets) {
        const [ends, data, ...counts] = shelf.take(ticket, { onLoan: true });
        const offsets = viewAs(Int32Array, ends);
        const values = { offsets, data: asBuffer(data), valid: new Uint8Array(offsets.length - 1).fill(1) };
        counts.forEach((each, side) => table.add(values, viewAs(Float64Array, each), side));
      }
      yield table;
      if (pace.isDue()) await pace.rest();
    }
  }

  close(): void {
    this.shelf?.close();
  }

  private spill(): void {
    const shelf = (this.shelf ??= new Shelf(this.directory, true));
    const { values, counts, prints, length } = this.table;
    const members = this.buckets.map((): number[] => []);
    for (let row = 0; row < length; row++) members[prints[row] >>> (32 - BUCKET_BITS)].push(row);
    members.forEach((list, bucket) => {
      if (list.length === 0) return;
      const rows = Uint32Array.from(list);
      const { offsets, data } = gatherBytes(values, rows);
      this.buckets[bucket].push(
        shelf.put([offsets, data, ...counts.map((side) => gatherNumbers(side, rows))]),
      );
    });
    this.table = new ValueTable(this.sides);
  }
}

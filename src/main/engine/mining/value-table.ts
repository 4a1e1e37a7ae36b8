// Counts by value in bounded memory. More distinct values than fit are spilled in buckets by hash.
import type { Pace } from '../query/pace';
import { asBuffer, viewOf, type BytesColumn } from '../store/batch';
import { enlarged, gatherBytes, gatherNumbers } from '../store/batch-kernels';
import { ValueSet } from '../store/value-set';
import { Shelf, viewAs } from './shelf';

const BUCKET_BITS = 7;

type Counts = Uint32Array | Float64Array;

/** Distinct values with a count for each side. */
export class ValueTable extends ValueSet {
  counts: Float64Array[];

  constructor(sides: number) {
    super();
    this.counts = Array.from({ length: sides }, () => new Float64Array(this.hashes.length));
  }

  override get bytes(): number {
    return super.bytes + this.counts.length * this.counts[0].byteLength;
  }

  /** Adds each value's count to a side. Nulls and counts of 0 are passed over. Returns the sum that it added. */
  add({ offsets, data, valid }: BytesColumn, counts: Counts, side: number): number {
    const view = viewOf(data);
    let added = 0;
    for (let at = 0; at < valid.length; at++) {
      if (counts[at] === 0 || !valid[at]) continue;
      const id = this.idOf(view, offsets[at], offsets[at + 1]);
      if (id === this.counts[side].length) this.counts = this.counts.map((each) => enlarged(each, id * 2));
      this.counts[side][id] += counts[at];
      added += counts[at];
    }
    return added;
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
    const { values, counts, hashes, length } = this.table;
    const members = this.buckets.map((): number[] => []);
    for (let row = 0; row < length; row++) members[hashes[row] >>> (32 - BUCKET_BITS)].push(row);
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

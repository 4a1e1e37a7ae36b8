// Counts by value in bounded memory. More distinct values than fit are spilled in buckets by hash.
import type { Pace } from '../query/pace';
import { borrow } from '../store/arena';
import { asBuffer, type BytesColumn } from '../store/batch';
import { enlarged, gatherBytes, gatherNumbers, groupBy } from '../store/batch-kernels';
import { ValueSet } from '../store/value-set';
import { Shelf, viewAs } from './shelf';

const BUCKET_BITS = 7;

type Counts = Uint32Array | Float64Array;

/** Distinct values with a count for each side. */
class ValueTable extends ValueSet {
  counts: Float64Array[];

  constructor(sides: number) {
    super();
    this.counts = Array.from({ length: sides }, () => new Float64Array(this.hashes.length));
  }

  override get bytes(): number {
    return super.bytes + this.counts.length * this.counts[0].byteLength;
  }

  /** Adds each value's counts, one for each of the sides from `firstSide` on. A null, or counts of 0, is passed over. */
  add({ offsets, data, valid }: BytesColumn, counts: Counts[], firstSide = 0): void {
    const isCounted = borrow(Uint8Array, valid.length).fill(0);
    for (const side of counts)
      for (let at = 0; at < valid.length; at++) isCounted[at] |= valid[at] & Number(side[at] !== 0);
    const codes = this.codesOf({ offsets, data, valid: isCounted });
    if (this.length > this.counts[0].length)
      this.counts = this.counts.map((side) => enlarged(side, this.hashes.length));
    counts.forEach((added, side) => {
      const own = this.counts[firstSide + side];
      for (let at = 0; at < codes.length; at++)
        if (codes[at] !== 0 && added[at] !== 0) own[codes[at] - 1] += added[at];
    });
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

  add(values: BytesColumn, counts: Counts[], firstSide = 0): void {
    if (this.table.bytes > this.mostBytes) this.spill();
    this.table.add(values, counts, firstSide);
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
        table.add(
          values,
          counts.map((side) => viewAs(Float64Array, side)),
        );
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
    const { order, offsets: starts } = groupBy(
      new Uint8Array(length).map((_, row) => hashes[row] >>> (32 - BUCKET_BITS)),
      this.buckets.length,
    );
    this.buckets.forEach((tickets, bucket) => {
      const rows = order.subarray(starts[bucket], starts[bucket + 1]);
      if (rows.length === 0) return;
      const { offsets, data } = gatherBytes(values, rows);
      tickets.push(shelf.put([offsets, data, ...counts.map((side) => gatherNumbers(side, rows))]));
    });
    this.table = new ValueTable(this.sides);
  }
}

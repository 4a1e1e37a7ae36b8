import type { PairTable } from './pair-table';

/** A key may be as low as minus this. */
const MARGIN = 2;
const MOST_BITS = 10;

/** Remembers a table's rows by position, for the pairs of small keys. That spares most events a hash look-up. */
export class PairGrid {
  private readonly bits: number;
  /** Row + 1, or 0 if not yet asked for. */
  private readonly rows: Int32Array;

  constructor(
    private readonly table: PairTable,
    keys: number,
  ) {
    this.bits = bitsFor(keys);
    this.rows = new Int32Array(1 << (2 * this.bits));
  }

  suits(keys: number): boolean {
    return bitsFor(keys) === this.bits;
  }

  rowOf(first: number, second: number): number {
    const { bits, rows } = this;
    if (((first + MARGIN) | (second + MARGIN)) >> bits !== 0) return this.table.rowOf(first, second);
    const cell = ((first + MARGIN) << bits) | (second + MARGIN);
    return rows[cell] !== 0 ? rows[cell] - 1 : this.learn(cell, first, second);
  }

  private learn(cell: number, first: number, second: number): number {
    return (this.rows[cell] = this.table.rowOf(first, second) + 1) - 1;
  }
}

function bitsFor(keys: number): number {
  return Math.min(MOST_BITS, 32 - Math.clz32(keys + MARGIN - 1));
}

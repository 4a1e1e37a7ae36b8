import { enlarged } from '../store/batch-kernels';

/** Rows of `width` numbers, found by two 32-bit integers and numbered as they appear. It allocates nothing per row. */
export class PairTable {
  length = 0;
  firsts = new Int32Array(16);
  seconds = new Int32Array(16);
  values: Float64Array;
  /** Row + 1, or 0 if free. */
  private slots = new Int32Array(32);

  constructor(readonly width: number) {
    this.values = new Float64Array(this.firsts.length * width);
  }

  /** Adds a row of zeros if there is none. That may replace the arrays. */
  rowOf(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.firsts[this.length] = first;
    this.seconds[this.length] = second;
    this.slots[slot] = ++this.length;
    if (this.length === this.firsts.length) this.reserve(this.length);
    return this.length - 1;
  }

  get(row: number, column: number): number {
    return this.values[row * this.width + column];
  }

  add(row: number, column: number, amount: number): void {
    this.values[row * this.width + column] += amount;
  }

  private slotOf(first: number, second: number): number {
    const { slots, firsts, seconds } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) + second, 0x85ebca6b);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let row = slots[slot] - 1; row >= 0; row = slots[slot] - 1) {
      if (firsts[row] === first && seconds[row] === second) break;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Makes room for more than `rows` rows in all. */
  reserve(rows: number): void {
    if (rows < this.firsts.length) return;
    const room = 2 ** (32 - Math.clz32(rows));
    this.firsts = enlarged(this.firsts, room);
    this.seconds = enlarged(this.seconds, room);
    this.values = enlarged(this.values, room * this.width);
    this.slots = new Int32Array(room * 2);
    for (let row = 0; row < this.length; row++)
      this.slots[this.slotOf(this.firsts[row], this.seconds[row])] = row + 1;
  }
}

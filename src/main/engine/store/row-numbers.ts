import { sizeOf, type Range } from '../../../shared/ranges';
import { borrow } from './arena';

// Runs of consecutive rows are views of one counting array: they cost nothing and are easy to recognise.
let counting = new Uint32Array(0);

export function consecutive(from: number, length: number): Uint32Array {
  if (from + length > counting.length) {
    counting = new Uint32Array((from + length) * 2);
    for (let row = 0; row < counting.length; row++) counting[row] = row;
  }
  return counting.subarray(from, from + length);
}

export function isConsecutive(rows: Uint32Array): boolean {
  return rows.buffer === counting.buffer;
}

/** The result may be shared, so it must not be written to. */
export function rowNumbers(ranges: readonly Range[]): Uint32Array {
  if (ranges.length === 1) return consecutive(ranges[0][0], sizeOf(ranges));
  const rows = borrow(Uint32Array, sizeOf(ranges));
  let length = 0;
  for (const [from, to] of ranges) for (let row = from; row <= to; row++) rows[length++] = row;
  return rows;
}

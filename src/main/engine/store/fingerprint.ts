// 32-bit MurmurHash3, here because a call into a library costs more than hashing 32 bytes. Dictionaries
// are sorted by it on disk, so it is part of the segment format.
import { borrow } from './arena';
import { viewOf, type BytesColumn } from './batch';

export function mix(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function scramble(word: number): number {
  word = Math.imul(word, 0xcc9e2d51);
  return Math.imul((word << 15) | (word >>> 17), 0x1b873593);
}

function printOf(view: DataView, start: number, end: number): number {
  let hash = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash ^= scramble(view.getInt32(at, true));
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  let rest = 0;
  for (let shift = 0; at < end; at++, shift += 8) rest |= view.getUint8(at) << shift;
  return mix(hash ^ scramble(rest) ^ (end - start));
}

export function fingerprint(bytes: Uint8Array): number {
  return printOf(viewOf(bytes), 0, bytes.length);
}

/** Of each row, on loan. A null counts as empty. */
export function fingerprints({ offsets, data, valid }: BytesColumn): Uint32Array {
  const view = viewOf(data);
  const prints = borrow(Uint32Array, valid.length);
  for (let row = 0; row < prints.length; row++) prints[row] = printOf(view, offsets[row], offsets[row + 1]);
  return prints;
}

const RADIX_BITS = 11;
const RADIX_MASK = (1 << RADIX_BITS) - 1;
const starts = new Uint32Array(RADIX_MASK + 2);

function sortByDigit(
  prints: Uint32Array,
  payloads: Uint32Array,
  shift: number,
  nextPrints: Uint32Array,
  nextPayloads: Uint32Array,
): void {
  starts.fill(0);
  for (let i = 0; i < prints.length; i++) starts[((prints[i] >>> shift) & RADIX_MASK) + 1]++;
  for (let digit = 1; digit <= RADIX_MASK; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < prints.length; i++) {
    const to = starts[(prints[i] >>> shift) & RADIX_MASK]++;
    nextPrints[to] = prints[i];
    nextPayloads[to] = payloads[i];
  }
}

/** Sorts fingerprints together with a payload each. The arguments are overwritten, and the results on loan. */
export function sortByFingerprint(prints: Uint32Array, payloads: Uint32Array): [Uint32Array, Uint32Array] {
  let nextPrints: Uint32Array = borrow(Uint32Array, prints.length);
  let nextPayloads: Uint32Array = borrow(Uint32Array, prints.length);
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    sortByDigit(prints, payloads, shift, nextPrints, nextPayloads);
    [prints, nextPrints, payloads, nextPayloads] = [nextPrints, prints, nextPayloads, payloads];
  }
  return [prints, payloads];
}

/** Sorts `rows` by whole numbers below 2^53, the most significant first. Ties keep their order. */
export function sortRows(rows: Uint32Array, keysOf: ((row: number) => number)[]): Uint32Array {
  let order: Uint32Array = rows.slice();
  for (const keyOf of keysOf.toReversed()) {
    for (let unit = 1, isLeft = true; isLeft; unit *= 2 ** 32) {
      const digits = new Uint32Array(order.length);
      let isSorted = true;
      isLeft = false;
      for (let at = 0; at < digits.length; at++) {
        const key = keyOf(order[at]) / unit;
        digits[at] = key;
        if (key >= 2 ** 32) isLeft = true;
        if (at > 0 && digits[at] < digits[at - 1]) isSorted = false;
      }
      if (!isSorted) [, order] = sortByFingerprint(digits, order);
    }
  }
  return order;
}

/** Every `step`-th value: with these in memory, a sorted column is searched in one page. */
export function fencesOf(sorted: Uint32Array, step: number): Uint32Array {
  return Uint32Array.from({ length: Math.ceil(sorted.length / step) }, (_, page) => sorted[page * step]);
}

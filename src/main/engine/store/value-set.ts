import { randomInt } from 'node:crypto';
import { borrow } from './arena';
import { viewOf, type BytesColumn } from './batch';
import { copyWords, enlarged } from './batch-kernels';
import { mix } from './fingerprint';

/** So that no input can be made to collide. */
const SEED = randomInt(2 ** 30);
const FIRST_ROOM = 64;
const LOOK_AHEAD = 64;
const CACHED_SLOTS = 2 ** 19;

function hashOf(view: DataView, start: number, end: number): number {
  let hash = SEED + end - start;
  for (; start + 4 <= end; start += 4) {
    hash = Math.imul(hash ^ view.getInt32(start, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  let rest = 0;
  for (; start < end; start++) rest = (rest << 8) | view.getUint8(start);
  return mix(hash ^ rest) | 0;
}

/** Distinct values, numbered from 0 in order of appearance. It holds no repeat, and no object for a value. */
export class ValueSet {
  length = 0;
  hashes = new Int32Array(FIRST_ROOM);
  private offsets = new Int32Array(FIRST_ROOM + 1);
  private data = Buffer.alloc(FIRST_ROOM * 16);
  private view = viewOf(this.data);
  /** Id + 1, or 0 if free. */
  private slots = new Uint32Array(FIRST_ROOM * 2);

  /** Keeps the compiler from dropping the reads of `warm`. */
  protected warmth = 0;

  /** The memory that it takes. */
  get bytes(): number {
    return this.data.length + this.hashes.byteLength + this.offsets.byteLength + this.slots.byteLength;
  }

  get values(): BytesColumn {
    const { offsets, data, length } = this;
    return { offsets: offsets.subarray(0, length + 1), data, valid: new Uint8Array(length).fill(1) };
  }

  /** Keeps its memory. */
  clear(): void {
    const { hashes, slots } = this;
    const mask = slots.length - 1;
    if (this.length * 16 > slots.length) slots.fill(0);
    else
      for (let id = 0; id < this.length; id++)
        for (let slot = hashes[id] & mask; slots[slot] !== 0; slot = (slot + 1) & mask) slots[slot] = 0;
    this.length = 0;
  }

  /** Adds the values. Returns, on loan, each one's id + 1, or 0 for a null. */
  codesOf({ offsets, data, valid }: BytesColumn): Uint32Array {
    const codes = borrow(Uint32Array, valid.length);
    const view = viewOf(data);
    for (let from = 0; from < valid.length; from += LOOK_AHEAD) {
      const to = Math.min(valid.length, from + LOOK_AHEAD);
      for (let row = from; row < to; row++)
        codes[row] = valid[row] && hashOf(view, offsets[row], offsets[row + 1]);
      this.warm(codes, from, to);
      for (let row = from; row < to; row++)
        codes[row] = valid[row] && this.idOf(view, offsets[row], offsets[row + 1], codes[row] | 0) + 1;
    }
    return codes;
  }

  /** Adds the value if it is new. */
  idOf(source: DataView, start: number, end: number, hash = hashOf(source, start, end)): number {
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (hashes[id] === hash && this.holds(id, source, start, end)) return id;
    }
    const id = this.length++;
    const to = this.offsets[id];
    this.offsets[id + 1] = to + end - start;
    if (to + end - start > this.data.length)
      this.view = viewOf((this.data = Buffer.concat([this.data], 2 * (to + end - start))));
    copyWords(source, start, end, this.view, to);
    hashes[id] = hash;
    slots[slot] = id + 1;
    if (this.length === hashes.length) this.grow();
    return id;
  }

  /** Reads what the look-ups will. Reads that do not wait for each other miss the processor's cache all at once. */
  private warm(wanted: Uint32Array, from: number, to: number): void {
    const { slots, hashes, offsets, data } = this;
    if (slots.length < CACHED_SLOTS) return;
    const mask = slots.length - 1;
    let sum = 0;
    for (let row = from; row < to; row++) {
      const code = slots[wanted[row] & mask];
      const id = code - Number(code !== 0);
      sum ^= hashes[id] ^ data[offsets[id] - Number(offsets[id] === data.length)];
    }
    this.warmth = sum;
  }

  private holds(id: number, source: DataView, start: number, end: number): boolean {
    const { view } = this;
    let own = this.offsets[id];
    if (this.offsets[id + 1] - own !== end - start) return false;
    for (; start + 4 <= end; start += 4, own += 4)
      if (view.getInt32(own, true) !== source.getInt32(start, true)) return false;
    for (; start < end; start++, own++) if (view.getUint8(own) !== source.getUint8(start)) return false;
    return true;
  }

  private grow(): void {
    const room = this.length * 2;
    const hashes = (this.hashes = enlarged(this.hashes, room));
    this.offsets = enlarged(this.offsets, room + 1);
    const slots = (this.slots = new Uint32Array(room * 2));
    const mask = slots.length - 1;
    for (let id = 0; id < this.length; id++) {
      let slot = hashes[id] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
  }
}

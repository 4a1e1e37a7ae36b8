import { asBuffer, viewOf } from '../../engine/store/batch';

const NOT_HEX = 0x100;
/** `0x`, as a little-endian pair of bytes. */
const HEX_PREFIX = 0x7830;
// Thirteen hex digits stay below 2^53.
const MAX_COUNT_DIGITS = 13;
const MAX_KEPT_VIEW = 1024;

const DIGITS = new Uint16Array(256).fill(NOT_HEX);
const PAIRS = new Uint16Array(65536).fill(NOT_HEX);
const HEX_CODES = [...Buffer.from('0123456789abcdefABCDEF')];
for (const code of HEX_CODES) DIGITS[code] = parseInt(String.fromCharCode(code), 16);
for (const high of HEX_CODES) {
  for (const low of HEX_CODES) PAIRS[high | (low << 8)] = DIGITS[high] * 16 + DIGITS[low];
}

/** Room for one decoded value, reused from row to row. */
export class HexSlot {
  bytes = new Uint8Array(MAX_KEPT_VIEW);
  words = viewOf(this.bytes);
  private views: (Uint8Array | undefined)[] = [];

  grow(): void {
    this.bytes = new Uint8Array(this.bytes.length * 4);
    this.words = viewOf(this.bytes);
    this.views = [];
  }

  view(length: number): Uint8Array {
    if (length > MAX_KEPT_VIEW) return this.bytes.subarray(0, length);
    return (this.views[length] ??= this.bytes.subarray(0, length));
  }
}

/** Reads values straight from bytes. After a read that fails, `at` means nothing. */
export class ByteCursor {
  at = 0;
  readonly bytes: Buffer;
  private readonly words: DataView;

  constructor(bytes: Uint8Array) {
    this.bytes = asBuffer(bytes);
    this.words = viewOf(bytes);
  }

  skip(code: number): boolean {
    if (this.bytes[this.at] !== code) return false;
    this.at++;
    return true;
  }

  /** Passes over the next `length` bytes if they are the same as those at `start`. */
  skipRepeat(start: number, length: number): boolean {
    const { words, bytes, at } = this;
    if (at + length > bytes.length) return false;
    let i = 0;
    // Doubles are equal only if their bytes are, zeros apart. Those, and NaN, are left to the next loop.
    for (; i + 8 <= length; i += 8) {
      const word = words.getFloat64(at + i, true);
      if (word !== words.getFloat64(start + i, true) || word === 0) break;
    }
    if (i + 4 <= length && words.getInt32(at + i, true) === words.getInt32(start + i, true)) i += 4;
    for (; i < length; i++) if (bytes[at + i] !== bytes[start + i]) return false;
    this.at = at + length;
    return true;
  }

  skipHexPrefix(): boolean {
    if (this.at + 2 > this.bytes.length || this.words.getUint16(this.at, true) !== HEX_PREFIX) return false;
    this.at += 2;
    return true;
  }

  /** A whole number, or -1. */
  count(base: 10 | 16): number {
    const { bytes, at: start } = this;
    let count = 0;
    let at = start;
    for (; at < bytes.length && DIGITS[bytes[at]] < base; at++) count = count * base + DIGITS[bytes[at]];
    this.at = at;
    return at > start && at - start <= MAX_COUNT_DIGITS ? count : -1;
  }

  /** Decodes `0x` and as many pairs of hex digits as follow. */
  hex(slot: HexSlot): Uint8Array | undefined {
    if (!this.skipHexPrefix()) return undefined;
    const { words, at } = this;
    const target = slot.bytes;
    const limit = Math.min(target.length, (this.bytes.length - at) >> 1);
    let length = 0;
    for (const out = slot.words; length + 4 <= limit; length += 4) {
      const low = words.getInt32(at + length * 2, true);
      const high = words.getInt32(at + length * 2 + 4, true);
      const a = PAIRS[low & 0xffff];
      const b = PAIRS[low >>> 16];
      const c = PAIRS[high & 0xffff];
      const d = PAIRS[high >>> 16];
      if ((a | b | c | d) >= NOT_HEX) break;
      out.setInt32(length, a | (b << 8) | (c << 16) | (d << 24), true);
    }
    for (; length < limit; length++) {
      const byte = PAIRS[words.getUint16(at + length * 2, true)];
      if (byte === NOT_HEX) break;
      target[length] = byte;
    }
    if (length === target.length) {
      slot.grow();
      this.at = at - 2;
      return this.hex(slot);
    }
    this.at = at + length * 2;
    return slot.view(length);
  }
}

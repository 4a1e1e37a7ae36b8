// Joining strings costs more than all else in a large reply or export, so text is put together in one buffer.
export const USUAL_BYTES = 256 * 1024;
const ZERO = 0x30;
const HEX_START = Buffer.from('0x').readUInt16LE();
/** Below this size a loop copies faster than a call into the runtime. */
const SHORT_COPY = 256;

/** For each byte its two hex digits, the first in the low half. */
const HEX_PAIRS = new Uint16Array(256).map((_, byte) =>
  Buffer.from(byte.toString(16).padStart(2, '0')).readUInt16LE(),
);

export const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, byteLength);

export function copyBytes(source: DataView, from: number, size: number, target: DataView, at: number): void {
  if (size < 4) {
    for (let i = 0; i < size; i++) target.setUint8(at + i, source.getUint8(from + i));
  } else if (size < SHORT_COPY) {
    const last = size - 4;
    for (let i = 0; i < last; i += 4) target.setInt32(at + i, source.getInt32(from + i, true), true);
    target.setInt32(at + last, source.getInt32(from + last, true), true);
  } else {
    const bytes = new Uint8Array(source.buffer, source.byteOffset + from, size);
    new Uint8Array(target.buffer, target.byteOffset + at, size).set(bytes);
  }
}

/** ASCII text that is written often, four characters to a word. */
export class Literal {
  readonly length: number;
  readonly words: number[];

  constructor(text: string) {
    const bytes = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
    this.length = text.length;
    this.words = Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readInt32LE(at * 4));
  }
}

export class TextBytes {
  length = 0;
  /** Replaced as the text grows. What an earlier one holds stays as it was. */
  bytes = Buffer.allocUnsafeSlow(USUAL_BYTES);
  view = viewOf(this.bytes);

  byte(value: number): void {
    const at = this.claim(1);
    this.bytes[at] = value;
  }

  ascii(text: string): void {
    const at = this.claim(text.length);
    const { bytes } = this;
    for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i);
  }

  utf8(text: string): void {
    const at = this.claim(text.length * 3);
    this.length = at + this.bytes.write(text, at);
  }

  literal({ length, words }: Literal): void {
    const at = this.claim(length);
    const { view } = this;
    for (let i = 0; i < words.length; i++) view.setInt32(at + i * 4, words[i], true);
  }

  append(source: DataView, from: number, to: number): void {
    const at = this.claim(to - from);
    copyBytes(source, from, to - from, this.view, at);
  }

  /** Every byte, after 0x. */
  hex(data: Uint8Array, from: number, to: number): void {
    let at = this.claim((to - from) * 2 + 2);
    const { view } = this;
    view.setUint16(at, HEX_START, true);
    for (at += 2; from + 3 < to; from += 4, at += 8) {
      view.setInt32(at, HEX_PAIRS[data[from]] | (HEX_PAIRS[data[from + 1]] << 16), true);
      view.setInt32(at + 4, HEX_PAIRS[data[from + 2]] | (HEX_PAIRS[data[from + 3]] << 16), true);
    }
    for (; from < to; from++, at += 2) view.setUint16(at, HEX_PAIRS[data[from]], true);
  }

  /** The same without leading zeros. */
  shortHex(data: Uint8Array, from: number, to: number): void {
    while (from < to - 1 && data[from] === 0) from++;
    if (data[from] > 15) return this.hex(data, from, to);
    // The second digit of a byte under 16 moves onto the first, once the rest is written.
    const at = this.claim(1);
    this.hex(data, from + 1, to);
    this.view.setUint16(at, HEX_START, true);
    this.bytes[at + 2] = HEX_PAIRS[data[from]] >> 8;
  }

  /** A whole number, after 0x. */
  hexNumber(value: number): void {
    if (value >>> 0 !== value) return this.ascii(`0x${value.toString(16)}`);
    const digits = (35 - Math.clz32(value | 1)) >> 2;
    const at = this.claim(digits + 2);
    const { view, bytes } = this;
    view.setUint16(at, HEX_START, true);
    for (let digit = digits; digit > 0; digit--, value >>>= 4)
      bytes[at + 1 + digit] = HEX_PAIRS[value & 15] >> 8;
  }

  /** As `String` spells it. */
  number(value: number): void {
    if (value < 0 || (value | 0) !== value) return this.ascii(String(value));
    let count = 1;
    for (let bound = 10; bound <= value; bound *= 10) count++;
    this.digits(value, count);
  }

  /** The last `count` digits of a whole number under 2^31. */
  digits(value: number, count: number): void {
    const at = this.claim(count);
    const { bytes } = this;
    for (let rest = value | 0, digit = count - 1; digit >= 0; digit--) {
      const tens = (rest / 10) | 0;
      bytes[at + digit] = ZERO + rest - tens * 10;
      rest = tens;
    }
  }

  /** Makes room for `count` more bytes, and returns where they start. */
  claim(count: number): number {
    const at = this.length;
    this.length += count;
    // A literal's last word may reach past its end.
    if (this.length + 4 > this.bytes.length) this.resize(this.length * 2);
    return at;
  }

  protected resize(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(bytes);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }
}

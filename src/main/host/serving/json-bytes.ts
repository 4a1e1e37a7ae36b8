// Joining strings costs more than all else in a large reply, so JSON is put together as ASCII in one buffer.
const USUAL_BYTES = 256 * 1024;
const COMMA = 0x2c;
const QUOTE = 0x22;
const HEX_START = Buffer.from('"0x ').readInt32LE();

/** For each byte its two hex digits, the first in the low half. */
const HEX_PAIRS = new Uint16Array(256).map((_, byte) =>
  Buffer.from(byte.toString(16).padStart(2, '0')).readUInt16LE(),
);

/** Text that is written often, four characters to a word. */
export class Literal {
  readonly length: number;
  readonly words: number[];

  constructor(text: string) {
    const bytes = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
    this.length = text.length;
    this.words = Array.from({ length: bytes.length / 4 }, (_, at) => bytes.readInt32LE(at * 4));
  }
}

export class JsonBytes {
  length = 0;
  /** Tells one text from the next, since places in one mean nothing in another. */
  serial = 0;
  private bytes = Buffer.allocUnsafeSlow(USUAL_BYTES);
  private view = new DataView(this.bytes.buffer);

  ascii(text: string): void {
    const at = this.claim(text.length);
    const { bytes } = this;
    for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i);
  }

  literal({ length, words }: Literal): void {
    const at = this.claim(length);
    const { view } = this;
    for (let i = 0; i < words.length; i++) view.setInt32(at + i * 4, words[i], true);
  }

  comma(): void {
    const at = this.claim(1);
    this.bytes[at] = COMMA;
  }

  /** In quotes, after 0x. */
  hex(data: Uint8Array, from: number, to: number): void {
    let at = this.claim((to - from) * 2 + 4);
    const { view } = this;
    view.setInt32(at, HEX_START, true);
    for (at += 3; from + 3 < to; from += 4, at += 8) {
      view.setInt32(at, HEX_PAIRS[data[from]] | (HEX_PAIRS[data[from + 1]] << 16), true);
      view.setInt32(at + 4, HEX_PAIRS[data[from + 2]] | (HEX_PAIRS[data[from + 3]] << 16), true);
    }
    for (; from < to; from++, at += 2) view.setUint16(at, HEX_PAIRS[data[from]], true);
    view.setUint8(at, QUOTE);
  }

  /** A whole number, in quotes after 0x. */
  quantity(value: number): void {
    if (value >>> 0 !== value) return this.ascii(`"0x${value.toString(16)}"`);
    const digits = (35 - Math.clz32(value | 1)) >> 2;
    const at = this.claim(digits + 4);
    const { view, bytes } = this;
    view.setInt32(at, HEX_START, true);
    for (let digit = digits; digit > 0; digit--, value >>>= 4)
      bytes[at + 2 + digit] = HEX_PAIRS[value & 15] >> 8;
    bytes[at + 3 + digits] = QUOTE;
  }

  /** Writes an earlier part of this text again. */
  copy(from: number, to: number): void {
    const at = this.claim(to - from);
    this.bytes.copyWithin(at, from, to);
  }

  /** Writes earlier members of this text again, with their last comma, which `close` may have taken. */
  repeat(from: number, to: number): void {
    this.copy(from, to);
    if (to > from) this.bytes[this.length - 1] = COMMA;
  }

  /** Ends an object or list whose members each have a comma after them. */
  close(bracket: '}' | ']'): void {
    if (this.bytes[this.length - 1] === COMMA) this.length--;
    this.ascii(bracket);
  }

  /** What `write` puts in, from the start. */
  textOf(write: (out: JsonBytes) => void): string {
    this.length = 0;
    this.serial++;
    try {
      write(this);
      return this.bytes.toString('latin1', 0, this.length);
    } finally {
      if (this.bytes.length > USUAL_BYTES) this.resize(USUAL_BYTES);
    }
  }

  private claim(count: number): number {
    const at = this.length;
    this.length += count;
    // A literal's last word may reach past its end.
    if (this.length + 4 > this.bytes.length) this.resize(this.length * 2);
    return at;
  }

  private resize(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}

const shared = new JsonBytes();

/** `write` is synchronous, and does not call this again. */
export const jsonText = (write: (out: JsonBytes) => void): string => shared.textOf(write);

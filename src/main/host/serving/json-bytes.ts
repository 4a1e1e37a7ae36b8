// Joining strings costs more than all else in a large reply, so JSON is put together as ASCII in one buffer.
const USUAL_BYTES = 256 * 1024;
const COMMA = 0x2c;

/** For each byte its two hex digits, the first in the low half. */
const HEX_PAIRS = new Uint16Array(256).map((_, byte) =>
  Buffer.from(byte.toString(16).padStart(2, '0')).readUInt16LE(),
);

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

  hex(data: Uint8Array, from: number, to: number): void {
    let at = this.claim((to - from) * 2);
    const { view } = this;
    for (; from + 1 < to; from += 2, at += 4)
      view.setInt32(at, HEX_PAIRS[data[from]] | (HEX_PAIRS[data[from + 1]] << 16), true);
    if (from < to) view.setUint16(at, HEX_PAIRS[data[from]], true);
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
    if (this.length > this.bytes.length) this.resize(this.length * 2);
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

import { TextBytes, USUAL_BYTES } from '../text-bytes';

const COMMA = 0x2c;
const QUOTE = 0x22;

/** JSON that is all ASCII. */
export class JsonBytes extends TextBytes {
  /** Tells one text from the next, since places in one mean nothing in another. */
  serial = 0;

  comma(): void {
    this.byte(COMMA);
  }

  quotedHex(data: Uint8Array, from: number, to: number): void {
    this.byte(QUOTE);
    this.hex(data, from, to);
    this.byte(QUOTE);
  }

  /** A whole number, in quotes after 0x. */
  quantity(value: number): void {
    this.byte(QUOTE);
    this.hexNumber(value);
    this.byte(QUOTE);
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
}

const shared = new JsonBytes();

/** `write` is synchronous, and does not call this again. */
export const jsonText = (write: (out: JsonBytes) => void): string => shared.textOf(write);

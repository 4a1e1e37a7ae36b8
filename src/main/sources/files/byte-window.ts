import { hasCode, reasonOf, type WakelineError } from '../../../shared/errors';
import type { ByteSource } from './byte-source';
import { errorAt, MAX_RECORD_BYTES, type Place } from './chunk';
import { misencoded } from './encoding';

export const LF = 0x0a;
export const CR = 0x0d;
const COUNT_STEP_BYTES = 32 * 1024;

export interface View {
  bytes: Buffer;
  /** The file ends with these bytes. */
  isLast: boolean;
}

/** The bytes of a file that no chunk has taken yet. */
export class ByteWindow {
  /** The line of the first byte. */
  line = 1;
  private held: Buffer = Buffer.alloc(0);
  private hasEnded = false;

  constructor(
    private readonly source: ByteSource,
    readonly place: Place,
    private readonly signal: AbortSignal,
  ) {}

  /** The next `size` bytes, or as many as are left. They are valid until the next `take`. */
  async peek(size: number): Promise<View> {
    this.signal.throwIfAborted();
    // One byte more tells whether the file goes on.
    if (this.held.length <= size && !this.hasEnded) await this.fill(size + 1);
    return { bytes: this.held.subarray(0, size), isLast: this.held.length <= size };
  }

  /** Removes `size` bytes. They come in memory of their own, which can move to another thread. */
  take(size: number): Buffer {
    let taken = this.held.subarray(0, size);
    this.held = this.held.subarray(size);
    if (taken.length < this.held.length) taken = copyOf(taken);
    else this.held = copyOf(this.held);
    this.line += countLineEnds(taken, this.held[0]);
    return taken;
  }

  /** The size to peek at next, when `size` bytes did not hold one whole record. */
  widen(size: number, mostBytes = MAX_RECORD_BYTES): number {
    if (size < mostBytes) return Math.min(size * 2, mostBytes);
    throw this.tooLarge(
      `this record does not end within ${mostBytes / 2 ** 20} MiB, the most that one may take. ` +
        'Look for an unclosed quote, bracket or tag, or save one record a line.',
    );
  }

  tooLarge(message: string): WakelineError {
    return errorAt('TOO_LARGE', this.place, this.line, message);
  }

  private async fill(size: number): Promise<void> {
    const buffer = Buffer.allocUnsafeSlow(size);
    let length = this.held.copy(buffer);
    try {
      while (length < size && !this.hasEnded) {
        const count = await this.source.read(buffer.subarray(length));
        this.hasEnded = count === 0;
        length += count;
      }
    } catch (error) {
      if (error instanceof Error && 'syscall' in error) throw error;
      if (hasCode(error, 'TOO_LARGE')) throw this.tooLarge(reasonOf(error));
      this.line += countLineEnds(buffer.subarray(0, length));
      if (hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')) {
        throw misencoded(this.place, this.line, 'the text after this line does not fit its encoding');
      }
      throw this.damage(
        `the gzip data is cut short or damaged (${reasonOf(error)}). Download or compress the file again.`,
      );
    }
    this.held = buffer.subarray(0, length);
  }

  private damage(message: string): WakelineError {
    return errorAt('BAD_ROW', this.place, this.line, message);
  }
}

function copyOf(bytes: Buffer): Buffer {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  bytes.copy(copy);
  return copy;
}

/** Counts LF, CRLF and CR. A CRLF that straddles the end is counted with the bytes that follow. */
function countLineEnds(bytes: Buffer, following?: number): number {
  let count = 0;
  for (let start = 0; start < bytes.length; start += COUNT_STEP_BYTES) {
    // A search of a string costs a fraction of a search of a Buffer, which tells when lines are short.
    const text = bytes.toString('latin1', start, start + COUNT_STEP_BYTES);
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
    for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
      if ((bytes[start + at + 1] ?? following) !== LF) count++;
    }
  }
  return count;
}

import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { WakelineError } from '../../../shared/errors';
import { asBuffer } from '../../engine/store/batch';
import { readerOf, type ByteSource } from './byte-source';
import { errorAt, type Place } from './chunk';

export const UTF8 = 'utf-8';
const STEP_BYTES = 256 * 1024;
const MARKS: Record<string, string | undefined> = { '\xFF\xFE': 'utf-16le', '\xFE\xFF': 'utf-16be' };
const XML_DECLARATION = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i;
const FIX = 'Give its encoding (--encoding), such as windows-1250 or shift_jis, or save it as UTF-8.';

export function misencoded(place: Place, line: number, cause: string): WakelineError {
  return errorAt('BAD_FILE', place, line, `${cause}. ${FIX}`);
}

export function decoderFor(label: string): TextDecoder {
  try {
    return new TextDecoder(label.replace(/^latin-/i, 'latin'), { fatal: true });
  } catch {
    const known = 'utf-8, utf-16le, windows-1252, iso-8859-2 or shift_jis';
    throw new WakelineError(
      'BAD_REQUEST',
      `"${label}" is not a known encoding. Use a name such as ${known}.`,
    );
  }
}

/** The encoding that a byte order mark or the user states. `start` has one character a byte. */
export function statedEncoding(start: string, given?: string): string | undefined {
  if (start.startsWith('\xEF\xBB\xBF')) return UTF8;
  return MARKS[start.slice(0, 2)] ?? (given && decoderFor(given).encoding);
}

export function asUtf8(source: ByteSource, encoding = UTF8): ByteSource {
  if (encoding === UTF8) return source;
  async function* pieces(): AsyncGenerator<Buffer, undefined> {
    const decoder = decoderFor(encoding);
    const buffer = Buffer.alloc(STEP_BYTES);
    for (let size = -1; size !== 0;) {
      size = await source.read(buffer);
      const text = decoder.decode(buffer.subarray(0, size), { stream: size > 0 });
      if (text) yield Buffer.from(text);
    }
  }
  return {
    isPacked: source.isPacked,
    get bytesRead() {
      return source.bytesRead;
    },
    read: readerOf(pieces()),
    close: () => source.close(),
  };
}

/** Makes sure that the pieces of one file are UTF-8. Unless stated, its first word beyond ASCII settles its encoding. */
export class Recoder {
  /** What a file that is not UTF-8 is read as, and the word that showed it. */
  legacy?: { encoding: string; word: string };
  private readonly legacyLabel: string;

  constructor(
    private readonly place: Place,
    start: string,
    private isSettled: boolean,
  ) {
    this.legacyLabel = XML_DECLARATION.exec(start)?.[1] ?? 'windows-1252';
  }

  /** `piece` must not end inside a character. */
  toUtf8(piece: Uint8Array, line: number): Uint8Array {
    if (isAscii(piece)) return piece;
    const bytes = asBuffer(piece);
    if (!this.isSettled) this.settle(bytes);
    if (this.legacy) return new TextEncoder().encode(this.decode(bytes));
    if (isUtf8(bytes)) return piece;
    const lines = bytes.toString('latin1').split(/\r\n?|\n/);
    const offset = lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
    throw misencoded(this.place, line + offset, 'this line is not UTF-8, which the file began as');
  }

  settle(bytes: Buffer): void {
    this.isSettled = true;
    const first = bytes.findIndex((byte) => byte >= 0x80);
    const around = bytes.toString('latin1', Math.max(0, first - 20), first + STEP_BYTES);
    const word = Buffer.from(/\w*[\x80-\xff][\w\x80-\xff]*/.exec(around)?.[0] ?? '', 'latin1');
    if (isUtf8(word)) return;
    this.legacy = { encoding: decoderFor(this.legacyLabel).encoding, word: this.decode(word).slice(0, 40) };
  }

  private decode(bytes: Buffer): string {
    // Outside stream mode, Node reads windows-1252 as ISO 8859-1, which loses the euro sign.
    return decoderFor(this.legacyLabel).decode(bytes, { stream: true });
  }
}

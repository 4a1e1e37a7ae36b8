import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { LEGACY_ENCODINGS, WESTERN } from '../../../shared/encodings';
import { WakelineError } from '../../../shared/errors';
import { asBuffer } from '../../engine/store/batch';
import { placed, type Place } from './chunk';
import { decoderFor, misencoded, UTF8 } from './encoding';

const XML_DECLARATION = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i;
const CELL = /[^\r\n\t,;"<>]+/g;
const BEYOND_ASCII = /[\x80-\xff]/;
const MAX_PHRASES = 500;
const MAX_PHRASE_BYTES = 200;
const SHOWN_READINGS = 3;

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1');
// Outside stream mode, Node reads windows-1252 as ISO 8859-1, which loses the euro sign.
const decode = (bytes: Buffer, label: string): string =>
  new TextDecoder(label).decode(bytes, { stream: true });

/**
 * Makes sure that the pieces of one file are UTF-8. On the few words that a log has beyond ASCII a detector is often
 * wrong, so its answer is taken only where it is the usual one, Windows-1252. Otherwise the user is asked.
 */
export class Recoder {
  /** What a file that is not UTF-8 is read as, and if that was detected, some text that depends on it. */
  legacy?: { encoding: string; word?: string };
  private readonly declared: string | undefined;
  /** The distinct cells beyond ASCII, one character a byte. All the rest would only blunt the detector. */
  private readonly phrases = new Set<string>();

  constructor(
    private readonly place: Place,
    start: string,
    private isKnownUtf8: boolean,
  ) {
    this.declared = XML_DECLARATION.exec(start)?.[1];
  }

  /** `piece` must not end inside a character. */
  async toUtf8(piece: Uint8Array, line: number): Promise<Uint8Array> {
    if (isAscii(piece)) return piece;
    const bytes = asBuffer(piece);
    if (!this.legacy && isUtf8(bytes)) {
      this.isKnownUtf8 = true;
      return piece;
    }
    if (this.isKnownUtf8 || bytes.includes(0)) throw this.mixed(bytes, line);
    const { encoding } = (this.legacy = this.declared
      ? { encoding: decoderFor(this.declared).encoding }
      : await this.detect(bytes, line));
    return new TextEncoder().encode(decode(bytes, encoding));
  }

  private async detect(bytes: Buffer, line: number): Promise<NonNullable<Recoder['legacy']>> {
    const { phrases } = this;
    const known = phrases.size;
    let hasUtf8 = false;
    for (const [cell] of bytes.toString('latin1').matchAll(CELL)) {
      const first = cell.search(BEYOND_ASCII);
      if (first < 0 || phrases.has(cell)) continue;
      hasUtf8 ||= isUtf8(bytesOf(cell));
      const from = Math.max(0, first - MAX_PHRASE_BYTES / 2);
      if (phrases.size < MAX_PHRASES) phrases.add(cell.slice(from, from + MAX_PHRASE_BYTES));
    }
    if (this.legacy && phrases.size === known && !hasUtf8) return this.legacy;

    const sample = bytesOf([...phrases, ''].join('\n'));
    const { chardet } = await import('jschardet');
    const options = {
      includeEncodings: Object.keys(LEGACY_ENCODINGS),
      compatNames: false,
      ignoreThreshold: true,
    };
    const labels = chardet
      .detectAll(sample, options)
      .flatMap(({ encoding }) => LEGACY_ENCODINGS[encoding ?? ''] ?? []);
    const [best = UTF8] = labels;
    const differs = (phrase: string): boolean =>
      decode(bytesOf(phrase), best) !== decode(bytesOf(phrase), WESTERN);
    const doubtful = [...phrases].find(differs);
    const shown = (label: string): string => decode(bytesOf(doubtful ?? [...phrases][0]), label).slice(0, 40);
    if (doubtful === undefined) {
      if (hasUtf8) throw this.mixed(bytes, line);
      return { encoding: WESTERN, word: shown(WESTERN) };
    }
    const choices = [...new Set([...labels.slice(0, SHOWN_READINGS), WESTERN])];
    const readings = choices.map((label) => `"${shown(label)}" as ${label}`).join(', ');
    const cause = `the text is not UTF-8, and reads ${readings}. Choose its encoding (--encoding).`;
    throw new WakelineError(
      'AMBIGUOUS_ENCODING',
      placed(this.place, firstBadLine(bytes, line), cause),
      choices,
    );
  }

  private mixed(bytes: Buffer, line: number): WakelineError {
    const cause = 'this line is not UTF-8, and the file is not all in one other encoding';
    return misencoded(this.place, firstBadLine(bytes, line), cause);
  }
}

function firstBadLine(bytes: Buffer, line: number): number {
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  return (
    line +
    Math.max(
      0,
      lines.findIndex((text) => !isUtf8(bytesOf(text))),
    )
  );
}

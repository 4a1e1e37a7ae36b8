import { TextDecoder } from 'node:util';
import { WakelineError } from '../../../shared/errors';
import { readerOf, type ByteSource } from './byte-source';
import { errorAt, type Place } from './chunk';

export const UTF8 = 'utf-8';
const STEP_BYTES = 256 * 1024;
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

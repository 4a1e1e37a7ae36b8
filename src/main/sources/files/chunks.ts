import { isAscii, isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { markedEncoding } from '../../../shared/encodings';
import { openSource, type ByteSource } from './byte-source';
import { ByteWindow, CR, LF } from './byte-window';
import { errorAt, type Chunk, type Piece, type SharedPiece } from './chunk';
import { asUtf8, decoderFor, UTF8 } from './encoding';
import type { Input } from './inputs';
import { cutJson } from './json-cutter';
import { REPLY_KEYS, type WrapperKeys } from './json-scan';
import { Recoder } from './recoder';
import { cutXes } from './xes-cutter';

export type { Chunk };

export interface ChunkOptions {
  /** The size to aim for. A chunk is larger when one record is. */
  chunkBytes: number;
  /** An existing folder, for files that the chunks refer to. The caller deletes it. */
  scratch: string;
  signal: AbortSignal;
  encoding?: string;
  sheet?: string;
  wrappers?: WrapperKeys;
}

/** What it takes to look into a file. */
export type SniffOptions = Pick<ChunkOptions, 'scratch' | 'signal' | 'encoding' | 'sheet'>;

export interface ReadChunk {
  chunk: Chunk;
  transfer: ArrayBuffer[];
  /** On-disk bytes of the input so far. */
  bytesRead: number;
  /** Of text, as far as it is read. If it was detected, `word` is some text that depends on it. */
  text?: { encoding: string; word?: string };
}

/** A file whose format is known and whose first bytes are at hand. */
export type OpenFile =
  | { format: 'parquet' | 'xlsx' | 'arrow' }
  | { format: 'json' | 'xes' | 'csv'; sample: Buffer; encoding?: string };

const SAMPLE_BYTES = 256 * 1024;
const MAGIC_BYTES = 8;
const SINGLE_BYTE = /^(windows|iso-8859|koi8|macintosh)/;
const COPY_BYTES = 2 ** 20;
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');
const PREAMBLE = /^\s*(?:(?:\/\/|#|```).*\s+)+/;
const JSON_START = /^\s*(\{|null\s|\[\s*([{["\]]|null|$))/;
const XML_START = /^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?log[\s>])/;
const MAGIC = [
  ['parquet', 'PAR1'],
  ['xlsx', 'PK\x03\x04'],
  ['arrow', 'ARROW1'],
  ['arrow', '\xFF\xFF\xFF\xFF'],
] as const;

/** Cuts a file into chunks, finding its format from its content. */
export async function* readChunks(input: Input, options: ChunkOptions): AsyncGenerator<ReadChunk> {
  const file = await sniff(input, options);
  const toRead = (piece: Piece, bytesRead: number): ReadChunk => ({
    chunk: { ...piece, input: input.index, name: input.name },
    transfer: 'bytes' in piece ? [piece.bytes.buffer as ArrayBuffer] : [],
    bytesRead,
  });
  if (!('sample' in file)) {
    for await (const { piece, share } of await cutBinary(file.format, input, options)) {
      options.signal.throwIfAborted();
      yield toRead(piece, Math.round(input.size * share));
    }
    return;
  }

  const { format, sample, encoding } = file;
  const { chunkBytes, wrappers = REPLY_KEYS } = options;
  const source = asUtf8(await openSource(input.path), encoding);
  try {
    const window = await windowOn(source, input, options.signal);
    const recoder = new Recoder(input, sample.toString('latin1', 0, 200), encoding !== undefined);
    const pieces =
      format === 'csv'
        ? (await import('./csv-cutter')).cutCsv(
            window,
            chunkBytes,
            await recoder.toUtf8(wholeLines(sample), 1),
          )
        : format === 'xes'
          ? cutXes(window, chunkBytes, sample.toString('latin1'))
          : cutJson(window, chunkBytes, wrappers);
    for await (const piece of pieces) {
      piece.bytes = await recoder.toUtf8(piece.bytes, piece.line);
      yield { ...toRead(piece, source.bytesRead), text: recoder.legacy ?? { encoding: encoding ?? UTF8 } };
    }
  } finally {
    await source.close();
  }
}

export async function sniff(input: Input, options: SniffOptions): Promise<OpenFile> {
  const { bytes: start } = await withSource(input, UTF8, (source) =>
    new ByteWindow(source, input, options.signal).peek(options.encoding ? SAMPLE_BYTES : MAGIC_BYTES),
  );
  const binary = MAGIC.find(([, magic]) => start.toString('latin1', 0, magic.length) === magic);
  if (binary) return { format: binary[0] };

  const encoding = markedEncoding(start) ?? (options.encoding && decoderFor(options.encoding).encoding);
  // Any bytes fit these encodings, and the option also holds for the other files of an import.
  if (encoding && SINGLE_BYTE.test(encoding) && !isAscii(wholeLines(start)) && isUtf8(wholeLines(start))) {
    const cause = `the file is UTF-8, which ${encoding} would garble. Import it apart, with no encoding given.`;
    throw errorAt('BAD_REQUEST', input, 1, cause);
  }
  const { bytes: sample, isLast } = await withSource(input, encoding, async (source) =>
    (await windowOn(source, input, options.signal)).peek(SAMPLE_BYTES),
  );
  const text = sample.toString('latin1');
  const refusal = (message: string): Error => errorAt('BAD_FILE', input, 1, message);
  if (isLast && text.trim() === '') throw refusal('the file is empty.');
  const isJson = JSON_START.test(text);
  if (text.slice(0, isJson ? 2 : 64).includes('\0')) {
    throw refusal(
      'the file is not text, Parquet, Arrow or xlsx. Unpack an archive other than gzip or zip, save an .xls or ' +
        'protected workbook as plain .xlsx and UTF-32 as UTF-8, and for UTF-16 with no byte order mark give the encoding (--encoding).',
    );
  }
  if (!isJson && JSON_START.test(text.replace(PREAMBLE, ''))) {
    throw refusal('a comment or code fence stands above the JSON. Remove it.');
  }
  return { format: isJson ? 'json' : XML_START.test(text) ? 'xes' : 'csv', sample, encoding };
}

async function withSource<T>(
  { path }: Input,
  encoding: string | undefined,
  read: (source: ByteSource) => Promise<T>,
): Promise<T> {
  const source = asUtf8(await openSource(path), encoding);
  return read(source).finally(() => source.close());
}

async function windowOn(source: ByteSource, input: Input, signal: AbortSignal): Promise<ByteWindow> {
  const window = new ByteWindow(source, input, signal);
  const { bytes } = await window.peek(BYTE_ORDER_MARK.length);
  if (bytes.equals(BYTE_ORDER_MARK)) window.take(bytes.length);
  return window;
}

function wholeLines(sample: Buffer): Buffer {
  if (sample.length < SAMPLE_BYTES) return sample;
  return sample.subarray(0, Math.max(sample.lastIndexOf(LF), sample.lastIndexOf(CR), 0));
}

async function cutBinary(
  format: 'parquet' | 'xlsx' | 'arrow',
  input: Input,
  { chunkBytes, scratch, sheet, signal }: ChunkOptions,
): Promise<AsyncIterable<SharedPiece>> {
  // These formats are read by position, which gzip and zip do not allow.
  const path = await withSource(input, UTF8, async (source) => {
    if (!source.isPacked) return input.path;
    const copy = join(scratch, `${input.index}.${format}`);
    await pipeline(drain(new ByteWindow(source, input, signal)), createWriteStream(copy));
    return copy;
  });
  if (format === 'parquet')
    return (await import('./parquet-cutter')).cutParquet(path, input.name, chunkBytes);
  if (format === 'arrow') return (await import('./arrow-cutter')).cutArrow(path, input.name, chunkBytes);
  return (await import('./sheet-cutter')).cutSheet(path, input.name, chunkBytes, sheet);
}

async function* drain(window: ByteWindow): AsyncGenerator<Buffer> {
  for (let isLast = false; !isLast;) {
    ({ isLast } = await window.peek(COPY_BYTES));
    yield window.take(COPY_BYTES);
  }
}

import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { openSource } from './byte-source';
import { ByteWindow } from './byte-window';
import { errorAt, type Chunk, type Piece } from './chunk';
import type { Input } from './inputs';
import { cutJson } from './json-cutter';

export type { Chunk };

export interface ChunkOptions {
  /** The size to aim for. A chunk is larger when one record is. */
  chunkBytes: number;
  /** An existing folder, for files that the chunks refer to. The caller deletes it. */
  scratch: string;
  signal: AbortSignal;
}

export interface ReadChunk {
  chunk: Chunk;
  transfer: ArrayBuffer[];
  /** On-disk bytes of the input so far. */
  bytesRead: number;
}

const SAMPLE_BYTES = 64 * 1024;
const COPY_BYTES = 2 ** 20;
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');
const PREAMBLE = /^\s*(?:(?:\/\/|#|```).*\s+)+/;
const JSON_START = /^\s*(\{|null\s|\[\s*([{["\]]|null|$))/;

/** Cuts a file into chunks, finding its format from its content. */
export async function* readChunks(input: Input, options: ChunkOptions): AsyncGenerator<ReadChunk> {
  const source = await openSource(input.path);
  const window = new ByteWindow(source, input, options.signal);
  const toChunk = (piece: Piece): Chunk => ({ ...piece, input: input.index, name: input.name });
  try {
    if ((await window.peek(BYTE_ORDER_MARK.length)).bytes.equals(BYTE_ORDER_MARK)) {
      window.take(BYTE_ORDER_MARK.length);
    }
    const { bytes, isLast } = await window.peek(SAMPLE_BYTES);
    const sample = bytes.toString('latin1');
    if (isLast && sample.trim() === '') throw errorAt('BAD_FILE', input, 1, 'the file is empty.');

    if (sample.startsWith('PAR1')) {
      const { cutParquet } = await import('./parquet-cutter');
      const path = source.isPacked ? join(options.scratch, `${input.index}.parquet`) : input.path;
      if (source.isPacked) await pipeline(drain(window), createWriteStream(path));
      for await (const { piece, share } of cutParquet(path, input.name, options.chunkBytes)) {
        options.signal.throwIfAborted();
        yield { chunk: toChunk(piece), transfer: [], bytesRead: Math.round(input.size * share) };
      }
      return;
    }

    const isJson = JSON_START.test(sample);
    if (sample.slice(0, isJson ? 2 : 64).includes('\0')) {
      const fix = 'Unpack it if it is an archive other than gzip, and save UTF-16 text as UTF-8.';
      throw errorAt('BAD_FILE', input, 1, `the file is neither UTF-8 text nor Parquet. ${fix}`);
    }
    if (!isJson && JSON_START.test(sample.replace(PREAMBLE, ''))) {
      throw errorAt('BAD_FILE', input, 1, 'a comment or code fence stands above the JSON. Remove it.');
    }
    const pieces = isJson
      ? cutJson(window, options.chunkBytes)
      : (await import('./csv-cutter')).cutCsv(window, options.chunkBytes, bytes);
    for await (const piece of pieces) {
      const transfer = [piece.bytes.buffer as ArrayBuffer];
      yield { chunk: toChunk(piece), transfer, bytesRead: source.bytesRead };
    }
  } finally {
    await source.close();
  }
}

async function* drain(window: ByteWindow): AsyncGenerator<Buffer> {
  for (let isLast = false; !isLast;) {
    ({ isLast } = await window.peek(COPY_BYTES));
    yield window.take(COPY_BYTES);
  }
}

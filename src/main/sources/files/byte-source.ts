import { open, type FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { checkRatio } from '../../../shared/limits';
import type { ZippedFile } from './zipped-file';

/** The content of a file, unpacked if it is gzipped or the only file in a zip archive. */
export interface ByteSource {
  readonly isPacked: boolean;
  /** On-disk bytes consumed so far. */
  readonly bytesRead: number;
  /** Fills the start of `target` and returns how much of it, which is 0 at the end. */
  read(target: Buffer): Promise<number>;
  close(): Promise<void>;
}

const GZIP_MAGIC = 0x1f8b;
const ZIP_MAGIC = 0x504b0304;
const GZIP_STEP_BYTES = 256 * 1024;

export async function openSource(path: string): Promise<ByteSource> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0);
    if (buffer.readUint16BE() === GZIP_MAGIC) return gzipSource(file);
    const zipped =
      buffer.readUint32BE() === ZIP_MAGIC && (await (await import('./zipped-file')).openZipped(path));
    if (!zipped) return plainSource(file);
    await file.close();
    return zipSource(zipped);
  } catch (error) {
    await file.close();
    throw error;
  }
}

function plainSource(file: FileHandle): ByteSource {
  const source = {
    isPacked: false,
    bytesRead: 0,
    async read(target: Buffer) {
      const { bytesRead } = await file.read(target, 0, target.length, source.bytesRead);
      source.bytesRead += bytesRead;
      return bytesRead;
    },
    close: () => file.close(),
  };
  return source;
}

function gzipSource(file: FileHandle): ByteSource {
  const gunzip = createGunzip({ chunkSize: GZIP_STEP_BYTES });
  // A failure of either stream reaches the reader through the iterator.
  pipeline(file.createReadStream({ start: 0, highWaterMark: GZIP_STEP_BYTES }), gunzip, () => {});
  const read = readerOf(gunzip);
  let unpacked = 0;
  return {
    isPacked: true,
    get bytesRead() {
      return gunzip.bytesWritten;
    },
    async read(target) {
      const size = await read(target);
      checkRatio('the gzip data', gunzip.bytesWritten, (unpacked += size));
      return size;
    },
    async close() {
      gunzip.destroy();
      await file.close();
    },
  };
}

function zipSource(zipped: ZippedFile): ByteSource {
  return {
    isPacked: true,
    get bytesRead() {
      return zipped.bytesRead;
    },
    read: readerOf(zipped.pieces()),
    close: async () => zipped.close(),
  };
}

/** The `read` of a source that makes its bytes in pieces, none of them empty. */
export function readerOf(stream: AsyncIterable<Buffer, undefined>): ByteSource['read'] {
  const pieces: AsyncIterator<Buffer, undefined> = stream[Symbol.asyncIterator]();
  let rest: Buffer = Buffer.alloc(0);
  return async (target) => {
    if (rest.length === 0) rest = (await pieces.next()).value ?? rest;
    const size = rest.copy(target);
    rest = rest.subarray(size);
    return size;
  };
}

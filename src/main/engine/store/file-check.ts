import { createReadStream } from 'node:fs';
import { crc32 } from 'node:zlib';
import { hasCode } from '../../../shared/errors';
import { markOf } from './paged-file';

const CHUNK_BYTES = 2 ** 20;
const ENDING_BYTES = 16;
export const MISSING = 'its file is missing';

/** What the catalog keeps to know a file by. */
export interface FileCheck {
  bytes: number;
  checksum: number;
  mark: number;
}

export function checkOf(bytes: Uint8Array): FileCheck {
  return { bytes: bytes.length, checksum: crc32(bytes), mark: markOf(bytes) };
}

export async function checkOfFile(path: string): Promise<FileCheck> {
  let [bytes, checksum, ending] = [0, 0, Buffer.alloc(0)];
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    checksum = crc32(chunk, checksum);
    ending = Buffer.concat([ending, chunk.subarray(-ENDING_BYTES)]).subarray(-ENDING_BYTES);
  }
  return { bytes, checksum, mark: markOf(ending) };
}

/** How what was found is damaged, if it is. */
export function faultOf(found: FileCheck, expected: Partial<FileCheck>): string | undefined {
  if (found.bytes !== expected.bytes) return `it has ${found.bytes} bytes, not ${expected.bytes}`;
  if (found.checksum !== expected.checksum) return 'it fails its checksum';
  return found.mark === (expected.mark ?? found.mark) ? undefined : 'it has the content of another file';
}

export function faultOfFile(path: string, expected: Partial<FileCheck>): Promise<string | undefined> {
  return checkOfFile(path).then(
    (found) => faultOf(found, expected),
    (error: unknown) => {
      if (hasCode(error, 'ENOENT')) return MISSING;
      if (hasCode(error, 'EIO')) return 'the disk cannot read it';
      throw error;
    },
  );
}

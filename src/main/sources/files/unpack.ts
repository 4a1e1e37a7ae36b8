// Decompression that stops at a given size, whatever the data says of its own.
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { decompress as decompressZstd } from '@bokuweb/zstd-wasm';
import { compressors } from 'hyparquet-compressors';
import lz4js from 'lz4js';
import { hasCode, reasonOf } from '../../../shared/errors';
import { asBuffer } from '../../engine/store/batch';
// It starts the thread's one zstd module.
// oxlint-disable-next-line import/no-unassigned-import
import '../../engine/store/compression';

/** Gives undefined if the result would pass `mostBytes`, and throws if the data is damaged. */
export type Unpack = (packed: Uint8Array, mostBytes: number) => Uint8Array | undefined;

const withZlib =
  (decode: typeof unzipSync): Unpack =>
  (packed, mostBytes) => {
    try {
      const bytes = decode(packed, { maxOutputLength: mostBytes + 1 });
      return bytes.length > mostBytes ? undefined : bytes;
    } catch (error) {
      if (hasCode(error, 'ERR_BUFFER_TOO_LARGE')) return undefined;
      throw error;
    }
  };

export const ungzip = withZlib(unzipSync);
export const unbrotli = withZlib(brotliDecompressSync);

/** The library makes room for the size that the first frame states. This one is empty, and states none. */
const UNSIZED_FRAME = Buffer.from('28b52ffd0000010000', 'hex');
const NO_ROOM = 'code -70';

export const unzstd: Unpack = (packed, mostBytes) => {
  try {
    return decompressZstd(Buffer.concat([UNSIZED_FRAME, packed]), { defaultHeapSize: mostBytes });
  } catch (error) {
    if (reasonOf(error).endsWith(NO_ROOM)) return undefined;
    throw new Error('the zstd data is broken', { cause: error });
  }
};

/** One block, which starts with its length. */
export const unsnappy: Unpack = (packed, mostBytes) => {
  const block = asBuffer(packed);
  let length = 0;
  for (let at = 0, isLast = false; !isLast; at++) {
    if (at > 4) throw new Error('the Snappy data has no length');
    length += (block.readUInt8(at) & 0x7f) * 128 ** at;
    isLast = block[at] < 0x80;
  }
  return length > mostBytes ? undefined : compressors.SNAPPY?.(block, length);
};

const LZ4 = { magic: 0x184d2204, hasBlockSums: 0x10, hasSize: 0x08, isStored: 2 ** 31, mostRatio: 255 };

/** One frame. The library's own reader of frames trusts their sizes, and misplaces the checksums of blocks. */
export const unlz4: Unpack = (packed, mostBytes) => {
  const frame = asBuffer(packed);
  if (frame.readUInt32LE() !== LZ4.magic) throw new Error('the LZ4 data is no frame');
  const flags = frame[4];
  // What is never written takes no memory.
  const target = new Uint8Array(Math.min(mostBytes, frame.length * LZ4.mostRatio));
  let length = 0;
  for (let at = flags & LZ4.hasSize ? 15 : 7, word; (word = frame.readUInt32LE(at)) !== 0;) {
    const size = word % LZ4.isStored;
    const block = frame.subarray(at + 4, (at += 4 + size));
    if (block.length < size) throw new Error('the LZ4 data is cut short');
    if (word < LZ4.isStored) length = lz4js.decompressBlock(block, target, 0, size, length);
    else if ((length += size) <= target.length) target.set(block, length - size);
    if (length > target.length) return undefined;
    if (flags & LZ4.hasBlockSums) at += 4;
  }
  return target.slice(0, length);
};

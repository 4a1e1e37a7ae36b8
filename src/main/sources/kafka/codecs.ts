import { gunzipSync } from 'node:zlib';
import { decompressSnappy, decompressZstd } from 'hyparquet-compressors';
import { decompress as decompressLz4 } from 'lz4js';
import { asBuffer } from '../../engine/store/batch';

/** Java's producers put Snappy blocks in this frame, each after its length. */
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

function unsnappyBlock(block: Buffer): Uint8Array {
  let length = 0;
  for (let at = 0, isLast = false; !isLast; at++) {
    length += (block.readUInt8(at) & 0x7f) * 128 ** at;
    isLast = block[at] < 0x80;
  }
  return decompressSnappy(block, length);
}

export function unsnappy(packed: Buffer): Uint8Array {
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return unsnappyBlock(packed);
  const blocks: Uint8Array[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < packed.length;) {
    const start = at + 4;
    at = start + packed.readUInt32BE(at);
    blocks.push(unsnappyBlock(packed.subarray(start, at)));
  }
  return Buffer.concat(blocks);
}

/** In the order of their numbers. */
const CODECS: ((packed: Buffer) => Uint8Array)[] = [
  (plain) => plain,
  gunzipSync,
  unsnappy,
  decompressLz4,
  decompressZstd,
];

export const unpack = (codec: number, packed: Buffer): Buffer => asBuffer(CODECS[codec](packed));

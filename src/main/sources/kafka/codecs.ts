import { unpacksBeyond } from '../../../shared/limits';
import { MIB } from '../../../shared/sizes';
import { asBuffer } from '../../engine/store/batch';
import { ungzip, unlz4, unsnappy, unzstd, type Unpack } from '../files/unpack';

/** Producers fill a batch to a mebibyte at most, before they pack it, unless they are told otherwise. */
const MAX_BATCH_BYTES = 64 * MIB;

/** Java's producers put Snappy blocks in this frame, each after its length. */
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

const unxerial: Unpack = (given, mostBytes) => {
  const packed = asBuffer(given);
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return unsnappy(packed, mostBytes);
  const blocks: Uint8Array[] = [];
  for (let at = XERIAL_HEADER_BYTES, room = mostBytes; at < packed.length;) {
    const start = at + 4;
    at = start + packed.readUInt32BE(at);
    const block = unsnappy(packed.subarray(start, at), room);
    if (!block) return undefined;
    room -= block.length;
    blocks.push(block);
  }
  return Buffer.concat(blocks);
};

/** In the order of their numbers. */
const CODECS: Unpack[] = [(plain) => plain, ungzip, unxerial, unlz4, unzstd];

export function unpack(codec: number, packed: Buffer): Buffer {
  if (codec >= CODECS.length) throw new Error(`its compression, number ${codec}, is unknown`);
  const bytes = CODECS[codec](packed, MAX_BATCH_BYTES);
  if (!bytes) throw unpacksBeyond('A batch of the topic', MAX_BATCH_BYTES);
  return asBuffer(bytes);
}

// Replies are put together from batches that kafkajs's own producer code encodes.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Encoder from 'kafkajs/src/protocol/encoder';
import crc32c from 'kafkajs/src/protocol/recordBatch/crc32C';
import encodeRecord from 'kafkajs/src/protocol/recordBatch/record/v0';
import { RecordBatch } from 'kafkajs/src/protocol/recordBatch/v0';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import lz4 from 'lz4js';
import { expect, test } from 'vitest';
import { decodeFetch } from '../../src/main/sources/kafka/fetch-reply';
import { readPartition } from '../../src/main/sources/kafka/fetched';
import { unlz4 } from '../../src/main/sources/files/unpack';
import { recordAt } from '../../src/main/sources/stream/records';
import { MIB } from '../../src/shared/sizes';
import { gzipRun, packZstd, zstdZeros } from '../limits/packing';
import { awkwardText, manglings, resultOf, runs } from './mangle';

const RECORDS_AT = 61;
const PACKERS = [
  (plain: Buffer) => plain,
  gzipSync,
  snappyCompress,
  (plain: Buffer) => lz4.compress(plain),
  packZstd,
];

const message = fc.record({
  key: fc.option(awkwardText),
  value: fc.option(
    fc.oneof(
      awkwardText,
      awkwardText.map((text) => text.repeat(60)),
    ),
  ),
  timestampDelta: fc.maxSafeNat(),
  headers: fc.dictionary(fc.constantFrom('a', 'b'), awkwardText),
});
const batches = fc.array(
  fc.record({ codec: fc.nat(4), messages: fc.array(message, { minLength: 1, maxLength: 4 }) }),
  { maxLength: 3 },
);
const versions = fc.integer({ min: 4, max: 11 });
type Batch = { codec: number; messages: { value: string | null }[] };

async function encodeBatch({ codec, messages }: Batch, firstOffset: number, pack = PACKERS[codec]) {
  const records = messages.map((each, offsetDelta) => encodeRecord({ ...each, offsetDelta }));
  const { buffer } = await RecordBatch({
    records,
    firstOffset,
    firstTimestamp: 0,
    maxTimestamp: 0,
    lastOffsetDelta: records.length - 1,
  });
  const batch = Buffer.concat([buffer.subarray(0, RECORDS_AT), pack(buffer.subarray(RECORDS_AT))]);
  batch.writeInt32BE(batch.length - 12, 8);
  batch[22] = codec;
  batch.writeUInt32BE(crc32c(batch.subarray(21)), 17);
  return batch;
}

function replyOf(version: number, encoded: Buffer[]): Buffer {
  const reply = new Encoder().writeInt32(0);
  if (version >= 7) reply.writeInt16(0).writeInt32(0);
  reply
    .writeInt32(1)
    .writeString('topic')
    .writeInt32(1)
    .writeInt32(0)
    .writeInt16(0)
    .writeInt64(99)
    .writeInt64(99);
  if (version >= 5) reply.writeInt64(0);
  reply.writeInt32(-1);
  if (version >= 11) reply.writeInt32(-1);
  return reply.writeBytes(Buffer.concat(encoded)).buffer;
}

const encodeAll = (all: Batch[]) => Promise.all(all.map((batch, at) => encodeBatch(batch, at * 10)));
const sentIn = (all: Batch[]) =>
  all.flatMap(({ messages }, batch) =>
    messages.flatMap(({ value }, at) => (value ? [{ offset: batch * 10 + at, value }] : [])),
  );

function messagesIn(reply: Buffer, version: number, from = 0) {
  return decodeFetch(reply, version)
    .responses.flatMap(({ partitions }) => partitions)
    .flatMap((raw) => [...readPartition(raw, from, [0, Infinity])])
    .flatMap(({ records, offsets }) =>
      offsets.map((offset, at) => ({ offset, value: recordAt(records, at).toString() })),
    );
}

test('a reply of any version and compression gives the messages from the offset on', () =>
  fc.assert(
    fc.asyncProperty(batches, versions, fc.nat(12), async (all, version, from) => {
      expect(messagesIn(replyOf(version, await encodeAll(all)), version, from)).toEqual(
        sentIn(all).filter(({ offset }) => offset >= from),
      );
    }),
    runs(200),
  ));

test('a mangled reply gives a typed error, or only values that were sent', () =>
  fc.assert(
    fc.asyncProperty(batches, versions, manglings(), async (all, version, mangle) => {
      const reply = mangle(replyOf(version, await encodeAll(all)));
      const { value: read = [] } = await resultOf(() => messagesIn(reply, version));
      expect(sentIn(all).map(({ value }) => value)).toEqual(
        expect.arrayContaining(read.map(({ value }) => value)),
      );
    }),
    runs(500),
  ));

test('a batch that its producer mangled before it took the checksum gives no other error than a typed one', () =>
  fc.assert(
    fc.asyncProperty(batches, manglings(), async (all, mangle) => {
      const encoded = all.map((batch) =>
        encodeBatch(batch, 0, (plain) => mangle(PACKERS[batch.codec](plain))),
      );
      const reply = replyOf(11, await Promise.all(encoded));
      const { code = 'SOURCE' } = await resultOf(() => messagesIn(reply, 11));
      expect(code).toMatch(/^(SOURCE|TOO_LARGE)$/);
    }),
    runs(300),
  ));

/** A block of one byte and a match that repeats it, at 255 bytes for each byte of length. */
function lz4Run(bytes: number, flags = 0x60, after: number[] = []) {
  const block = Buffer.concat([
    Buffer.of(0x1f, 0x61, 1, 0),
    Buffer.alloc(Math.floor(bytes / 255), 255),
    Buffer.of(0),
  ]);
  const size = Buffer.from(Uint32Array.of(block.length).buffer);
  return Buffer.concat([
    Buffer.of(4, 0x22, 0x4d, 0x18, flags, 0x70, 0),
    size,
    block,
    Buffer.of(...after, 0, 0, 0, 0),
  ]);
}

test.each<[string, number, () => Buffer]>([
  ['gzip', 1, () => gzipRun('', '\0', 1024)],
  ['Snappy', 2, () => Buffer.of(0xff, 0xff, 0xff, 0xff, 0x07, 0)],
  ['LZ4', 3, () => lz4Run(65 * MIB)],
  ['zstd', 4, () => zstdZeros(8192)],
])('a batch in %s may not unpack beyond the limit', async (_, codec, pack) => {
  const batch = await encodeBatch({ codec, messages: [{ value: 'a' }] }, 0, pack);
  expect(() => messagesIn(replyOf(11, [batch]), 11)).toThrow('unpacks to more than 64 MiB');
});

test('an LZ4 frame may have checksums after its blocks, but must be whole', () => {
  const frame = lz4Run(0, 0x70, [9, 9, 9, 9]);
  expect(Buffer.from(unlz4(frame, 100)!).toString()).toBe('a'.repeat(20));
  expect(() => unlz4(frame.subarray(0, 13), 100)).toThrow('cut short');
});

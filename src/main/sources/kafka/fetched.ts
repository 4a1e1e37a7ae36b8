import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { Range } from '../../../shared/ranges';
import type { Records } from '../stream/records';
import { unpack } from './codecs';
import { tooOld, type RawPartition } from './fetch-reply';

const crc32c = createRequire(import.meta.url)('kafkajs/src/protocol/recordBatch/crc32C') as (
  bytes: Buffer,
) => number;

/** Where a record batch has its fields. */
const AT = {
  length: 8,
  counted: 12,
  magic: 16,
  checksum: 17,
  checked: 21,
  flags: 22,
  lastDelta: 23,
  producer: 43,
  count: 57,
  records: 61,
};
const MAGIC = 2;
const [CODEC, IN_TRANSACTION, CONTROL] = [0x07, 0x10, 0x20];
/** Batches are unpacked no further ahead than this. */
const PIECE_BYTES = 2 ** 20;

/** A message's offset, and the checksum of its value. */
export type Mark = [offset: number, checksum: number];

export interface Fetched {
  records: Records;
  /** Of each record. */
  offsets: number[];
  tombstones: number;
  /** The offset to fetch next. */
  next: number;
}

export function markOf({ records: { bytes, ends }, offsets }: Fetched, index: number): Mark {
  return [offsets[index], crc32(bytes.subarray(ends[index - 1] ?? 0, ends[index]))];
}

/**
 * The committed messages from `fetchedAt` on that lie in the wanted range. A broker sends whole batches, aborted ones
 * too. It overwrites them.
 */
export function* readPartition(
  { batches, aborted }: Pick<RawPartition, 'batches' | 'aborted'>,
  fetchedAt: number,
  [first, to]: Range,
): Generator<Fetched> {
  const wanted: Range = [Math.max(fetchedAt, first), to];
  const aborts = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<bigint | undefined>();
  let values = new Values(wanted);
  let [given, next] = [fetchedAt, fetchedAt];
  for (const batch of wholeBatches(batches)) {
    const base = Number(batch.readBigInt64BE());
    // Compaction may have taken the last messages of a batch, or all of them.
    const last = base + batch.readInt32BE(AT.lastDelta);
    const [flags, producer] = [batch[AT.flags], batch.readBigInt64BE(AT.producer)];
    const count = batch.readInt32BE(AT.count);
    while (aborts.length > 0 && aborts[aborts.length - 1].firstOffset <= last)
      aborting.add(aborts.pop()?.producer);
    if (flags & CONTROL) aborting.delete(producer);
    else if (count > 0 && !(flags & IN_TRANSACTION && aborting.has(producer))) {
      try {
        values.add(unpack(flags & CODEC, batch.subarray(AT.records)), count, base);
      } catch (error) {
        throw error instanceof WakelineError ? error : damagedBatch(batch, reasonOf(error));
      }
    }
    next = Math.max(next, Math.min(last, to) + 1);
    if (values.size < PIECE_BYTES) continue;
    yield values.finish((given = next));
    values = new Values(wanted);
  }
  if (next > given) yield values.finish(next);
}

const damagedBatch = (batch: Buffer, cause: string): WakelineError =>
  new WakelineError('SOURCE', `Kafka: the batch at offset ${batch.readBigInt64BE()} is damaged: ${cause}.`);

function* wholeBatches(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start + AT.magic < bytes.length;) {
    const end = start + AT.counted + bytes.readUInt32BE(start + AT.length);
    if (end > bytes.length) return;
    if (bytes[start + AT.magic] !== MAGIC) throw tooOld();
    const batch = bytes.subarray(start, (start = end));
    if (batch.length < AT.records || crc32c(batch.subarray(AT.checked)) !== batch.readUInt32BE(AT.checksum))
      throw damagedBatch(batch, 'it fails its checksum');
    yield batch;
  }
}

/** Gathers the values of messages, making no object for any. */
class Values {
  size = 0;
  private readonly parts: Buffer[] = [];
  private readonly ends: number[] = [];
  private readonly offsets: number[] = [];
  private tombstones = 0;
  private at = 0;

  constructor(private readonly wanted: Range) {}

  /** Moves the values to the start of `bytes`, over what lies between them. */
  add(bytes: Buffer, count: number, base: number): void {
    const [from, to] = this.wanted;
    let kept = 0;
    this.at = 0;
    for (let left = count; left > 0; left--) {
      const end = this.varint(bytes) + this.at;
      this.at++; // Attributes
      this.varint(bytes); // The time
      const offset = base + this.varint(bytes);
      this.at = Math.max(0, this.varint(bytes)) + this.at; // The key
      const length = Math.max(0, this.varint(bytes));
      if (!(this.at + length <= end && end <= bytes.length)) throw new Error('a message runs past its end');
      const isWanted = offset >= from && offset <= to;
      if (isWanted && length === 0) this.tombstones++;
      else if (isWanted) {
        bytes.copyWithin(kept, this.at, this.at + length);
        this.ends.push(this.size + (kept += length));
        this.offsets.push(offset);
      }
      this.at = end;
    }
    if (this.at !== bytes.length) throw new Error('it holds more than its messages');
    this.parts.push(bytes.subarray(0, kept));
    this.size += kept;
  }

  finish(next: number): Fetched {
    const { parts, ends, offsets, tombstones } = this;
    return {
      records: { bytes: Buffer.concat(parts), ends: new Uint32Array(ends) },
      offsets,
      tombstones,
      next,
    };
  }

  /** In zigzag coding. Only times pass 32 bits, and they are not used. */
  private varint(bytes: Buffer): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7)
      value |= ((byte = bytes[this.at++]) & 0x7f) << shift;
    return (value >>> 1) ^ -(value & 1);
  }
}

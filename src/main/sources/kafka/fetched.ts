import type { Range } from '../../../shared/ranges';
import { recordsOf, type Records } from '../stream/records';

/** These two are kafkajs's decoding of a fetch, which it gives no type. */
export interface RawMessage {
  offset: string;
  value: Buffer | null;
  isControlRecord?: boolean;
  batchContext?: { producerId: string; inTransaction: boolean; firstOffset: string; lastOffsetDelta: number };
}

export interface RawPartition {
  partition: number;
  highWatermark: string;
  lastStableOffset?: string;
  abortedTransactions?: { producerId: string; firstOffset: string }[];
  messages: RawMessage[];
}

export interface Fetched {
  records: Records;
  /** Of each record. */
  offsets: number[];
  tombstones: number;
  /** The offset to fetch next, and the one after the last that can be read now. */
  next: number;
  end: number;
}

/** The committed messages from `fetchedAt` on that lie in the wanted range. A broker sends whole batches, aborted ones too. */
export function readPartition(raw: RawPartition, fetchedAt: number, [first, to]: Range): Fetched {
  const from = Math.max(fetchedAt, first);
  const aborts = (raw.abortedTransactions ?? []).toSorted(
    (a, b) => Number(b.firstOffset) - Number(a.firstOffset),
  );
  const aborting = new Set<string>();
  const values: Buffer[] = [];
  const offsets: number[] = [];
  let tombstones = 0;
  for (const message of raw.messages) {
    const offset = Number(message.offset);
    const { producerId = '', inTransaction = false } = message.batchContext ?? {};
    while (aborts.length > 0 && offset >= Number(aborts[aborts.length - 1].firstOffset))
      aborting.add(aborts.pop()?.producerId ?? '');
    if (message.isControlRecord) aborting.delete(producerId);
    if (
      message.isControlRecord ||
      offset < from ||
      offset > to ||
      (inTransaction && aborting.has(producerId))
    )
      continue;
    if (message.value?.length) {
      values.push(message.value);
      offsets.push(offset);
    } else {
      tombstones++;
    }
  }
  const last = raw.messages.at(-1);
  // Compaction may have taken the last messages of a batch.
  const reached = last?.batchContext
    ? Number(last.batchContext.firstOffset) + last.batchContext.lastOffsetDelta
    : Number(last?.offset ?? -1);
  const stable = Number(raw.lastStableOffset ?? -1);
  return {
    records: recordsOf(values),
    offsets,
    tombstones,
    next: Math.max(fetchedAt, Math.min(reached, to) + 1),
    end: stable < 0 ? Number(raw.highWatermark) : stable,
  };
}

import { WakelineError } from '../../../shared/errors';

/** Of Kafka 0.11, which brought transactions and the batches that are read here. */
const FIRST_VERSION = 4;

export interface RawPartition {
  partition: number;
  errorCode: number;
  /** The offset after the last that can be read now. */
  end: number;
  aborted: { producer: bigint; firstOffset: number }[];
  /** The last may be cut short. */
  batches: Buffer;
}

/** As kafkajs expects it, which pauses when it is throttled and throws a partition's error. */
export interface FetchReply {
  clientSideThrottleTime: number;
  responses: { partitions: RawPartition[] }[];
}

export const tooOld = (): WakelineError =>
  new WakelineError('SOURCE', 'The topic is in a format from before Kafka 0.11, which is not read.');

const damaged = (): WakelineError =>
  new WakelineError('SOURCE', "Kafka: a broker's reply is cut short or damaged.");

/** Versions 4 to 11. */
export function decodeFetch(reply: Buffer, version: number): FetchReply {
  if (version < FIRST_VERSION) throw tooOld();
  let at = 0;
  const pass = (bytes: number): number => {
    if (bytes < 0 || at + bytes > reply.length) throw damaged();
    return (at += bytes) - bytes;
  };
  const int16 = (): number => reply.readInt16BE(pass(2));
  const int32 = (): number => reply.readInt32BE(pass(4));
  const int64 = (): bigint => reply.readBigInt64BE(pass(8));
  // A list that is null has the length -1. One that is too long ends with the reply, before it takes memory.
  const list = <T>(item: () => T): T[] => Array.from({ length: Math.min(int32(), reply.length) }, item);

  function readPartition(): RawPartition {
    const [partition, errorCode, highWatermark, stable] = [int32(), int16(), int64(), int64()];
    if (version >= 5) pass(8); // The log's start
    const aborted = list(() => ({ producer: int64(), firstOffset: Number(int64()) }));
    if (version >= 11) pass(4); // A preferred replica
    const batches = reply.subarray(pass(Math.max(0, int32())), at);
    return { partition, errorCode, end: Number(stable < 0 ? highWatermark : stable), aborted, batches };
  }

  const throttleMs = int32();
  if (version >= 7) pass(6); // A session and its error
  const responses = list(() => {
    pass(int16()); // The topic's name
    return { partitions: list(readPartition) };
  });
  return { clientSideThrottleTime: version >= 8 ? throttleMs : 0, responses };
}

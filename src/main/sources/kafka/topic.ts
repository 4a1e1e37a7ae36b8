import type { Broker, Cluster, KafkaConfig } from 'kafkajs';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { FetchReply, RawPartition } from './fetch-reply';
import { kafkajs } from './kafkajs';
import { topicIdOf } from './topic-id';

const CONNECT_MS = 10_000;
const FETCH_WAIT_MS = 250;
const FETCH_BYTES = 2 ** 20;
const REFUSALS =
  /^(KafkaJSSASLAuthenticationError|\w+_(AUTHORIZATION|AUTHENTICATION)_FAILED|UNSUPPORTED_SASL_MECHANISM|ILLEGAL_SASL_STATE)$/;

export type Connection = Pick<KafkaConfig, 'ssl' | 'sasl'> & { brokers: string[] };

interface Pooled {
  brokerPool: { findConnectedBroker(): Promise<Broker> };
}

export interface Partition {
  id: number;
  leader: string;
  /** The first offset that the broker still has, and the one after its last. */
  start: number;
  end: number;
}

export class OffsetOutOfRange extends Error {}

/**
 * Offsets live in the store, so no consumer group is joined: it would bring rebalances and skip expired offsets.
 * kafkajs hands its client to a consumer's assigners, and to nothing else.
 */
function clusterOf(connection: Connection): Cluster {
  const clusters: Cluster[] = [];
  new kafkajs.Kafka({
    ...connection,
    clientId: 'wakeline',
    connectionTimeout: CONNECT_MS,
    logLevel: kafkajs.logLevel.NOTHING,
    retry: { retries: 0 },
  }).consumer({
    groupId: 'wakeline',
    allowAutoTopicCreation: false,
    partitionAssigners: [
      (given) => {
        clusters.push(given.cluster);
        return kafkajs.PartitionAssigners.roundRobin(given);
      },
    ],
  });
  return clusters[0];
}

/** Reads one topic. A call rejects at once when the signal aborts. */
export class Topic {
  private cluster: Cluster;
  private readonly calls = new Set<Promise<unknown>>();

  constructor(
    private readonly connection: Connection,
    private readonly name: string,
    private readonly signal: AbortSignal,
  ) {
    this.cluster = clusterOf(connection);
  }

  /** Returns the cluster's id. */
  connect(): Promise<string> {
    return this.call(async () => {
      await this.reachAnyBroker();
      await this.cluster.addTargetTopic(this.name);
      const broker = await this.anyBroker();
      const { clusterId }: { clusterId?: string; brokers: unknown } = await broker.metadata([this.name]);
      return clusterId ?? '';
    });
  }

  /** It differs each time that the topic is created. Brokers before Kafka 2.8 have none. */
  id(): Promise<string | undefined> {
    return this.call(async () => topicIdOf(await this.anyBroker(), this.name));
  }

  partitions(): Promise<Partition[]> {
    const { cluster, name: topic } = this;
    return this.call(async () => {
      await cluster.refreshMetadata();
      const found = cluster.findTopicPartitionMetadata(topic);
      const partitions = found.map(({ partitionId }) => ({ partition: partitionId }));
      const offsets = async (fromBeginning: boolean): Promise<Map<number, number>> => {
        const [reply] = await cluster.fetchTopicsOffset([{ topic, partitions, fromBeginning }]);
        return new Map(reply.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
      };
      const [starts, ends] = [await offsets(true), await offsets(false)];
      return found.map(({ partitionId: id, leader }) => ({
        id,
        leader: String(leader),
        start: starts.get(id) ?? 0,
        end: ends.get(id) ?? 0,
      }));
    });
  }

  /** Waits a moment for messages, if there are none. */
  fetch(leader: string, from: [partition: number, offset: number][]): Promise<RawPartition[]> {
    return this.call(async () => {
      const broker = await this.cluster.findBroker({ nodeId: leader });
      const partitions = from.map(([partition, offset]) => ({
        partition,
        fetchOffset: String(offset),
        maxBytes: FETCH_BYTES,
      }));
      const request = {
        maxWaitTime: FETCH_WAIT_MS,
        maxBytes: FETCH_BYTES,
        topics: [{ topic: this.name, partitions }],
      };
      const { responses } = (await broker.fetch(request)) as unknown as FetchReply;
      return responses.flatMap((response) => response.partitions);
    });
  }

  /** Hangs up once the calls under way have ended, which nobody need wait for. */
  close(): void {
    Promise.allSettled(this.calls)
      .then(() => this.cluster.disconnect())
      .catch(() => {});
  }

  /** kafkajs would try the other addresses only as retries, and only after some kinds of failure. */
  private async reachAnyBroker(): Promise<void> {
    const { connection } = this;
    for (const next of connection.brokers.slice(1)) {
      try {
        return await this.cluster.connect();
      } catch (error) {
        if (this.signal.aborted || this.explain(error) instanceof WakelineError) throw error;
        await this.cluster.disconnect();
        this.cluster = clusterOf({ ...connection, brokers: [next] });
      }
    }
    await this.cluster.connect();
  }

  private anyBroker(): Promise<Broker> {
    return (this.cluster as Cluster & Pooled).brokerPool.findConnectedBroker();
  }

  private call<T>(work: () => Promise<T>): Promise<T> {
    const { signal, calls } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const cancel = (): void => reject(new WakelineError('CANCELLED', 'Cancelled.'));
      signal.addEventListener('abort', cancel);
      const call: Promise<unknown> = work()
        .then(resolve, (error: unknown) => reject(this.explain(error)))
        .finally(() => {
          signal.removeEventListener('abort', cancel);
          calls.delete(call);
        });
      calls.add(call);
    });
  }

  private explain(error: unknown): Error {
    if (error instanceof WakelineError) return error;
    if (error instanceof Error && error.cause instanceof Error) return this.explain(error.cause);
    const { type, name } = error as { type?: string; name?: string };
    if (type === 'OFFSET_OUT_OF_RANGE') return new OffsetOutOfRange(`Kafka: ${reasonOf(error)}`);
    if (type === 'UNKNOWN_TOPIC_OR_PARTITION')
      return new Error(`The brokers have no topic "${this.name}" yet.`);
    if (REFUSALS.test(type ?? name ?? ''))
      return new WakelineError('SOURCE', `Kafka refuses: ${reasonOf(error)}`);
    const hint =
      name === 'KafkaJSConnectionClosedError'
        ? '. The broker may want TLS (kafkas://) or SASL (--user).'
        : '';
    return new Error(`Kafka: ${reasonOf(error)}${hint}`);
  }
}

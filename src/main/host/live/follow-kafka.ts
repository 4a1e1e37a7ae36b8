import { readFile } from 'node:fs/promises';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { OffsetGap } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { readPartition } from '../../sources/kafka/fetched';
import { OffsetOutOfRange, Topic, type Connection, type Partition } from '../../sources/kafka/topic';
import { NO_RECORDS } from '../../sources/stream/records';
import { kafkaAddress } from './address';
import type { FollowContext, Follower, SourceSettings } from './follower';
import { LogStream, positionsOf, type Piece, type Position } from './log-stream';

/** How often to look for new partitions and leaders. */
const SURVEY_MS = 5000;

interface Place {
  /** The cluster's id and the topic, which are the same by whichever broker they are reached. */
  topic: string;
  /** The next to read, by partition. */
  offsets: Record<number, number>;
}

/** For each store, the datasets and topics that are being read, with the source that does it. */
const readers = new WeakMap<Engine, Map<string, string>>();

async function connectionOf(settings: SourceSettings): Promise<Connection> {
  const address = kafkaAddress(settings.source);
  const {
    user: username = address.user,
    password = address.password,
    sasl: mechanism,
    tlsCa,
    tlsCert,
    tlsKey,
  } = settings;
  const [ca, cert, key] = await Promise.all(
    [tlsCa, tlsCert, tlsKey].map(async (path) => path && readFile(path)),
  ).catch((error: unknown) =>
    Promise.reject(new WakelineError('IO', `A TLS file cannot be read. ${reasonOf(error)}`)),
  );
  if ((username || mechanism) && !(username && password))
    throw new WakelineError('BAD_REQUEST', 'SASL needs a user (--user) and a password ($WAKELINE_PASSWORD).');
  return {
    brokers: address.brokers,
    ssl: (address.usesTls || Boolean(ca ?? cert)) && { ca, cert, key },
    sasl: username
      ? ({ mechanism: mechanism ?? 'plain', username, password } as Connection['sasl'])
      : undefined,
  };
}

export const followKafka: Follower = async (context) => {
  const { engine, settings, signal } = context;
  const { topic: name } = kafkaAddress(settings.source);
  const topic = new Topic(await connectionOf(settings), name, signal);
  const reading = readers.get(engine) ?? new Map<string, string>();
  readers.set(engine, reading);
  try {
    const identity = `${await topic.connect()}/${name}`;
    const key = `${settings.dataset}/${identity}`;
    if (reading.has(key))
      throw new WakelineError(
        'CONFLICT',
        `The source ${reading.get(key)} reads this topic already. Remove one of the two.`,
      );
    reading.set(key, settings.id);
    await LogStream.run<Place>(context, (stream) =>
      new TopicReader(context, topic, identity, stream).run(),
    ).finally(() => reading.delete(key));
  } finally {
    topic.close();
  }
};

class TopicReader {
  private readonly offsets: Place['offsets'] = {};
  private readonly last: number;
  private partitions: Partition[] = [];

  constructor(
    private readonly context: FollowContext,
    private readonly topic: Topic,
    private readonly identity: string,
    private readonly stream: LogStream<Place>,
  ) {
    this.last = context.settings.to ?? Infinity;
  }

  async run(): Promise<void> {
    await this.resume();
    for (let isOutOfRange = false; ;) {
      await this.survey(isOutOfRange);
      if (this.isDone) return;
      const shift = { ends: Date.now() + SURVEY_MS };
      const leaders = new Set(this.partitions.map(({ leader }) => leader));
      // Each broker is read at its own pace, since an idle one holds back its answers.
      const results = await Promise.allSettled([...leaders].map((leader) => this.readFrom(leader, shift)));
      const errors = results.flatMap((result) =>
        result.status === 'rejected' ? [result.reason as Error] : [],
      );
      const other = errors.find((error) => !(error instanceof OffsetOutOfRange));
      if (other) throw other;
      isOutOfRange = errors.length > 0;
    }
  }

  /** With `to`, a partition that is shorter is read to its end. */
  private get isDone(): boolean {
    return this.last < Infinity && this.lag === 0;
  }

  private get lag(): number {
    const behind = ({ id, end }: Partition): number =>
      Math.max(0, Math.min(end, this.last + 1) - this.offsets[id]);
    return this.partitions.reduce((sum, partition) => sum + behind(partition), 0);
  }

  /** Takes the offsets that any source has reached in this topic, under whichever address. */
  private async resume(): Promise<void> {
    const { stream, identity, offsets } = this;
    if (stream.stored && stream.stored.place.topic !== identity)
      await this.confirmRestart('These brokers are another cluster than before.');
    for (const position of Object.values(positionsOf(this.context))) {
      const { place } = position as Position<Partial<Place>>;
      if (place.topic !== identity) continue;
      for (const [id, offset] of Object.entries(place.offsets ?? {}))
        offsets[Number(id)] = Math.max(offset, offsets[Number(id)] ?? 0);
    }
  }

  private async confirmRestart(cause: string): Promise<void> {
    const question = `${cause} Restart from the topic's first message, and add to the stored events, or stop?`;
    if ((await this.context.ask(question, ['restart', 'stop'])) === 'stop')
      throw new WakelineError('SOURCE', cause);
  }

  private async survey(isOutOfRange: boolean): Promise<void> {
    const { offsets } = this;
    const { from } = this.context.settings;
    this.partitions = await this.topic.partitions();
    const shrunk = this.partitions.find(({ id, end }) => offsets[id] > end);
    if (shrunk && isOutOfRange) {
      const { id, end } = shrunk;
      await this.confirmRestart(
        `Partition ${id} ends at offset ${end}, but was read up to ${offsets[id]}: the topic was recreated or cut.`,
      );
      for (const each of this.partitions) offsets[each.id] = each.start;
    }
    const isFirst = Object.keys(offsets).length === 0;
    const gaps: OffsetGap[] = [];
    for (const { id, start, end } of this.partitions) {
      // A partition that is new since the first run is wanted from its very start.
      offsets[id] ??= isFirst ? Math.min(from ?? start, end) : 0;
      const wanted = Math.min(start, this.last + 1);
      if (offsets[id] >= wanted) continue;
      gaps.push({ partition: id, from: offsets[id], to: wanted - 1 });
      offsets[id] = wanted;
    }
    if (gaps.length > 0 || (shrunk && isOutOfRange))
      await this.push({ records: NO_RECORDS, where: String, gaps });
    this.report();
  }

  private async readFrom(leader: string, shift: { ends: number }): Promise<void> {
    const { offsets, last } = this;
    const own = this.partitions.filter((each) => each.leader === leader);
    try {
      while (Date.now() < shift.ends && !this.isDone) {
        const wanted = own
          .filter(({ id }) => offsets[id] <= last)
          .map(({ id }): [number, number] => [id, offsets[id]]);
        if (wanted.length === 0) return;
        for (const raw of await this.topic.fetch(leader, wanted)) {
          const id = raw.partition;
          const {
            next,
            end,
            offsets: read,
            ...rest
          } = readPartition(raw, offsets[id], [this.context.settings.from ?? 0, last]);
          for (const partition of own) if (partition.id === id) partition.end = end;
          if (next === offsets[id]) continue;
          offsets[id] = next;
          await this.push({ ...rest, where: (index) => `partition ${id}, offset ${read[index]}` });
        }
        if (this.lag === 0) await this.stream.caughtUp();
        this.report();
      }
    } catch (error) {
      shift.ends = 0;
      throw error;
    }
  }

  private push(piece: Omit<Piece<Place>, 'place'>): Promise<void> {
    return this.stream.push({ ...piece, place: { topic: this.identity, offsets: { ...this.offsets } } });
  }

  private report(): void {
    this.stream.report(this.lag, 'records');
  }
}

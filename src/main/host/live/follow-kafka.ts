import { readFile } from 'node:fs/promises';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { OffsetGap } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { markOf, readPartition, type Mark } from '../../sources/kafka/fetched';
import { OffsetOutOfRange, Topic, type Connection, type Partition } from '../../sources/kafka/topic';
import { release } from '../../engine/store/release';
import { NO_RECORDS } from '../../sources/stream/records';
import { kafkaAddress } from './address';
import type { FollowContext, Follower, SourceSettings } from './follower';
import { LogStream, positionsOf, type Piece, type Position } from './log-stream';

/** How often to look for new partitions and leaders. */
const SURVEY_MS = 5000;

interface Place {
  /** The cluster's id and the topic, which are the same by whichever broker they are reached. */
  topic: string;
  /** The topic's own, if the brokers give it. */
  id?: string;
  /** The next to read, by partition. */
  offsets: Record<number, number>;
  /** The last message read in each partition. A topic that has another one there was recreated. */
  marks: Record<number, Mark>;
  /** How often the user has chosen to start over, which voids the offsets from before. */
  restarts: number;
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
  private place: Place;
  private readonly last: number;
  private partitions: Partition[] = [];

  constructor(
    private readonly context: FollowContext,
    private readonly topic: Topic,
    identity: string,
    private readonly stream: LogStream<Place>,
  ) {
    this.place = { topic: identity, offsets: {}, marks: {}, restarts: 0 };
    this.last = context.settings.to ?? Infinity;
  }

  async run(): Promise<void> {
    await this.resume();
    for (let isFirst = true, isOutOfRange = false; ; isFirst = false) {
      this.partitions = await this.topic.partitions();
      const id = await this.topic.id();
      const sign =
        this.signOfAnother(id, isOutOfRange) ?? ((isFirst || isOutOfRange) && (await this.changedMark()));
      if (sign) await this.startOver(sign, id);
      this.place.id ??= id;
      await this.survey();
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
      Math.max(0, Math.min(end, this.last + 1) - this.place.offsets[id]);
    return this.partitions.reduce((sum, partition) => sum + behind(partition), 0);
  }

  /** Takes the furthest place that any source has reached in this topic, under whichever address. */
  private async resume(): Promise<void> {
    const { stored } = this.stream;
    const { topic } = this.place;
    if (stored && stored.place.topic !== topic)
      await this.confirmRestart('These brokers are another cluster than before.');
    const reach = ({ offsets }: Place): number => Object.values(offsets).reduce((sum, each) => sum + each, 0);
    const furthest = (Object.values(positionsOf(this.context)) as Position<Place>[])
      .flatMap(({ place }) => (place?.topic === topic ? [place] : []))
      .sort((a, b) => b.restarts - a.restarts || reach(b) - reach(a))
      .at(0);
    this.place = structuredClone(furthest ?? this.place);
  }

  /** Why the topic is not the one that was read, if it is not. A new leader may lag, so being shorter is not enough. */
  private signOfAnother(topicId: string | undefined, isOutOfRange: boolean): string | undefined {
    const { place, partitions } = this;
    if (topicId && place.id && topicId !== place.id) return 'The topic has another id than before';
    const lost = Object.keys(place.offsets).find((read) => !partitions.some(({ id }) => id === Number(read)));
    // Brokers that give the same id may still be slow to learn of a new partition.
    if (lost && !(topicId && place.id)) return `Partition ${lost} is gone`;
    const shrunk = isOutOfRange ? partitions.find(({ id, end }) => place.offsets[id] > end) : undefined;
    return (
      shrunk &&
      `Partition ${shrunk.id} ends at offset ${shrunk.end}, but was read up to ${place.offsets[shrunk.id]}`
    );
  }

  /** A marked message that has expired, or was compacted away, shows nothing. */
  private async changedMark(): Promise<string | undefined> {
    for (const { id, leader, start, end } of this.partitions) {
      const [offset, checksum] = this.place.marks[id] ?? [-1];
      if (offset < start || offset >= end) continue;
      const [raw] = await this.topic.fetch(leader, [[id, offset]]);
      const found = [...readPartition(raw, offset, [offset, offset])].find(
        ({ offsets }) => offsets.length > 0,
      );
      if (found && markOf(found, 0)[1] !== checksum)
        return `Partition ${id} has another message at offset ${offset} than was read there`;
    }
    return undefined;
  }

  private async confirmRestart(cause: string): Promise<void> {
    const question = `${cause} Restart from the topic's first message, and add to the stored events, or stop?`;
    if ((await this.context.ask(question, ['restart', 'stop'])) === 'stop')
      throw new WakelineError('SOURCE', cause);
  }

  private async startOver(sign: string, topicId: string | undefined): Promise<void> {
    await this.confirmRestart(`${sign}: the topic was recreated or cut.`);
    const { topic, restarts } = this.place;
    const offsets = Object.fromEntries(this.partitions.map(({ id, start }) => [id, start]));
    this.place = { topic, id: topicId, offsets, marks: {}, restarts: restarts + 1 };
    await this.push({ records: NO_RECORDS, where: String });
  }

  /** Takes in new partitions, and passes offsets that have expired. */
  private async survey(): Promise<void> {
    const { from } = this.context.settings;
    const { offsets } = this.place;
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
    if (gaps.length > 0) await this.push({ records: NO_RECORDS, where: String, gaps });
    this.report();
  }

  private async readFrom(leader: string, shift: { ends: number }): Promise<void> {
    const { last } = this;
    const { offsets, marks } = this.place;
    const own = this.partitions.filter((each) => each.leader === leader);
    try {
      while (Date.now() < shift.ends && !this.isDone) {
        const wanted = own
          .filter(({ id }) => offsets[id] <= last)
          .map(({ id }): [number, number] => [id, offsets[id]]);
        if (wanted.length === 0) return;
        const reply = await this.topic.fetch(leader, wanted);
        for (const raw of reply) {
          const id = raw.partition;
          for (const partition of own) if (partition.id === id) partition.end = raw.end;
          for (const fetched of readPartition(raw, offsets[id], [this.context.settings.from ?? 0, last])) {
            const { next, offsets: read, ...rest } = fetched;
            offsets[id] = next;
            if (read.length > 0) marks[id] = markOf(fetched, read.length - 1);
            await this.push({ ...rest, where: (index) => `partition ${id}, offset ${read[index]}` });
          }
        }
        for (const { batches } of reply) release(batches);
        if (this.lag === 0) await this.stream.caughtUp();
        this.report();
      }
    } catch (error) {
      shift.ends = 0;
      throw error;
    }
  }

  private push(piece: Omit<Piece<Place>, 'place'>): Promise<void> {
    const { offsets, marks } = this.place;
    return this.stream.push({
      ...piece,
      place: { ...this.place, offsets: { ...offsets }, marks: { ...marks } },
    });
  }

  private report(): void {
    this.stream.report(this.lag, 'records');
  }
}

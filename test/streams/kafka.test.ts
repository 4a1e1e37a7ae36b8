import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { unsnappy } from '../../src/main/sources/kafka/codecs';
import { readPartition } from '../../src/main/sources/kafka/fetched';
import { startBroker, type Broker } from '../support/kafka';
import { startGateway } from './kafka-gateway';
import { CSV_HEADER, csvOf, eventOf, jsonOf, liveStore, numbers } from './steps';

const live = liveStore();
const { expectEvents, expectStatus } = live;
let broker: Broker;
let topics = 0;
let topic: string;
beforeAll(async () => void (broker = await startBroker()));
beforeEach(() => void (topic = `topic-${++topics}`));
afterAll(() => broker.stop());

const follow = (options = {}) => live.follow(`kafka://${broker.address}/${topic}`, options);
const produce = (from: number, before: number, partition = 0, ...options: string[]) =>
  broker.produce(topic, numbers(from, before).map(jsonOf), '-p', String(partition), ...options);

test('reads every partition of several brokers in every codec, and resumes', async () => {
  const cluster = await startBroker(3);
  try {
    const { id } = await live.follow(`kafka://${cluster.address}/orders`);
    await expectStatus({ phase: 'live', lag: 0, tally: null });
    for (const [at, codec] of ['gzip', 'snappy', 'lz4', 'zstd'].entries())
      await cluster.produce(
        'orders',
        numbers(at * 1500, at * 1500 + 1500).map(jsonOf),
        '-p',
        String(at),
        '-z',
        codec,
      );
    await expectEvents(numbers(0, 6000));
    await live.store.call('removeSource', { id });
    await cluster.produce('orders', numbers(6000, 6010).map(jsonOf));
    await live.follow(`kafka://${cluster.address}/orders`);
    await expectEvents(numbers(0, 6010));
  } finally {
    await cluster.stop();
  }
});

test('unreadable messages and tombstones are counted once, and only the latest are kept', async () => {
  const junk = ['{"case":"cut', 'not json', '7', '{"case":"a"}', Buffer.from([0, 0, 0, 0, 1, 0xff])];
  await broker.produce(topic, junk, '-p', '0');
  await broker.produce(topic, ['gone:'], '-p', '0', '-K', ':', '-Z');
  await broker.produce(topic, [JSON.stringify(eventOf(0), null, 2), `${jsonOf(1)}\n${jsonOf(2)}`], '-p', '0');
  await follow();
  await expectEvents([0, 1, 2]);
  const { tally } = await expectStatus({ tally: { events: 3, setAside: 5, tombstones: 1 } });
  expect(tally?.latestSetAside[3]).toEqual({
    where: 'partition 0, offset 3',
    reason: 'the activity (activity) is empty.',
    text: '{"case":"a"}',
  });

  await live.restart(() =>
    broker.produce(topic, [...numbers(0, 100).map((n) => `junk ${n}`), jsonOf(3)], '-p', '2'),
  );
  await expectEvents([0, 1, 2, 3]);
  const later = (await live.status()).tally!;
  expect(later).toMatchObject({ events: 4, setAside: 105, tombstones: 1 });
  expect(later.latestSetAside.map(({ text }) => text)).toEqual(numbers(80, 100).map((n) => `junk ${n}`));
});

test('CSV messages wait for their columns, from an option or a header message', async () => {
  await broker.produce(topic, numbers(0, 3).map(csvOf), '-p', '0');
  await follow();
  await expectStatus({ lastError: { message: expect.stringContaining('--columns') }, tally: null });
  await follow({ columns: CSV_HEADER });
  await expectEvents([0, 1, 2]);

  await broker.produce(`${topic}-headed`, [CSV_HEADER, csvOf(3), `${CSV_HEADER}\n${csvOf(4)}`], '-p', '1');
  await live.follow(`kafka://${broker.address}/${topic}-headed`);
  await expectEvents(numbers(0, 5));
});

test('takes the mapping options, and offsets to begin and end at', async () => {
  const message = (n: number) =>
    JSON.stringify({ order: { id: 7 }, what: 'Pay', stage: 'done', at: 1_700_000_000 + n, n });
  await broker.produce(topic, numbers(0, 9).map(message), '-p', '1');
  await follow({ case: 'order.id', activity: ['what', 'stage'], time: 'at', from: 2, to: 4 });
  await expectStatus({ state: 'finished' });
  await expectEvents([2, 3, 4]);
  expect((await live.events())[0]).toMatchObject({
    case: '7',
    type: 'Pay+done',
    time: '2023-11-14T22:13:22.000Z',
  });
});

test('expired offsets are a gap, which is remembered', async () => {
  await produce(0, 3);
  await follow();
  await expectEvents([0, 1, 2]);
  const large = (n: number) => JSON.stringify({ ...eventOf(n), padding: 'x'.repeat(100_000) });
  await live.restart(() => broker.produce(topic, numbers(3, 80).map(large), '-p', '0'));
  const { tally } = await expectStatus({
    phase: 'live',
    lag: 0,
    tally: { gaps: [{ partition: 0, from: 3 }] },
  });
  const { to } = tally!.gaps[0];
  await expectEvents([0, 1, 2, ...numbers(to + 1, 80)]);
  await live.store.restart();
  expect((await live.status()).tally).toMatchObject({ missed: to - 2, gaps: tally!.gaps });
});

/** The test broker can neither grow nor recreate a topic, so the stored position is changed instead. */
async function changePlace(change: (place: { topic: string; offsets: Record<number, number> }) => unknown) {
  const { id } = await live.store.call('pauseSource', { id: (await live.status()).id });
  const { record } = live.store.host.engine.dataset('live').version;
  change((record.positions![id] as { place: never }).place);
  return () => live.store.call('resumeSource', { id });
}

test('a new partition is read from its start', async () => {
  await produce(0, 3);
  await follow();
  await expectEvents([0, 1, 2]);
  const resume = await changePlace(({ offsets }) => delete offsets[3]);
  await produce(3, 6, 3);
  await resume();
  await expectEvents(numbers(0, 6));
});

test.each([
  ['recreated or cut', (place: { offsets: Record<number, number> }) => (place.offsets[0] = 50)],
  ['another cluster', (place: { topic: string }) => (place.topic = `other/${topic}`)],
])('a topic that is %s is a question', async (cause, change) => {
  await produce(0, 2);
  const { id } = await follow();
  await expectEvents([0, 1]);
  await (
    await changePlace(change)
  )();
  await expectStatus({ question: { text: expect.stringContaining(cause) } });
  await live.store.call('answerSource', { id, choice: 'restart' });
  await expectEvents([0, 0, 1, 1]);
});

test('through TLS and SASL, the same topic goes on from the same offsets', async () => {
  const gateway = await startGateway(broker.address, live.store.folder, 'reader', 'p@ss:w/rd');
  const source = (login: string) => `kafkas://${login}${gateway.address}/${topic}`;
  try {
    await produce(0, 3);
    const plain = await follow();
    await expectEvents([0, 1, 2]);
    await live.follow(source('reader:p%40ss:w%2Frd@'));
    await expectStatus({ state: 'retrying', lastError: { message: expect.stringMatching(/self.signed/) } });
    await live.follow(source('reader:hunter2@'), { tlsCa: gateway.ca });
    const refused = await expectStatus({
      state: 'failed',
      lastError: { message: expect.stringContaining('… is wrong') },
    });
    expect(JSON.stringify(refused)).not.toMatch(/hunter2|reader/);

    const { id } = await live.follow(source(''), {
      tlsCa: gateway.ca,
      user: 'reader',
      password: 'p@ss:w/rd',
    });
    await expectStatus({
      state: 'failed',
      lastError: { message: expect.stringContaining(`${plain.id} reads this topic already`) },
    });
    await live.store.call('removeSource', { id: plain.id });
    await produce(3, 5);
    await live.store.call('resumeSource', { id });
    await expectEvents(numbers(0, 5));
  } finally {
    gateway.close();
  }
});

test('messages of aborted transactions, and their markers, are no events', () => {
  const message = (offset: number, producerId: string, value: string, isControlRecord = false) => ({
    offset: String(offset),
    value: Buffer.from(value),
    isControlRecord,
    batchContext: { producerId, inTransaction: true, firstOffset: String(offset), lastOffsetDelta: 0 },
  });
  const messages = [
    message(4, '1', 'old'),
    message(5, '1', 'aborted'),
    message(6, '2', 'a'),
    message(7, '1', 'marker', true),
    message(8, '1', 'b'),
    message(9, '1', 'marker', true),
  ];
  const raw = {
    partition: 0,
    highWatermark: '12',
    lastStableOffset: '10',
    abortedTransactions: [{ producerId: '1', firstOffset: '2' }],
    messages,
  };
  expect(readPartition(raw, 5, [0, Infinity])).toMatchObject({
    offsets: [6, 8],
    next: 10,
    end: 10,
    tombstones: 0,
  });
});

test("Snappy is read in the frames of Java's producers too", () => {
  const block = (literal: string) =>
    Buffer.from([
      0,
      0,
      0,
      literal.length + 2,
      literal.length,
      (literal.length - 1) << 2,
      ...Buffer.from(literal),
    ]);
  const framed = Buffer.concat([
    Buffer.from('\x82SNAPPY\0\0\0\0\x01\0\0\0\x01', 'latin1'),
    block('wake'),
    block('line!'),
  ]);
  expect(Buffer.from(unsnappy(framed)).toString()).toBe('wakeline!');
});

import { createHook } from 'node:async_hooks';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import crc32c from 'kafkajs/src/protocol/recordBatch/crc32C';
import { unpack } from '../../src/main/sources/kafka/codecs';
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
async function changePlace(change: (place: never) => unknown) {
  const { id } = await live.store.call('pauseSource', { id: (await live.status()).id });
  const { record } = live.store.host.engine.dataset('live').version;
  change((record.positions![id] as { place: never }).place);
  return () => live.store.call('resumeSource', { id });
}

test('a new partition is read from its start', async () => {
  await produce(0, 3);
  await follow();
  await expectEvents([0, 1, 2]);
  const resume = await changePlace(({ offsets }: { offsets: Record<number, number> }) => delete offsets[3]);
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

test('a recreated topic is noticed when it has grown past the stored offsets, and only once', async () => {
  await produce(0, 2);
  await broker.produce(topic, numbers(0, 9).map(String), '-p', '1');
  await follow();
  await expectStatus({ tally: { events: 2, setAside: 9 } });
  topic += '-anew';
  await changePlace((place: { topic: string }) => (place.topic += '-anew'));
  await produce(2, 7);
  // The first source now stands for one that read the old topic under another address.
  const second = await follow();
  await expectStatus({ question: { text: expect.stringContaining('another message at offset 1') } });
  await live.store.call('answerSource', { id: second.id, choice: 'restart' });
  await expectEvents(numbers(0, 7));
  await live.store.call('pauseSource', { id: second.id });
  await produce(7, 8, 1);
  await live.store.call('resumeSource', { id: second.id });
  await expectEvents(numbers(0, 8));
});

test('an idle source sets no timer that sets itself again', async () => {
  await follow();
  await expectStatus({ phase: 'live' });
  let checks = 0;
  const hook = createHook({
    init(_id, type) {
      if (type === 'Timeout' && new Error().stack!.includes('scheduleCheckPendingRequests')) checks++;
    },
  }).enable();
  await produce(0, 1);
  await expectEvents([0]);
  hook.disable();
  expect(checks).toBe(0);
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

const [IN_TRANSACTION, MARKER] = [0x10, 0x30];

/** A record batch of short values, with no keys. It spans at least `span` offsets. */
function batchOf(offset: number, values: string[], { flags = 0, producer = 0, span = values.length } = {}) {
  const records = values.map((value, at) =>
    Buffer.from([2 * (value.length + 6), 0, 0, 2 * at, 1, 2 * value.length, ...Buffer.from(value), 0]),
  );
  const batch = Buffer.concat([Buffer.alloc(61), ...records]);
  batch.writeBigInt64BE(BigInt(offset));
  batch.writeInt32BE(batch.length - 12, 8);
  [batch[16], batch[22]] = [2, flags];
  batch.writeInt32BE(span - 1, 23);
  batch.writeBigInt64BE(BigInt(producer), 43);
  batch.writeInt32BE(values.length, 57);
  batch.writeUInt32BE(crc32c(batch.subarray(21)), 17);
  return batch;
}

test('messages of aborted transactions, their markers, and a batch that is cut short are no events', () => {
  const batches = Buffer.concat([
    batchOf(4, ['old', 'aborted'], { flags: IN_TRANSACTION, producer: 1 }),
    batchOf(6, ['a'], { flags: IN_TRANSACTION, producer: 2 }),
    batchOf(7, ['marker'], { flags: MARKER, producer: 1 }),
    batchOf(8, ['bc'], { flags: IN_TRANSACTION, producer: 1 }),
    batchOf(9, ['marker'], { flags: MARKER, producer: 1 }),
    batchOf(10, ['cut']).subarray(0, -1),
  ]);
  const aborted = [{ producer: 1n, firstOffset: 2 }];
  expect([...readPartition({ batches, aborted }, 5, [0, Infinity])]).toEqual([
    {
      records: { bytes: Buffer.from('abc'), ends: Uint32Array.of(1, 3) },
      offsets: [6, 8],
      next: 10,
      tombstones: 0,
    },
  ]);
});

test('a batch that compaction has emptied is passed', () => {
  const raw = { batches: batchOf(5, [], { span: 4 }), aborted: [] };
  expect([...readPartition(raw, 5, [0, Infinity])]).toMatchObject([{ offsets: [], next: 9 }]);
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
  expect(unpack(2, framed).toString()).toBe('wakeline!');
});

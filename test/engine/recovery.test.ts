import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Level } from 'level';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openHost } from '../../src/main/host/host';
import { address, blockHash, header, log, times } from '../support/records';
import { inlineRunner, TestStore } from '../support/store';

const dataset = 'chain';
let store: TestStore;
let beforeTask: (task: string) => unknown;

const whole = (block: number) => ({
  block: header(block),
  logs: times(4, (n) => log(block, n, { address: address(block % 7) })),
});
const filesOf = (type: string) => {
  const folder = join(store.directory, 'data');
  return readdirSync(folder)
    .filter((name) => name.endsWith(type))
    .map((name) => join(folder, name));
};
const answers = async () => [
  await store.call('resolve', { text: blockHash(77) }),
  await store.call('events', { dataset, query: `address:${address(3)}` }),
  await store.call('days', { dataset }),
  await store.call('dfg', { dataset }),
];
const isIndexing = async () => (await store.call('datasets', {})).datasets[0].indexing;
const flipEveryPage = (bytes: Uint8Array) => bytes.map((byte, at) => (at % 5 === 0 ? byte ^ 1 : byte));

async function editCatalog(prefix: string, edit: (value: Buffer) => Uint8Array | string) {
  const db = new Level<string, Buffer>(join(store.directory, 'catalog'), { valueEncoding: 'buffer' });
  for (const [key, value] of await db.iterator().all())
    if (key.startsWith(prefix)) await db.put(key, Buffer.from(edit(value)));
  await db.close();
}

beforeEach(async () => {
  beforeTask = () => {};
  store = await TestStore.open(
    { pageRows: 16, segmentRows: 200, tailBatchBytes: 0 },
    async (call, transfer) => {
      await beforeTask(call.task);
      return inlineRunner(call, transfer);
    },
  );
  await store.import(dataset, times(200, whole));
  await store.finishIndexing(dataset);
});
afterEach(() => store.remove());

test.each([
  [
    'bloom rows with flipped bits',
    () => filesOf('bloom').forEach((path) => writeFileSync(path, flipEveryPage(readFileSync(path)))),
  ],
  ['a key run that is cut short', () => filesOf('keys').forEach((path) => truncateSync(path, 100))],
  ['missing index files', () => [...filesOf('keys'), ...filesOf('bloom')].forEach((path) => rmSync(path))],
  ['damaged counters', () => editCatalog('counters/', flipEveryPage)],
])('%s change no answer, and are rebuilt', async (_, damage) => {
  const expected = await answers();
  await store.restart(damage);
  expect(await answers()).toEqual(expected);
  expect(await isIndexing()).toBe(true);
  await store.finishIndexing(dataset);
  await store.restart();
  expect(await answers()).toEqual(expected);
  expect(await isIndexing()).toBe(false);
});

test('a damaged segment is an error that names it, and the others stay readable', async () => {
  const { id, first, last } = store.host.engine.dataset(dataset).version.segments[0].entry;
  await store.restart(() =>
    filesOf(`${id}.segment`).forEach((path) => writeFileSync(path, flipEveryPage(readFileSync(path)))),
  );
  await expect(store.call('events', { dataset, oldestFirst: true })).rejects.toMatchObject({
    code: 'DAMAGED',
    message: expect.stringContaining(`Segment ${id} (blocks ${first} to ${last})`),
  });
  expect((await store.call('events', { dataset, limit: 5 })).events).toHaveLength(5);
});

test('what a crash left behind is swept at start', async () => {
  const live = filesOf('');
  const leftovers = [
    join(store.directory, 'data', 'orphan.segment'),
    join(store.directory, 'scratch', 'spill.arrows'),
  ];
  await store.restart(() => leftovers.forEach((path) => writeFileSync(path, 'half')));
  expect(leftovers.filter(existsSync)).toEqual([]);
  expect(filesOf('')).toEqual(live);
});

test.each<[string, () => unknown]>([
  [
    'has lost its catalog and the copy',
    () => ['catalog', 'catalog.copy'].map((name) => rmSync(join(store.directory, name), { recursive: true })),
  ],
  ['has a newer format', () => editCatalog('format', () => '99')],
])('a store that %s is refused, and keeps its files', async (_, change) => {
  const files = filesOf('');
  await store.service.close();
  await change();
  await expect(openHost(store.directory)).rejects.toMatchObject({ code: 'STORE_UNUSABLE' });
  expect(filesOf('')).toEqual(files);
});

test('a reader keeps its files while the dataset is deleted, and they go when it ends', async () => {
  const files = filesOf('');
  await store.host.engine.dataset(dataset).read(async ({ segments }) => {
    await store.call('delete', { dataset });
    await store.import('other', [whole(1)]);
    expect(segments.flatMap((segment) => [...segment.open().keys[0].all()])).toEqual(times(200, Number));
  });
  await vi.waitFor(() => expect(files.filter(existsSync)).toEqual([]));
  await store.restart();
  expect((await store.call('datasets', {})).datasets.map(({ name }) => name)).toEqual(['other']);
});

test.each(['buildIndex', 'count', 'rewrite'])(
  'an import does not wait for %s, and is not undone by it',
  async (slowTask) => {
    await store.import(dataset, [log(10, 8), log(300, 0)]);
    let isHeld = true;
    beforeTask = async (task) => {
      if (task !== slowTask || !isHeld) return;
      isHeld = false;
      await store.import(
        dataset,
        times(200, (block) => log(block, 9)),
      );
    };
    await store.call('compact', { dataset });
    expect(isHeld).toBe(false);
    await store.restart();
    expect(await store.call('stats', { dataset })).toMatchObject({ events: 1002, blocks: 201 });
  },
);

test('a cursor survives compaction', async () => {
  await store.import(dataset, [log(195, 8)]);
  const { next } = await store.call('events', { dataset, limit: 18 });
  const { events } = await store.call('events', { dataset, cursor: next });
  await store.call('compact', { dataset });
  expect((await store.call('events', { dataset, cursor: next })).events).toEqual(events);
  await expect(store.call('events', { dataset, cursor: next, oldestFirst: true })).rejects.toThrow(
    'other order',
  );
});

import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { trim } from '../../src/main/engine/retention';
import { blockHash, header, log, times } from '../support/records';
import { TestStore } from '../support/store';
import { ticketsCsv } from '../support/tickets';
import { toBatch } from './model/chain';

const dataset = 'chain';
let store: TestStore;

function follow(blocks: number[], following: object = {}, branch = 0) {
  const deliveries = blocks.map((block) => {
    const hash = blockHash(block + branch);
    const parentHash = blockHash(block - 1 + (block > blocks[0] ? branch : 0));
    return {
      block,
      header: header(block, { hash, parentHash }),
      logs: [log(block, 0, { blockHash: hash })],
      isWhole: true,
    };
  });
  const { engine } = store.host;
  return engine.append(engine.datasetFor(dataset, 'evm'), toBatch(deliveries), {
    claims: [],
    facts: [],
    inputLabels: [''],
    following,
  });
}
const summary = async () => (await store.call('datasets', {})).datasets[0];
const bytesOnDisk = () =>
  readdirSync(store.directory, { recursive: true }).reduce(
    (sum, name) => sum + statSync(join(store.directory, String(name))).size,
    0,
  );

beforeEach(async () => {
  store = await TestStore.open({ segmentRows: 1000 });
  await follow(times(10, Number));
});
afterEach(async () => {
  vi.restoreAllMocks();
  await store.remove();
});

test('a fork is listed, and a cursor into its blocks is refused while others go on', async () => {
  const cursorAt = async (limit: number) =>
    (await store.call('events', { dataset, limit, oldestFirst: true })).next;
  const [below, inside] = [await cursorAt(5), await cursorAt(8)];
  await follow([6, 7, 8, 9], { forkFrom: 6 }, 100);
  expect((await summary()).forks).toMatchObject([
    { from: 6, to: 9, droppedHash: blockHash(9), droppedEvents: 4 },
  ]);
  await expect(store.call('events', { dataset, cursor: inside, oldestFirst: true })).rejects.toMatchObject({
    code: 'BAD_CURSOR',
    message: expect.stringContaining('block 7, which a fork has dropped'),
  });
  expect((await store.call('events', { dataset, cursor: below, oldestFirst: true })).events).toHaveLength(5);
});

test('a fork below the finalized block, or whose branch does not link, changes nothing', async () => {
  await follow([10], { finalized: { number: 6, hash: blockHash(6) } });
  await follow([11], { finalized: { number: 2, hash: blockHash(2) } });
  const before = await summary();
  await expect(follow([6], { forkFrom: 6 }, 100)).rejects.toMatchObject({ code: 'FORK' });
  await expect(follow([7, 9], { forkFrom: 8 }, 100)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await summary()).toEqual(before);
});

test('a policy goes on trimming, and what it dropped is a gap', async () => {
  const { next } = await store.call('events', { dataset, limit: 1, oldestFirst: true });
  const retention = { newestBlocks: 4 };
  expect(await store.call('retain', { dataset, retention, dryRun: true })).toMatchObject({
    droppedEvents: 6,
    dataset: { events: 10, retention: null },
  });
  await store.call('retain', { dataset, retention });
  await store.restart();
  await follow([10, 11]);
  await store.finishIndexing(dataset);
  expect(await summary()).toMatchObject({
    firstBlock: 8,
    lastBlock: 11,
    retention,
    firstTime: new Date(header(8).timestamp * 1000).toISOString(),
  });
  expect((await store.call('count', { dataset, query: 'block:5..9' })).gaps).toEqual([[5, 7]]);
  await expect(store.call('events', { dataset, cursor: next, oldestFirst: true })).rejects.toThrow(
    'retention has dropped',
  );
});

test('a log is kept by age alone, and retention and deletion give the space back', async () => {
  const empty = bytesOnDisk();
  await store.call('import', { dataset: 'log', paths: [store.textFile(ticketsCsv(20_000))] });
  await store.finishIndexing('log');
  const full = bytesOnDisk() - empty;
  await expect(store.call('retain', { dataset: 'log', retention: { fromBlock: 1 } })).rejects.toThrow(
    'Keep it by age',
  );

  vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2024, 0, 1) + 20_000 * 60_000);
  expect(
    await store.call('retain', { dataset: 'log', retention: { maxAgeSeconds: 2500 * 60 } }),
  ).toMatchObject({ droppedEvents: 17_500 });
  expect(bytesOnDisk() - empty).toBeLessThan(full / 4);
  await store.call('delete', { dataset: 'log' });
  expect(bytesOnDisk() - empty).toBeLessThan(full / 50);
});

test('an import replaces the right event in a segment that retention has partly hidden', async () => {
  const paths = (csv: string) => [store.textFile(csv)];
  const ids = async () => (await store.call('events', { dataset: 'log' })).events.map((event) => event.case);
  await store.call('import', { dataset: 'log', paths: paths(ticketsCsv(100, { caseLength: 1 })) });
  vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2024, 0, 1) + 100 * 60_000);
  await trim(store.host.engine.dataset('log'), { retention: { maxAgeSeconds: 90 * 60 } });
  const before = await ids();
  await store.call('import', {
    dataset: 'log',
    paths: paths(ticketsCsv(1, { caseLength: 1, from: 50 })),
    onOverlap: 'replace',
  });
  expect(before).toHaveLength(90);
  expect(await ids()).toEqual(before);
});

test('a damaged segment at the edge of retention does not keep the store from opening', async () => {
  await store.call('compact', { dataset });
  const now = vi.spyOn(Date, 'now').mockReturnValue(header(9).timestamp * 1000);
  await store.call('retain', { dataset, retention: { maxAgeSeconds: 10 * 3600 } });
  now.mockReturnValue(header(15).timestamp * 1000);
  const { id } = store.host.engine.dataset(dataset).version.segments[0].entry;
  await store.restart(() => truncateSync(join(store.directory, 'data', `${id}.segment`), 10));
  expect(await store.call('delete', { dataset: (await summary()).name })).toEqual({ deleted: dataset });
});

// What a query costs, counted in reads of the store's files. The cache is empty after each restart.
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { bloomWindows, ROWS_PER_TERM, termOf } from '../../src/main/engine/index/bloom-window';
import { fingerprint } from '../../src/main/engine/store/fingerprint';
import { Storage } from '../../src/main/engine/store/storage';
import { address, header, log, times, transactionHash, word } from '../support/records';
import { TestStore } from '../support/store';

const dataset = 'chain';
const BLOCKS = 2000;
const LOGS_PER_BLOCK = 20;
const RARE = address(0xdead);
let store: TestStore;
let reads: { type: string; id: string; length: number }[];

const readsOf = (type: string) => reads.filter((read) => read.type === type);
const version = () => store.host.engine.dataset(dataset).version;
/** Opening a file reads the length of its footer, then the footer. */
const FOOTER_READS = 2;

beforeAll(async () => {
  store = await TestStore.open({ pageRows: 32, segmentRows: 2000, windowPages: 500, tailBatchBytes: 0 });
  const logsOf = (block: number) =>
    times(LOGS_PER_BLOCK, (index) =>
      log(block, index, {
        address: block === 700 && index === 3 ? RARE : address(index % 4),
        topics: [word(7), word(block * LOGS_PER_BLOCK + index)],
      }),
    );
  await store.import(
    dataset,
    times(BLOCKS, (block) => ({ block: header(block), logs: logsOf(block) })),
  );
  await store.finishIndexing(dataset);
});
afterAll(() => store.remove());

beforeEach(async () => {
  reads = [];
  // oxlint-disable-next-line typescript/unbound-method -- it is applied to the spied instance
  const { source } = Storage.prototype;
  const spy = vi.spyOn(Storage.prototype, 'source').mockImplementation(function (
    this: Storage,
    type,
    id,
    ...rest
  ) {
    const real = source.call(this, type, id, ...rest);
    return {
      ...real,
      read: (offset, length) => (reads.push({ type, id, length }), real.read(offset, length)),
    };
  });
  await store.restart();
  return () => spy.mockRestore();
});

test("a filter fetches only its terms' bloom rows, and opens only the segment with the hit", async () => {
  const windows = version().bloom.files;
  expect(windows.length).toBeGreaterThan(2);
  expect(version().segments.length).toBeGreaterThan(15);

  expect((await store.call('count', { dataset, query: `address:${RARE}` })).count).toBe(1);
  for (const { file } of windows) {
    const rows = reads.filter(({ id }) => id === file.entry.id).slice(FOOTER_READS);
    const pages = file.entry.segments.reduce((sum, { places }) => sum + places, 0);
    expect(rows.length).toBeLessThanOrEqual(ROWS_PER_TERM);
    for (const { length } of rows) expect(length).toBe(Math.ceil(pages / 8) + 4);
  }
  expect(readsOf('bloom').length).toBeGreaterThanOrEqual(windows.length * FOOTER_READS + ROWS_PER_TERM);
  expect(new Set(readsOf('segment').map(({ id }) => id)).size).toBeLessThanOrEqual(3);

  reads = [];
  await store.call('count', { dataset, query: `address:${RARE}` });
  expect(reads).toEqual([]);
});

test('fewer than 0.1% of pages match a term falsely', () => {
  const terms = times(2000, (n) => termOf(0, fingerprint(Buffer.from(address(1e6 + n).slice(2), 'hex'))));
  const { file } = version().bloom.files[0];
  const pages = file.entry.segments.reduce((sum, { places }) => sum + places, 0);
  const bits = terms.flatMap((term) => [...file.ask(bloomWindows, (window) => window.pagesWith([term]))!]);
  const matches = bits.reduce((sum, byte) => sum + byte.toString(2).replaceAll('0', '').length, 0);
  expect(matches / (terms.length * pages)).toBeLessThan(0.001);
});

test('a bloom row that is not stored reads as empty, with no read at all', async () => {
  await store.import('tiny', [log(1, 0)]);
  await store.finishIndexing('tiny');
  await store.restart();
  reads = [];
  expect((await store.call('count', { dataset: 'tiny', query: `address:${RARE}` })).count).toBe(0);
  expect(reads.map(({ type }) => type)).toEqual(['bloom', 'bloom']);
  expect((await store.call('count', { dataset: 'tiny', query: `address:${address(1)}` })).count).toBe(1);
});

test('a newest-first page stops early', async () => {
  const { events } = await store.call('events', { dataset, query: `address:${address(1)}`, limit: 10 });
  expect(events.map(({ blockNumber }) => blockNumber)).toEqual([
    ...times(5, () => 1999),
    ...times(5, () => 1998),
  ]);
  const { entry } = version().segments.at(-1)!;
  expect(new Set(readsOf('segment').map(({ id }) => id))).toEqual(new Set([entry.id]));
  expect(readsOf('segment').reduce((sum, { length }) => sum + length, 0)).toBeLessThan(entry.bytes / 4);
  expect(new Set(readsOf('bloom').map(({ id }) => id)).size).toBe(1);
});

test('a hash is found in the key index and checked in one segment', async () => {
  const { matches } = await store.call('resolve', { dataset, text: transactionHash(1234, 5) });
  expect(matches).toMatchObject([{ blockNumber: 1234, transactionIndex: 5 }]);
  expect(new Set(readsOf('segment').map(({ id }) => id)).size).toBe(1);
  expect(readsOf('keys').length).toBeLessThanOrEqual(FOOTER_READS + 4);
});

test('unfiltered charts come from the counters, with no file read', async () => {
  const { days } = await store.call('days', { dataset });
  expect(days.reduce((sum, { events }) => sum + events, 0)).toBe(BLOCKS * LOGS_PER_BLOCK);
  expect((await store.call('dfg', { dataset })).edges).toMatchObject([
    { count: (BLOCKS * LOGS_PER_BLOCK) / 2 },
  ]);
  expect(reads).toEqual([]);
});

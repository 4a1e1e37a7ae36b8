import { afterAll, beforeAll, expect, test } from 'vitest';
import { wordPrints } from '../../src/main/engine/index/words';
import { TestStore } from '../support/store';
import { ticketsCsv } from '../support/tickets';

const dataset = 'tickets';
let store: TestStore;

beforeAll(async () => {
  store = await TestStore.open({ segmentRows: 2000, tailBatchBytes: 0, runKeys: 500 });
  await store.call('import', { dataset, paths: [store.textFile(ticketsCsv(20_000, { rare: 7003 }))] });
  await store.finishIndexing(dataset);
});
afterAll(() => store.remove());

test.for([
  ['case:T-700', 10],
  ['case:T-700 time:2024-01-05', 10],
  ['case:T-70*', 110, 2],
  ['agent:agent-x', 1],
  ['note:Esc*', 1],
  ['ZÜRICH', 1],
  ['"to zürich"', 1],
  ['amount:7003', 1],
  ['amount:7000..7009', 10],
  ['amount:>1e9', 0, 0],
  ['nowhere', 0, 0],
] as const)('%s opens only the segments that have it', async ([query, count, segments = 1]) => {
  expect(await store.call('count', { dataset, query, explain: true })).toMatchObject({
    count,
    explain: { segments, totalSegments: 10 },
  });
});

test('a newest-first search stops at a full page, and reads the pages of its hits', async () => {
  await store.restart();
  const { explain } = await store.call('events', {
    dataset,
    query: 'agent:agent-3',
    limit: 5,
    explain: true,
  });
  const { bytes } = store.host.engine.dataset(dataset).version.segments[9].entry;
  expect(explain).toMatchObject({ segments: 1, bloomRows: 8 });
  expect(explain!.bytes).toBeGreaterThan(0);
  expect(explain!.bytes).toBeLessThan(bytes / 2);
});

test('values are completed from the lexicon alone', async () => {
  await store.restart();
  expect(await store.allValues({ dataset, field: 'case', prefix: 'T-199', limit: 4 })).toEqual([
    'T-199',
    ...Array.from({ length: 10 }, (_, n) => `T-199${n}`),
  ]);
  expect(store.host.engine.storage.reads.segment.count).toBe(0);
  await expect(store.call('values', { dataset, field: 'agnet' })).rejects.toThrow('agent');
});

test('key runs merge into one without reading a segment, whatever their size', async () => {
  await store.call('compact', { dataset });
  expect(store.host.engine.dataset(dataset).version.keys.files).toHaveLength(1);
  for (let id = 0; id < 2000; id += 37)
    expect((await store.call('count', { dataset, query: `case:T-${id}` })).count).toBe(10);
});

test('a field with one value in each case is told from one that changes', async () => {
  const csv =
    'case,activity,time,region,agent\n1,A,2024-01-01,north,a\n1,B,2024-01-02,,b\n2,A,2024-01-01,south,a\n2,B,2024-01-02,south,a';
  await store.call('import', { dataset: 'small', paths: [store.textFile(csv)] });
  expect(await store.call('caseLevelFields', { dataset: 'small' })).toEqual({ fields: ['region'] });
});

test('letters that a search takes as one have one fingerprint', () => {
  const differing: string[] = [];
  for (let code = 0; code < 0x1f000; code++) {
    const letter = String.fromCodePoint(code);
    for (const other of new Set([letter.toUpperCase(), letter.toLowerCase()])) {
      const isOne = other !== letter && new RegExp(`^${letter}$`, 'iu').test(other);
      if (isOne && !wordPrints(letter).every((print) => wordPrints(other).includes(print)))
        differing.push(letter);
    }
  }
  expect(differing).toEqual([]);
});

test('a query that is named as a job can be watched and cancelled, and a lookup passes it', async () => {
  const query = Array.from({ length: 300 }, (_, n) => `-token:>z${n}`).join(' ');
  const slow = store.call('count', { dataset, query, job: 'slow' }).catch((error) => error);
  await new Promise(setImmediate);
  expect((await store.call('resolve', { text: 'T-7' })).matches).toHaveLength(1);
  const [job] = (await store.call('jobs', {})).jobs;
  expect(job).toMatchObject({ job: 'slow', phase: 'scanning' });
  await store.call('cancel', { job: 'slow' });
  expect(await slow).toMatchObject({ code: 'CANCELLED' });
});

test('variants are exact with many types, and when they do not fit in memory', async () => {
  const tiny = await TestStore.open({ sortRows: 50 });
  const stepsOf = (id: number) => [`a${id % 200}`, `b${id % 400 < 200 ? 0 : 1}`];
  const rows = Array.from({ length: 1000 }, (_, id) =>
    stepsOf(id).map((step, at) => `${id},${step},2024-01-0${at + 1}`),
  );
  await tiny.call('import', {
    dataset,
    paths: [tiny.textFile(['case,activity,time', ...rows.flat()].join('\n'))],
  });
  const pages = await Promise.all(
    [0, 150, 300].map((offset) => tiny.call('variants', { dataset, offset, limit: 150 })),
  );
  await tiny.remove();
  expect(pages[0]).toMatchObject({ total: 400, cases: 1000 });
  const listed = pages.flatMap(({ variants }) =>
    variants.map(({ types, cases, meanSeconds }) => `${types.join()} ${cases} ${meanSeconds}`),
  );
  expect(listed.toSorted()).toEqual(
    Array.from({ length: 400 }, (_, id) => `${stepsOf(id).join()} ${id < 200 ? 3 : 2} 86400`).sort(),
  );
});

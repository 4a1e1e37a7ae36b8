import { readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runCli } from '../support/cli';
import { times } from '../support/records';
import { TestStore } from '../support/store';
import { expectAllIndexed, expectUpkeepToEnd } from './checks';
import { filesIn } from './harm';
import { askAll, buildSample, chainBlocks, SETTINGS, ticketRows } from './sample';

let store: TestStore;
beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));
afterEach(() => store.remove());

const inStore = (name: string) => join(store.directory, name);
const named = (pattern: RegExp) =>
  filesIn(store.directory)
    .filter((name) => pattern.test(name))
    .map(inStore);
const fileOf = (dataset: string, at: number) =>
  inStore(`data/${store.host.engine.dataset(dataset).version.segments[at].entry.id}.segment`);
const flip = (path: string, at = 3) => {
  const bytes = readFileSync(path);
  bytes[at] ^= 1;
  writeFileSync(path, bytes);
};

test('verify exits with 1 and says how to go on, and that way leads back to the same answers', async () => {
  store = await buildSample();
  const expected = await askAll(store.service);
  const path = fileOf('chain', 1);
  await store.service.close();
  const run = (...args: string[]) => runCli(args, { store: store.directory });

  flip(path);
  flip(named(/\.keys$/)[0]);
  const found = await run('verify');
  expect(found.status).toBe(1);
  expect(found.stdout).toMatch(/^mended .*\.keys .* was rebuilt/m);
  expect(found.stdout).toMatch(
    /^DAMAGED +chain: Segment .* \(blocks 30 to 59\) .*"wakeline repair chain".* import block:30..59 again/m,
  );
  const repaired = await run('repair', 'chain', '--json');
  expect([repaired.status, JSON.parse(repaired.stdout)]).toMatchObject([
    0,
    { sound: true, droppedEvents: 120 },
  ]);

  await store.start();
  expect(named(/^lost\/.*\.segment$/)).toHaveLength(1);
  expect(
    await store.call('export', { dataset: 'chain', path: join(store.folder, 'rest.jsonl') }),
  ).toMatchObject({
    events: 256,
    partial: true,
    gaps: [[30, 59]],
  });
  await store.import('chain', chainBlocks(30, 30));
  expect(await askAll(store.service)).toEqual(expected);
});

test('a range that a source stated as covered is a gap after a repair', async () => {
  store = await TestStore.open(SETTINGS);
  for (const from of [0, 10, 20])
    await store.import(
      'chain',
      chainBlocks(from, 10).flatMap(({ logs }) => logs),
      { covers: [from, from + 9] },
    );
  const path = fileOf('chain', 1);
  await store.restart(() => rmSync(path));
  await store.call('repair', { dataset: 'chain' });
  expect(await store.call('count', { dataset: 'chain' })).toMatchObject({ count: 80, gaps: [[10, 19]] });
});

test('a log is whole again once its file is imported after a repair', async () => {
  store = await buildSample();
  const dataset = 'tickets';
  const graph = await store.call('dfg', { dataset });
  const path = fileOf(dataset, 1);
  await store.restart(() => truncateSync(path, 500));
  const [{ segment }] = (await store.call('verify', { dataset })).findings;
  const rest = { dataset, query: `NOT ${segment!.range}`, path: join(store.folder, 'rest.csv') };
  expect(await store.call('repair', { dataset })).toMatchObject({ droppedEvents: 120 });
  expect(await store.call('export', rest)).toMatchObject({ events: 130 });
  expect(await store.call('dfg', { dataset })).toMatchObject({ events: 130 });
  await store.call('import', { dataset, paths: [store.textFile(ticketRows(0, 250))], onOverlap: 'skip' });
  expect(await store.call('dfg', { dataset })).toEqual(graph);
  expect(await store.call('count', { dataset, query: segment!.range })).toMatchObject({ count: 120 });
});

test('two segments of one layout cannot pass for each other', async () => {
  store = await TestStore.open(SETTINGS);
  for (const dataset of ['a', 'b'])
    await store.call('import', {
      dataset,
      paths: [store.textFile(`case,activity,time\n1,${dataset},2024-01-01`)],
    });
  const [a, b] = ['a', 'b'].map((dataset) => fileOf(dataset, 0));
  expect(readFileSync(a).length).toBe(readFileSync(b).length);
  await store.restart(() => writeFileSync(a, readFileSync(b)));
  await expect(store.call('events', { dataset: 'a' })).rejects.toMatchObject({ code: 'DAMAGED' });
  expect((await store.call('verify', {})).findings).toMatchObject([{ dataset: 'a', primary: true }]);
});

test('merging and indexing go round a damaged segment, and compact names it', async () => {
  store = await TestStore.open(SETTINGS);
  const dataset = 'chain';
  for (const from of times(10, (at) => at * 5)) await store.import(dataset, chainBlocks(from, 5));
  const path = fileOf(dataset, 1);
  await store.restart(() => truncateSync(path, 10));
  await expect(store.call('compact', { dataset })).rejects.toThrow('(blocks 5 to 9) is damaged');
  const { findings } = await store.call('verify', { dataset });
  expectAllIndexed(store, findings);
  expect(store.host.engine.dataset(dataset).version.segments.length).toBeLessThan(5);
});

test('retention that cannot cut a damaged segment holds up no other work, and drops it once it is all too old', async () => {
  store = await buildSample();
  const dataset = 'chain';
  await store.call('retain', { dataset, retention: { newestBlocks: 94 } });
  const path = fileOf(dataset, 0);
  await store.restart(() => truncateSync(path, 10));
  await store.import(dataset, chainBlocks(94, 10));
  await expectUpkeepToEnd(store);
  expectAllIndexed(store, []);
  await store.import(dataset, chainBlocks(104, 20));
  await store.call('compact', { dataset });
  expect(await store.call('stats', { dataset })).toMatchObject({ blocks: 94 });
});

test('without its catalog a store loses only its tails, and names them', async () => {
  store = await buildSample();
  await store.restart(() => rmSync(inStore('catalog'), { recursive: true }));
  const { findings } = await store.call('verify', { dataset: 'chain' });
  expect(findings.flatMap(({ segment }) => segment?.range ?? [])).toEqual(['block:90..91', 'block:92..93']);
  expect(
    (await store.call('events', { dataset: 'chain', query: 'block:<90', limit: 999 })).events,
  ).toHaveLength(360);
});

test('a log and a manifest that change places, which share a frame, are both found out', async () => {
  store = await buildSample();
  await store.restart(() => {
    const [[log], [manifest]] = [named(/\.log$/), named(/MANIFEST/)];
    const [commits, edits] = [readFileSync(log), readFileSync(manifest)];
    writeFileSync(log, edits);
    writeFileSync(manifest, commits);
  });
  const { findings } = await store.call('verify', { dataset: 'chain' });
  expect(findings.flatMap(({ segment }) => segment?.range ?? [])).toEqual(['block:92..93']);
});

test('segments that both the catalog and its copy have forgotten are kept', async () => {
  store = await buildSample();
  await store.restart();
  await store.import('chain', chainBlocks(94, 30));
  const segments = named(/\.segment$/).length;
  await store.restart(() =>
    [inStore('catalog.copy'), ...named(/\.log$/)].forEach((path) => truncateSync(path)),
  );
  expect([named(/^data\/.*\.segment$/).length, named(/^lost\/.*\.segment$/).length]).toEqual([
    segments - 1,
    1,
  ]);
});

test('a copy that lags behind takes nothing back, not even a deletion', async () => {
  store = await buildSample();
  const earlier = readFileSync(inStore('catalog.copy'));
  await store.call('delete', { dataset: 'stark' });
  await store.import('chain', chainBlocks(94, 3));
  const { datasets } = await store.call('datasets', {});
  await store.restart(() => writeFileSync(inStore('catalog.copy'), earlier));
  expect((await store.call('datasets', {})).datasets).toEqual(datasets);
});

test('verify finds damage to the catalog of an open store, and the next start mends it', async () => {
  store = await buildSample();
  const expected = await askAll(store.service);
  renameSync(inStore('catalog/CURRENT'), inStore('elsewhere'));
  expect(await store.call('verify', {})).toMatchObject({ sound: false, findings: [{ dataset: null }] });
  await store.restart();
  expect(await store.call('verify', {})).toMatchObject({ sound: true });
  expect(await askAll(store.service)).toEqual(expected);
});

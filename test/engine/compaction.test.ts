import { afterEach, expect, test, vi } from 'vitest';
import { raiseTarget, settingsFor } from '../../src/main/engine/store/settings';
import type { SegmentEntry } from '../../src/main/engine/store/segment-writer';
import { times } from '../support/records';
import { inlineRunner, TestStore } from '../support/store';
import { ticketsCsv } from '../support/tickets';

const dataset = 'log';
const MIB = 2 ** 20;
let store: TestStore | undefined;
const segments = () => store!.host.engine.dataset(dataset).version.segments;
const load = (csv: string) => store!.call('import', { dataset, paths: [store!.textFile(csv)] });

afterEach(async () => {
  vi.restoreAllMocks();
  await store?.remove();
  store = undefined;
});

test.for([
  [times(8, () => 0.6), 1],
  [times(8, () => 0.25), 2],
  [times(8, () => 0.01), 5],
  [[...times(20, () => 0.01), ...times(8, () => 0.5)], 1],
  [[], 1],
] as const)('segments that compressed to %j raise the byte target %d times', ([ratios, raise]) => {
  const entries = ratios.map(
    (ratio, madeAt) => ({ madeAt, bytes: ratio * 1000, batchBytes: 1000 }) as SegmentEntry,
  );
  expect(raiseTarget(settingsFor(), entries.toReversed())).toEqual({
    ...settingsFor(),
    segmentBytes: raise * 8 * MIB,
  });
});

test('the raised target decides both when the tail is sealed and where it is cut', async () => {
  store = await TestStore.open({ segmentBytes: 100_000, tailBatches: 1000 });
  const batch = (n: number) =>
    [
      'case,activity,time,note',
      ...times(20, (at) => `${n},A,${1.7e9 + n * 100 + at},${at}${'x'.repeat(1000)}`),
    ].join('\n');
  for (let n = 0; n < 40; n++) {
    await load(batch(n));
    await store.finishIndexing(dataset);
  }
  const sizes = segments().flatMap(({ isSealed, entry }) =>
    isSealed ? Math.round(entry.batchBytes / 100_000) : [],
  );
  expect(sizes).toEqual([1, 5]);
});

test('a slow stream is sealed by age', async () => {
  store = await TestStore.open();
  await load(ticketsCsv(3));
  await store.finishIndexing(dataset);
  expect(segments()[0].isSealed).toBe(false);
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + settingsFor().tailAgeMs);
  await store.finishIndexing(dataset);
  expect(segments()[0].isSealed).toBe(true);
});

test('small and overlapping segments are merged, and a row is rewritten only a few times', async () => {
  let rewritten = 0;
  store = await TestStore.open({ segmentRows: 200, tailBatchBytes: 0, overlapAgeMs: 0 }, (task, transfer) => {
    if (task.task === 'rewrite')
      for (const { entry } of task.input as { entry: SegmentEntry }[]) rewritten += entry.rows[2];
    return inlineRunner(task, transfer);
  });
  // Each file spans the whole time.
  const file = (n: number, rows: number) =>
    [
      'case,activity,time',
      ...times(rows, (at) => `${n},A,${1.7e9 + Math.floor((at * 1e5) / rows) + n}`),
    ].join('\n');
  for (let n = 0; n < 96; n++) {
    await load(file(n, n < 32 ? 200 : 10));
    await store.finishIndexing(dataset);
  }
  const depthAt = (time: number) =>
    segments().filter(({ entry }) => entry.first < time && time < entry.last).length;
  expect(segments().length).toBeLessThan(45);
  expect(Math.max(...times(20, (at) => depthAt(1.7e9 + at * 5000)))).toBeLessThanOrEqual(16);
  expect(rewritten / (32 * 200 + 64 * 10)).toBeLessThan(3);
});

test('settings are remembered, follow the preset, and are checked', async () => {
  store = await TestStore.open();
  expect(
    (await store.call('settings', { memoryBytes: 2048 * MIB, segmentRows: 1000 })).settings,
  ).toMatchObject({ segmentBytes: 16 * MIB, segmentRows: 1000 });
  await load(ticketsCsv(3000));
  expect(segments()).toHaveLength(3);
  expect(await store.call('settings', { segmentRows: null })).toMatchObject({
    settings: { segmentRows: 100_000 },
    chosen: { memoryBytes: 2048 * MIB },
  });
  await expect(store.call('settings', { memoryBytes: 300 * MIB })).rejects.toThrow('the presets are');
});

test('compact ends although events keep coming', async () => {
  let tasks = 0;
  store = await TestStore.open({}, async (task, transfer) => {
    const isUpkeep = ['rewrite', 'buildIndex', 'count', 'summarise'].includes(task.task);
    if (isUpkeep && ++tasks < 50) await load(ticketsCsv(1, { from: 100 + tasks }));
    return inlineRunner(task, transfer);
  });
  await load(ticketsCsv(100));
  await store.call('compact', { dataset });
  expect(tasks).toBe(5);
  expect(segments()[0].isSealed).toBe(true);
});

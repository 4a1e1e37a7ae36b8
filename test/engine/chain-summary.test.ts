// Whole charts of a chain with enough segments to have a summary, against the same charts added up segment by segment.
import { afterEach, beforeEach, expect, test } from 'vitest';
import { addChainSummary } from '../../src/main/engine/mining/chain-summary';
import { Tally } from '../../src/main/engine/mining/tally';
import { header, log, times, word } from '../support/records';
import { TestStore } from '../support/store';

const dataset = 'chain';
let store: TestStore;

const blocks = (first: number, count: number) =>
  times(count, (at) => ({
    block: header(first + at),
    logs: times(10, (index) => log(first + at, index, { topics: [word((first + at + index * index) % 7)] })),
  }));

function summed() {
  const { version } = store.host.engine.dataset(dataset);
  return addChainSummary(new Tally(), version, 'relations').size;
}

async function expectFilteredCharts() {
  // Every event passes, but only a chart with no filter uses the summary.
  const query = 'logIndex:0..4 OR logIndex:>4';
  for (const method of ['days', 'dfg'] as const) {
    const counted = await store.call(method, { dataset, query });
    expect(await store.call(method, { dataset })).toEqual(counted);
  }
}

beforeEach(async () => {
  store = await TestStore.open({ pageRows: 32, segmentRows: 200, tailBatchBytes: 0 });
  await store.import(dataset, blocks(100, 400));
  await store.finishIndexing(dataset);
});
afterEach(() => store.remove());

test('the summary and the segments after it add up to the whole', async () => {
  const before = summed();
  expect(before).toBeGreaterThanOrEqual(8);
  await expectFilteredCharts();
  await store.import(dataset, blocks(500, 30));
  expect(summed()).toBe(before);
  await expectFilteredCharts();
  await store.import(dataset, blocks(530, 400));
  await store.finishIndexing(dataset);
  await store.restart();
  expect(summed()).toBeGreaterThan(before);
  await expectFilteredCharts();
});

test('a block that gains a log ends the summary, until it is made again', async () => {
  await store.import(dataset, [log(200, 10, { topics: [word(99)] })]);
  expect((await store.call('dfg', { dataset })).events).toBe(4001);
  await expectFilteredCharts();
  await store.finishIndexing(dataset);
  expect(summed()).toBeGreaterThanOrEqual(8);
  await expectFilteredCharts();
});

test('a block time that goes back makes a wait of 0', async () => {
  const records = [1000, 1100, 1040, 1200].map((timestamp, at) => ({
    block: header(at, { timestamp: 1_700_000_000 + timestamp }),
    logs: [log(at, 0)],
  }));
  await store.import('uneven', records);
  const { edges } = await store.call('dfg', { dataset: 'uneven', case: 'address', durations: true });
  expect(edges).toMatchObject([{ count: 3, minSeconds: 0, totalSeconds: 260 }]);
});

// Replay or widen a run with WAKELINE_SEED and WAKELINE_RUNS, and shrink a failure with WAKELINE_SHRINK=1.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { includes } from '../../src/shared/ranges';
import { blockHash, times, transactionHash } from '../support/records';
import { MODEL_RUN, TestStore } from '../support/store';
import { deliver, LAST_BLOCK, someChain, someView, toBatch, toRecords, type TrueLog } from './model/chain';
import { naiveDays, naiveGraph, NaiveStore } from './model/naive';
import { EVERY_EVENT, someQuery, type ModelQuery } from './model/queries';

const dataset = 'chain';
const provenance = { claims: [], facts: [], inputLabels: ['the test'] };

const someSettings = fc.record({
  pageRows: fc.constantFrom(1, 2, 5),
  segmentRows: fc.constantFrom(4, 12, 40),
  tailBatchBytes: fc.constantFrom(0, 2500, 1e6),
  tailBatches: fc.constantFrom(2, 5),
  windowPages: fc.constantFrom(3, 20, 100),
  runKeys: fc.constantFrom(5, 30, 200),
  cacheBytes: fc.constantFrom(1, 60_000, 1e8),
  chunkBytes: fc.constantFrom(700, 1e6),
});

const someViews = (maxLength: number) => fc.array(someView, { minLength: 1, maxLength, size: 'max' });
const someAction = fc.oneof(
  { weight: 5, arbitrary: fc.record({ do: fc.constant('append' as const), views: someViews(5) }) },
  { weight: 2, arbitrary: fc.record({ do: fc.constant('import' as const), views: someViews(25) }) },
  {
    weight: 2,
    arbitrary: fc.record({ do: fc.constant('append during upkeep' as const), views: someViews(12) }),
  },
  {
    weight: 4,
    arbitrary: fc.record({ do: fc.constant('upkeep' as const), steps: fc.constantFrom(1, 2, 3, 1000) }),
  },
  { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('compact' as const, 'restart' as const) }) },
);
const someStep = fc.record({ action: someAction, query: someQuery, limit: fc.integer({ min: 1, max: 25 }) });

async function expectSameAnswers(
  store: TestStore,
  naive: NaiveStore,
  { text: query, holds }: ModelQuery,
  limit: number,
) {
  const events = naive.events().filter(holds);
  const inPages = (list: unknown[]) =>
    times(Math.ceil(list.length / limit) || 1, (at) => list.slice(at * limit, (at + 1) * limit));
  expect(await store.allPages({ dataset, query, limit, oldestFirst: true })).toEqual(inPages(events));
  expect(await store.allPages({ dataset, query, limit })).toEqual(inPages(events.toReversed()));
  expect((await store.call('count', { dataset, query })).count).toBe(events.length);

  const { days, undated } = await store.call('days', { dataset, query });
  expect({ days, undated }).toEqual(naiveDays(events));
  const graph = await store.call('dfg', { dataset, query });
  expect({
    events: graph.events,
    cases: graph.cases,
    nodes: Object.fromEntries(
      graph.nodes.map(({ type, count, starts, ends }) => [type, { count, starts, ends }]),
    ),
    edges: Object.fromEntries(graph.edges.map(({ from, to, count }) => [`${from}>${to}`, count])),
  }).toEqual(naiveGraph(events));
}

/** The gaps of the whole dataset are exact, and those of a query hold every true match that is not stored. */
async function expectHonestGaps(
  store: TestStore,
  naive: NaiveStore,
  chain: TrueLog[][],
  { text, holds }: ModelQuery,
) {
  const stats = await store.call('stats', { dataset });
  const missing = naive.missingBlocks();
  expect(times(LAST_BLOCK + 1, Number).filter((block) => includes(stats.gaps, block))).toEqual(missing);
  expect([stats.blocks, stats.transactions]).toEqual([naive.blocks.size, naive.transactions.size]);

  const truth = new NaiveStore();
  truth.add(missing.map((block) => deliver(chain, { block, shape: 'whole', picks: 0 })));
  const stored = new Set(naive.events().map(({ id }) => id));
  const { gaps } = await store.call('count', { dataset, query: text });
  expect(
    truth
      .events()
      .filter((event) => holds(event) && !stored.has(event.id) && !includes(gaps, event.blockNumber)),
  ).toEqual([]);
}

async function expectSameHashes(store: TestStore, naive: NaiveStore) {
  for (let blockNumber = 0; blockNumber <= LAST_BLOCK; blockNumber++) {
    const transactionIndex = blockNumber % 3;
    const block = { dataset, kind: 'block', blockNumber, hash: blockHash(blockNumber) };
    const transaction = {
      ...block,
      kind: 'transaction',
      transactionIndex,
      hash: transactionHash(blockNumber, transactionIndex),
    };
    const matches = async (text: string) => (await store.call('resolve', { text })).matches;
    expect(await matches(block.hash)).toEqual(naive.blocks.get(blockNumber)?.hash ? [block] : []);
    expect(await matches(transaction.hash)).toEqual(
      naive.transactions.get(`${blockNumber}-${transactionIndex}`) ? [transaction] : [],
    );
  }
}

test('every answer equals a naive scan, whatever was appended, sealed, indexed or restarted', async () => {
  const reached = new Set<string>();
  const steps = fc.array(someStep, { minLength: 1, maxLength: 24, size: 'max' });
  const property = fc.asyncProperty(someChain, someSettings, steps, async (chain, settings, steps) => {
    const store = await TestStore.open(settings);
    const naive = new NaiveStore();
    const append = (batch) =>
      store.host.engine.append(store.host.engine.datasetFor(dataset, 'evm'), batch, provenance);
    const upkeep = (thorough: boolean) =>
      store.host.engine.upkeepOf(dataset).work(thorough ? 'thorough' : 'routine');
    try {
      await append(toBatch([]));
      for (const { action, query, limit } of steps) {
        const deliveries = 'views' in action ? action.views.map((view) => deliver(chain, view)) : [];
        const records = toRecords(deliveries);
        if (action.do === 'append') await append(toBatch(deliveries));
        if (action.do === 'import' && records.length > 0) await store.import(dataset, records);
        if (action.do === 'append during upkeep')
          await Promise.all([upkeep(true), append(toBatch(deliveries))]);
        if (action.do === 'upkeep') for (let step = 0; step < action.steps && (await upkeep(false)); step++);
        if (action.do === 'compact') await store.call('compact', { dataset });
        if (action.do === 'restart') await store.restart();
        naive.add(deliveries);

        await expectSameAnswers(store, naive, query, limit);
        await expectSameAnswers(store, naive, EVERY_EVENT, limit + 10);
        await expectHonestGaps(store, naive, chain, query);
        await expectSameHashes(store, naive);

        const { version, counters } = store.host.engine.dataset(dataset);
        for (const segment of version.segments) {
          const state = [
            segment.isSealed,
            !!version.bloom.coverOf(segment),
            counters.stamps.has(segment.stamp),
          ];
          reached.add(
            `${['tail', 'sealed', 'indexed', 'counted'][state.filter(Boolean).length]}${segment.entry.hidden.length > 0 ? ', partly hidden' : ''}`,
          );
        }
      }
    } finally {
      await store.remove();
    }
  });
  await fc.assert(property, MODEL_RUN);
  // The run is only worth something if it passed through every state of a segment.
  expect(reached.size).toBe(8);
}, 600_000);

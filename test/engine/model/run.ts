import fc from 'fast-check';
import { expect } from 'vitest';
import { MixedStore, type Tier } from '../../support/mixes';
import { times } from '../../support/records';
import {
  deliver,
  LAST_BLOCK,
  someBlock,
  someBlocks,
  someView,
  timeOf,
  toBatch,
  toRecords,
  TrueChain,
  type Delivery,
} from './chain';
import { dataset, expectHonestGaps, expectSameAnswers, expectSameHashes, expectSameValues } from './checks';
import { NaiveStore } from './naive';
import { EVERY_EVENT, someQuery } from './queries';

const someSettings = fc.record({
  pageRows: fc.constantFrom(1, 2, 5),
  segmentRows: fc.constantFrom(4, 12, 40),
  tailBatchBytes: fc.constantFrom(0, 2500, 1e6),
  tailBatches: fc.constantFrom(2, 5),
  windowPages: fc.constantFrom(3, 20, 100),
  runKeys: fc.constantFrom(5, 30, 200),
  lexiconValues: fc.constantFrom(10, 1000),
  cacheBytes: fc.constantFrom(1, 60_000, 1e8),
  chunkBytes: fc.constantFrom(700, 1e6),
});

const someViews = (maxLength: number) => fc.array(someView, { minLength: 1, maxLength, size: 'max' });
const action = <const Name extends string, More>(
  weight: number,
  name: Name,
  more: { [K in keyof More]: fc.Arbitrary<More[K]> },
) => ({
  weight,
  arbitrary: fc.record(more).map((fields) => ({ do: name, ...(fields as More) })),
});
const someAction = fc.oneof(
  action(10, 'append', { views: someViews(5) }),
  action(5, 'import', { views: someViews(25) }),
  action(3, 'append during upkeep', { views: someViews(12) }),
  action(10, 'upkeep', { steps: fc.constantFrom(1, 2, 3, 1000, 1000) }),
  action(6, 'fork', {
    from: someBlock,
    length: fc.constantFrom(0, 1, 3, 'same height' as const),
    with: fc.constantFrom('nothing', 'upkeep', 'a crash'),
  }),
  action(3, 'retain', {
    block: someBlock,
    by: fc.constantFrom('fromBlock', 'newestBlocks', 'maxAgeSeconds'),
  }),
  action(2, 'compact', {}),
  action(2, 'restart', {}),
  action(1, 'delete', {}),
);
type Action = typeof someAction extends fc.Arbitrary<infer T> ? T : never;
const someStep = fc.record({ action: someAction, query: someQuery, limit: fc.integer({ min: 1, max: 25 }) });

/** Does an action to the store and to the model. `reached` collects the situations that came up. */
async function act(
  mixed: MixedStore,
  naive: NaiveStore,
  chain: TrueChain,
  action: Action,
  reached: Set<string>,
) {
  const { store } = mixed;
  const { engine } = store.host;
  const append = (deliveries: Delivery[], following?: object) => {
    naive.add(deliveries);
    return engine.append(engine.datasetFor(dataset, 'evm'), toBatch(deliveries), {
      claims: [],
      facts: [],
      inputLabels: ['the test'],
      following,
    });
  };
  const deliveries = 'views' in action ? action.views.map((view) => deliver(chain, view)) : [];
  const last = Math.max(-1, ...naive.blocks.keys());

  switch (action.do) {
    case 'append':
      return append(deliveries);
    case 'append during upkeep':
      return Promise.all([engine.upkeepOf(dataset).work('thorough'), append(deliveries)]);
    case 'import':
      naive.add(deliveries);
      return toRecords(deliveries).length > 0 && store.import(dataset, toRecords(deliveries));
    case 'upkeep':
      return mixed.upkeep(action.steps);
    case 'compact':
      return mixed.compact();
    case 'restart':
      return store.restart();
    case 'delete':
      await store.call('delete', { dataset });
      expect((await store.call('datasets', {})).datasets).toEqual([]);
      naive.drop(() => true);
      return append([]);
    case 'fork': {
      const { from } = action;
      const { version } = engine.dataset(dataset);
      // Every step ends in queries, so the window's rows are in the cache.
      if (
        version
          .segmentsIn(from - 1, from - 1)
          .some((each) => each.entry.last >= from && version.bloom.coverOf(each))
      )
        reached.add('a fork into a window');
      const length =
        action.length === 'same height' ? last - from + 1 : Math.min(action.length, LAST_BLOCK - from + 1);
      chain.fork(from);
      naive.drop((block) => block >= from);
      const branch = times(Math.max(0, length), (at) =>
        deliver(chain, { block: from + at, shape: 'whole', picks: 0 }),
      );
      await Promise.all([
        action.with === 'upkeep' && engine.upkeepOf(dataset).work('thorough'),
        append(branch, { forkFrom: from }),
      ]);
      if (action.with !== 'a crash') return;
      if (action.length === 'same height' && length > 0)
        reached.add('a crash after a fork at the same height');
      return store.crash();
    }
    case 'retain': {
      const { block, by } = action;
      const older = [...naive.blocks].filter(([number, { time }]) => time !== undefined && number < block);
      const [amount, floor] = {
        fromBlock: [block, block],
        newestBlocks: [block + 1, last - block],
        // Half way between two blocks, so that the time which the call takes does not matter.
        maxAgeSeconds: [
          Math.round(Date.now() / 1000) - timeOf(block - 0.5),
          Math.min(last, Math.max(-1, ...older.map(([number]) => number + 1))),
        ],
      }[by]!;
      const before = naive.events().length;
      naive.drop((number) => number < floor);
      const { droppedEvents } = await store.call('retain', { dataset, retention: { [by]: amount } as never });
      expect(droppedEvents).toBe(before - naive.events().length);
      if (droppedEvents > 0) reached.add('retention');
      return store.call('retain', { dataset, retention: null });
    }
  }
}

export function chainModel(mostSteps: number, reached: Set<string>, tier?: Tier) {
  const steps = fc.array(someStep, { minLength: mostSteps / 2, maxLength: mostSteps, size: 'max' });
  return fc.asyncProperty(someBlocks, someSettings, steps, async (blocks, settings, steps) => {
    const mixed = await MixedStore.open(dataset, settings, tier);
    const [naive, chain] = [new NaiveStore(), new TrueChain(blocks)];
    try {
      await act(mixed, naive, chain, { do: 'append', views: [] }, reached);
      for (const { action, query, limit } of steps) {
        await act(mixed, naive, chain, action, reached);
        const stores = await mixed.settle();
        const { version, counters } = mixed.store.host.engine.dataset(dataset);
        for (const segment of version.segments) {
          const state = [
            segment.isSealed,
            !!version.bloom.coverOf(segment),
            counters.stamps.has(segment.stamp),
          ];
          const name = ['tail', 'sealed', 'indexed', 'counted'][state.filter(Boolean).length];
          reached.add(name + (segment.entry.hidden.length > 0 ? ', partly hidden' : ''));
          if (!segment.isLocal) reached.add('in the bucket alone');
        }
        for (const store of stores) {
          await expectSameAnswers(store, naive, query, limit);
          await expectSameAnswers(store, naive, EVERY_EVENT, limit + 10);
          await expectHonestGaps(store, naive, chain, query);
          await expectSameHashes(store, naive, chain);
          await expectSameValues(store, naive, limit);
        }
      }
    } finally {
      await mixed.remove();
    }
  });
}

import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { trim } from '../../../src/main/engine/retention';
import { MixedStore, type Tier } from '../../support/mixes';
import type { TestStore } from '../../support/store';
import { dataset, expectOutcome, expectSameAnswers, expectSameListings } from './checks';
import * as inputs from './inputs';
import * as naive from './naive';

const someSettings = fc.record({
  pageRows: fc.constantFrom(2, 5),
  segmentRows: fc.constantFrom(4, 12, 60),
  tailBatchBytes: fc.constantFrom(0, 1e6),
  tailBatches: fc.constantFrom(2, 5),
  windowPages: fc.constantFrom(5, 100),
  runKeys: fc.constantFrom(4, 1000),
  lexiconValues: fc.constantFrom(10, 1000),
  overlapAgeMs: fc.constantFrom(0, 1e9),
  sortRows: fc.constantFrom(3, 20, 1e6),
  cacheBytes: fc.constantFrom(1, 1e8),
  chunkBytes: fc.constantFrom(300, 1e6),
});
export const someFile = (maxLength: number) =>
  fc.array(inputs.someEvent, { minLength: 1, maxLength, size: 'max' });
const someChoice = fc.constantFrom(undefined, 'skip' as const, 'append' as const, 'replace' as const);
const someAction = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant('import' as const),
      files: fc.array(someFile(25), { minLength: 1, maxLength: 3 }),
      onOverlap: someChoice,
    }),
  },
  // So few late events are repaired into the stored counters, where more would be counted afresh.
  {
    weight: 4,
    arbitrary: fc.record({
      do: fc.constant('import' as const),
      files: fc.tuple(someFile(2)),
      onOverlap: someChoice,
    }),
  },
  {
    weight: 5,
    arbitrary: fc.record({ do: fc.constant('upkeep' as const), steps: fc.constantFrom(1, 3, 1000, 1000) }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ do: fc.constantFrom('compact' as const, 'restart' as const, 'undo' as const) }),
  },
  { weight: 1, arbitrary: fc.record({ do: fc.constant('retain' as const), at: fc.nat(30) }) },
  {
    weight: 1,
    arbitrary: fc.record({ do: fc.constant('zone' as const), zone: fc.constantFrom(...inputs.ZONES) }),
  },
);

export const someLog = fc.record({
  settings: someSettings,
  origin: fc.constantFrom(...inputs.ORIGINS),
  hasStarts: fc.boolean(),
});

export function importer(store: TestStore, origin: number, hasStarts: boolean) {
  return (files: Parameters<typeof inputs.toEvent>[0][][], options: object) => {
    const events = files.map((file) => file.map((event) => inputs.toEvent(event, origin, hasStarts)));
    const paths = events.map((file) => store.textFile(inputs.toCsv(file, hasStarts)));
    return {
      events,
      done: store.call('import', { dataset, paths, start: hasStarts ? 'began' : undefined, ...options }),
    };
  };
}

/** Drops the events before the second of one of the oldest. */
async function retain(store: TestStore, log: naive.NaiveLog, at: number) {
  const events = naive.inOrder(log.events);
  const floor = Math.floor(Date.parse(naive.isoOf(events[at % events.length].time)) / 1000);
  const kept = log.events.filter(({ time }) => Date.parse(naive.isoOf(time)) >= floor * 1000);
  const now = Math.floor(Date.now() / 1000);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(now * 1000);
  const retention = { maxAgeSeconds: now - floor };
  // The command rewrites at once, where background work leaves the rows hidden.
  const stored = store.host.engine.dataset(dataset);
  const done = at % 3 ? trim(stored, { retention }) : store.host.engine.retain(dataset, retention);
  const droppedEvents = await done.finally(() => clock.mockRestore());
  expect(droppedEvents).toBe(events.length - kept.length);
  await trim(stored, { retention: undefined });
  if (droppedEvents > 0) log.keepOnly(kept);
}

export function logModel(mostSteps: number, reached: Set<string>, tier?: Tier) {
  const steps = fc.array(fc.tuple(someAction, inputs.someQuery), {
    minLength: 1,
    maxLength: mostSteps,
    size: 'max',
  });
  return fc.asyncProperty(
    someLog,
    someFile(50),
    steps,
    async ({ settings, origin, hasStarts }, first, steps) => {
      const mixed = await MixedStore.open(dataset, settings, tier);
      const { store } = mixed;
      const log = new naive.NaiveLog();
      const load = importer(store, origin, hasStarts);
      try {
        const { events, done } = load(
          [[...first, { case: '1', activity: 'A', time: 0, team: 'red', cost: 1 }]],
          {},
        );
        log.import(events);
        await done;
        for (const [action, query] of steps) {
          if (action.do === 'import') {
            const { events, done } = load(action.files, { onOverlap: action.onOverlap });
            const repeats = log.import(events, action.onOverlap);
            await expectOutcome(done, repeats > 0 && !action.onOverlap ? `${repeats} of` : 'imported');
          }
          if (action.do === 'upkeep') await mixed.upkeep(action.steps);
          if (action.do === 'compact') await mixed.compact();
          if (action.do === 'restart') await store.restart();
          if (action.do === 'retain') await retain(store, log, action.at);
          if (action.do === 'zone')
            await store.call('configure', { dataset, zone: (log.zone = action.zone) });
          if (action.do === 'undo' && log.history.length > 1) {
            log.undo();
            await store.call('undo', { dataset });
          }
          const setting = { origin, zone: log.zone };
          const stores = await mixed.settle();
          for (const { entry, isLocal } of store.host.engine.dataset(dataset).version.segments) {
            if (entry.hidden.length > 0) reached.add('partly hidden');
            if (!isLocal) reached.add('in the bucket alone');
          }
          for (const answering of stores) {
            for (const each of [query, inputs.EVERYTHING])
              await expectSameAnswers(
                answering,
                each.text(setting),
                each.keep(log.events, setting),
                log.zone,
              );
            await expectSameListings(answering, log.events);
          }
        }
      } finally {
        await mixed.remove();
      }
    },
  );
}

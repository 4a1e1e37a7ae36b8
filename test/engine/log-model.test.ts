// Replay or widen a run with WAKELINE_SEED and WAKELINE_RUNS, and shrink a failure with WAKELINE_SHRINK=1.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { LogEvent } from '../../src/shared/log';
import { MODEL_RUN, TestStore } from '../support/store';
import * as inputs from './log-model/inputs';
import * as naive from './log-model/naive';

const dataset = 'log';

const someSettings = fc.record({
  pageRows: fc.constantFrom(2, 5),
  segmentRows: fc.constantFrom(4, 12, 60),
  tailBatchBytes: fc.constantFrom(0, 1e6),
  tailBatches: fc.constantFrom(2, 5),
  windowPages: fc.constantFrom(5, 100),
  sortRows: fc.constantFrom(3, 20, 1e6),
  cacheBytes: fc.constantFrom(1, 1e8),
  chunkBytes: fc.constantFrom(300, 1e6),
});
const someFile = (maxLength: number) => fc.array(inputs.someEvent, { minLength: 1, maxLength, size: 'max' });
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
  {
    weight: 1,
    arbitrary: fc.record({ do: fc.constant('zone' as const), zone: fc.constantFrom(...inputs.ZONES) }),
  },
);

/** Durations are compared within 0.5 ms, and all else exactly. */
const roughly = (rows: Record<string, Record<string, number | undefined>>, dropped = /^$/) =>
  Object.fromEntries(
    Object.entries(rows).map(([name, row]) => [
      name,
      Object.fromEntries(
        Object.entries(row).flatMap(([key, value]) =>
          dropped.test(key) ? [] : [[key, key.endsWith('Seconds') ? expect.closeTo(value!, 3) : value]],
        ),
      ),
    ]),
  );

async function expectGraph(
  store: TestStore,
  query: string,
  traces: naive.Trace[],
  durations: boolean,
  dropped: RegExp,
) {
  const graph = await store.call('dfg', { dataset, query, durations });
  const expected = naive.naiveGraph(traces);
  expect([graph.events, graph.cases]).toEqual([traces.flat().length, traces.length]);
  expect(graph.nodes).toHaveLength(Object.keys(expected.nodes).length);
  expect(Object.fromEntries(graph.nodes.map((node) => [node.type, node]))).toMatchObject(
    roughly(expected.nodes, dropped),
  );
  expect(Object.fromEntries(graph.edges.map(({ from, to, ...edge }) => [`${from}>${to}`, edge]))).toEqual(
    roughly(expected.edges, dropped),
  );
}

async function expectDays(store: TestStore, query: string, events: naive.Stored[], zone: string) {
  const byDay = naive.groupBy(naive.inOrder(events), ({ time }) => naive.dayOf(time, zone));
  const days = [...byDay].map(([day, group]) => ({
    day,
    events: group.length,
    types: naive.countBy(group, (e) => e.activity),
  }));
  expect((await store.call('days', { dataset, query })).days).toEqual(days);
  expect((await store.call('count', { dataset, query })).count).toBe(events.length);
}

async function expectRelationDays(
  store: TestStore,
  query: string,
  steps: ReturnType<typeof naive.stepsOf>,
  zone: string,
) {
  const { days } = await store.call('relationDays', { dataset, query });
  const cells = days.flatMap(({ day, relations }) =>
    relations.map(({ from, to, count }) => [`${day} ${from}>${to}`, count]),
  );
  expect(Object.fromEntries(cells)).toEqual(
    naive.countBy(steps, (step) => `${naive.dayOf(step.to.time, zone)} ${naive.relationOf(step)}`),
  );
}

async function expectSameAnswers(store: TestStore, query: string, events: naive.Stored[], zone: string) {
  const traces = naive.tracesOf(events);
  await expectGraph(store, query, traces, false, /^(median|min|max)/);
  await expectGraph(store, query, traces, true, /^$/);
  await expectDays(store, query, events, zone);
  await expectRelationDays(store, query, naive.stepsOf(traces), zone);

  const expected = naive
    .inOrder(events)
    .map((e) => [e.case, e.activity, naive.isoOf(e.time), e.team, e.cost]);
  for (const oldestFirst of [true, false]) {
    const listed = (await store.allPages({ dataset, query, oldestFirst, limit: 17 })).flat() as LogEvent[];
    expect(listed.map((e) => [e.case, e.type, e.time, e.attributes.team, e.attributes.cost])).toEqual(
      oldestFirst ? expected : expected.toReversed(),
    );
  }
  const { variants } = await store.call('variants', { dataset, query });
  expect(Object.fromEntries(variants.map(({ types, cases }) => [types.join(), cases]))).toEqual(
    naive.countBy(traces, (t) => t.map((e) => e.activity).join()),
  );
  const longest = traces
    .map(naive.durationOf)
    .sort((a, b) => b - a)
    .slice(1, 3);
  const { cases } = await store.call('cases', { dataset, query, offset: 1, limit: 2 });
  expect(cases.map(({ seconds }) => seconds)).toEqual(longest.map((seconds) => expect.closeTo(seconds, 3)));
  for (const listed of cases)
    expect(traces.find(([first]) => first.case === listed.case)).toHaveLength(listed.events);
}

async function expectOutcome(done: Promise<unknown>, expected: string) {
  expect(
    await done.then(
      () => 'imported',
      (error) => error.message.slice(0, expected.length),
    ),
  ).toBe(expected);
}

const someLog = fc.record({
  settings: someSettings,
  origin: fc.constantFrom(...inputs.ORIGINS),
  hasStarts: fc.boolean(),
});

function importer(store: TestStore, origin: number, hasStarts: boolean) {
  return (files: Parameters<typeof inputs.toEvent>[0][][], options: object) => {
    const events = files.map((file) => file.map((event) => inputs.toEvent(event, origin, hasStarts)));
    const paths = events.map((file) => store.textFile(inputs.toCsv(file, hasStarts)));
    return {
      events,
      done: store.call('import', { dataset, paths, start: hasStarts ? 'began' : undefined, ...options }),
    };
  };
}

test('every answer on a log equals a naive scan, whatever came late, overlapped or was undone', async () => {
  const steps = fc.array(fc.tuple(someAction, inputs.someQuery), {
    minLength: 1,
    maxLength: 14,
    size: 'max',
  });
  const property = fc.asyncProperty(
    someLog,
    someFile(50),
    steps,
    async ({ settings, origin, hasStarts }, first, steps) => {
      const store = await TestStore.open(settings);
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
          if (action.do === 'upkeep')
            for (
              let n = 0;
              n < action.steps && (await store.host.engine.upkeepOf(dataset).work('routine'));
              n++
            );
          if (action.do === 'compact') await store.call('compact', { dataset });
          if (action.do === 'restart') await store.restart();
          if (action.do === 'zone')
            await store.call('configure', { dataset, zone: (log.zone = action.zone) });
          if (action.do === 'undo' && log.history.length > 1) {
            log.undo();
            await store.call('undo', { dataset });
          }
          const setting = { origin, zone: log.zone };
          for (const each of [query, inputs.EVERYTHING])
            await expectSameAnswers(store, each.text(setting), each.keep(log.events, setting), log.zone);
        }
      } finally {
        await store.remove();
      }
    },
  );
  await fc.assert(property, MODEL_RUN);
}, 600_000);

test('with the raw log off, counters equal those of the events that came in order', async () => {
  const files = fc.array(someFile(20), { minLength: 2, maxLength: 5 });
  const zones = fc.constantFrom(...inputs.ZONES);
  const property = fc.asyncProperty(
    someLog,
    files,
    zones,
    inputs.someDays,
    inputs.someTypes,
    async ({ settings, origin, hasStarts }, files, zone, days, types) => {
      const store = await TestStore.open(settings);
      const [all, punctual] = [new naive.NaiveLog(), new naive.NaiveLog()];
      try {
        for (const [at, file] of files.entries()) {
          const { events, done } = importer(store, origin, hasStarts)([file], { onOverlap: 'append', zone });
          await done;
          if (at === 0) await store.call('configure', { dataset, keepEvents: false });
          all.import(events, 'append');
          punctual.import(
            [
              events[0].filter(
                (event) => !punctual.events.some((e) => e.case === event.case && e.time > event.time),
              ),
            ],
            'append',
          );
        }
        await store.restart();
        const setting = { origin, zone };
        const traces = naive.tracesOf(punctual.events);
        for (const query of [inputs.EVERYTHING, inputs.both(days, types)])
          await expectDays(store, query.text(setting), query.keep(all.events, setting), zone);
        await expectRelationDays(store, '', naive.stepsOf(traces), zone);

        const whole = await store.call('dfg', { dataset });
        const edges = Object.fromEntries(whole.edges.map(({ from, to, ...edge }) => [`${from}>${to}`, edge]));
        expect(edges).toEqual(roughly(naive.naiveGraph(traces).edges, /^(median|min|max|cases)/));
        expect(
          Object.fromEntries(whole.nodes.filter(({ ends }) => ends).map(({ type, ends }) => [type, ends])),
        ).toEqual(naive.countBy(traces, (t) => t.at(-1)!.activity));
        expect([whole.events, whole.cases]).toEqual([all.events.length, traces.length]);
        expect((await store.call('datasets', {})).datasets[0].lateEvents).toBe(
          all.events.length - punctual.events.length,
        );

        const window = await store.call('dfg', { dataset, query: days.text(setting) });
        const inWindow = naive.stepsOf(traces).filter(({ to }) => days.keep([to], setting).length > 0);
        expect(
          Object.fromEntries(window.edges.map(({ from, to, count }) => [`${from}>${to}`, count])),
        ).toEqual(naive.countBy(inWindow, naive.relationOf));
        expect(window.note).toContain('later event');
      } finally {
        await store.remove();
      }
    },
  );
  await fc.assert(property, MODEL_RUN);
}, 600_000);

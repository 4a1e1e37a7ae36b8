// Replay or widen a run with WAKELINE_SEED and WAKELINE_RUNS, and shrink a failure with WAKELINE_SHRINK=1.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MODEL_RUN, TestStore } from '../support/store';
import { dataset, expectDays, expectRelationDays, roughly } from './log-model/checks';
import * as inputs from './log-model/inputs';
import * as naive from './log-model/naive';
import { importer, logModel, someFile, someLog } from './log-model/run';

test('every answer on a log equals a naive scan, whatever came late, overlapped, aged or was undone', async () => {
  const reached = new Set<string>();
  await fc.assert(logModel(14, reached), MODEL_RUN);
  expect(reached).toContain('partly hidden');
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

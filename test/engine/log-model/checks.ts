import { expect } from 'vitest';
import type { LogEvent } from '../../../src/shared/log';
import type { TestStore } from '../../support/store';
import * as naive from './naive';

export const dataset = 'log';

/** Durations are compared within 0.5 ms, and all else exactly. */
export const roughly = (rows: Record<string, Record<string, number | undefined>>, dropped = /^$/) =>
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

export async function expectDays(store: TestStore, query: string, events: naive.Stored[], zone: string) {
  const byDay = naive.groupBy(naive.inOrder(events), ({ time }) => naive.dayOf(time, zone));
  const days = [...byDay].map(([day, group]) => ({
    day,
    events: group.length,
    types: naive.countBy(group, (e) => e.activity),
  }));
  expect((await store.call('days', { dataset, query })).days).toEqual(days);
  expect((await store.call('count', { dataset, query })).count).toBe(events.length);
}

export async function expectRelationDays(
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

export async function expectSameAnswers(
  store: TestStore,
  query: string,
  events: naive.Stored[],
  zone: string,
) {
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

export async function expectOutcome(done: Promise<unknown>, expected: string) {
  expect(
    await done.then(
      () => 'imported',
      (error) => error.message.slice(0, expected.length),
    ),
  ).toBe(expected);
}

export async function expectSameListings(store: TestStore, events: naive.Stored[]) {
  const fields = { case: events.map((e) => e.case), type: events.map((e) => e.activity) };
  for (const [field, values] of Object.entries(fields))
    expect(await store.allValues({ dataset, field, limit: 3 })).toEqual([...new Set(values)].sort());

  const arrived: LogEvent[] = [];
  for (let page = { next: 0, hasMore: true }; page.hasMore;) {
    const { events: some, ...rest } = await store.call('arrivals', { dataset, offset: page.next, limit: 19 });
    arrived.push(...(some as LogEvent[]));
    page = rest;
  }
  expect(arrived.map((e) => [e.case, e.type, e.time])).toEqual(
    events.toSorted((a, b) => a.sequence - b.sequence).map((e) => [e.case, e.activity, naive.isoOf(e.time)]),
  );
}

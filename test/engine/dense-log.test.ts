// Shortcuts that only a log with thousands of events a day, or of types, takes.
import { DateTime } from 'luxon';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Dice } from '../../src/main/sources/demo/dice';
import { times } from '../support/records';
import { TestStore } from '../support/store';

const dataset = 'log';
const dice = new Dice(1);
// At 00:01 on 7 November 2010, Newfoundland went back to 23:01 on the 6th.
const events = times(20_000, (at) => ({
  id: `c${(at >> 3) + dice.below(40)}`,
  type: `t${dice.share() < 0.5 ? dice.below(5) : dice.below(1500)}`,
  millis: Date.UTC(2010, 10, 3) + at * 30_000,
  size: dice.below(100),
}));
const FILTERS = {
  'size:>9': ({ size }) => size > 9,
  'size:7': ({ size }) => size === 7,
  '-size:20..30': ({ size }) => size < 20 || size > 30,
};
let store: TestStore;

function tallied(keys: string[]) {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

beforeAll(async () => {
  store = await TestStore.open({ segmentRows: 7000 });
  const rows = events.map(({ id, type, millis, size }) =>
    [id, type, new Date(millis).toISOString(), size].join(),
  );
  await store.call('import', {
    dataset,
    paths: [store.textFile(['case,activity,time,size', ...rows].join('\n'))],
  });
});
afterAll(() => store.remove());

test.each(['UTC', 'America/St_Johns', 'Asia/Kathmandu'])(
  'day charts in %s equal a plain count',
  async (zone) => {
    await store.call('configure', { dataset, zone });
    const dated = events.map((event) => ({
      ...event,
      day: DateTime.fromMillis(event.millis, { zone }).toISODate(),
    }));
    for (const [query, passes] of Object.entries(FILTERS)) {
      const { days } = await store.call('days', { dataset, query });
      const cells = days.flatMap(({ day, types }) =>
        Object.entries(types).map(([type, count]) => [`${day} ${type}`, count] as const),
      );
      expect(new Map(cells)).toEqual(tallied(dated.filter(passes).map(({ day, type }) => `${day} ${type}`)));
    }
  },
);

test.each(Object.entries(FILTERS))(
  'the graph of %s equals a plain count, most frequent first',
  async (query, passes) => {
    const lastTypes = new Map<string, string>();
    const steps = events.filter(passes).flatMap(({ id, type }) => {
      const before = lastTypes.get(id);
      lastTypes.set(id, type);
      return before ? [{ id, pair: `${before} ${type}` }] : [];
    });
    const cases = tallied(
      [...new Set(steps.map(({ id, pair }) => `${id}/${pair}`))].map((key) => key.split('/')[1]),
    );
    const expected = [...tallied(steps.map(({ pair }) => pair))]
      .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
      .map(([pair, count]) => [pair, count, cases.get(pair)]);
    const { edges } = await store.call('dfg', { dataset, query });
    expect(edges.map((edge) => [`${edge.from} ${edge.to}`, edge.count, edge.cases])).toEqual(expected);
  },
);

test('text that looks like a number is found through an index', async () => {
  const rows = times(
    20_000,
    (at) => `c${at >> 2},t,${new Date(at * 1000).toISOString()},10.0.${at >> 8}.${at & 255}`,
  );
  const paths = [store.textFile(['case,activity,time,ip', ...rows].join('\n'))];
  await store.call('import', { dataset: 'hosts', paths });
  while (await store.host.engine.upkeepOf('hosts').work('thorough'));
  const reply = await store.call('count', { dataset: 'hosts', query: 'ip:10.0.3.9', explain: true });
  expect(reply).toMatchObject({ count: 1, explain: { segments: 1, totalSegments: 3 } });
});

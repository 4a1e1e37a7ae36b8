import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data';
import { TestStore } from '../support/store';

const dataset = 'log';
const names = hasSharedData
  ? readdirSync(sharedData('logs')).filter((name) => !/\.(md|json)$/.test(name))
  : ['none'];

describe.skipIf(!hasSharedData)('real logs', () => {
  test.each(names)("%s gives pm4py's answers, from events and from counters", async (name) => {
    const { mapping, ...expected } = JSON.parse(
      readFileSync(sharedData(`logs/${name.split('.')[0]}.expected.json`), 'utf8'),
    );
    const store = await TestStore.open();
    const answers = async (durations: boolean) => {
      const { events, cases, nodes, edges } = await store.call('dfg', { dataset, durations });
      const byType = (key: 'count' | 'starts' | 'ends') =>
        Object.fromEntries(nodes.filter((node) => node[key]).map((node) => [node.type, node[key]]));
      return {
        events,
        cases,
        activities: byType('count'),
        edges: Object.fromEntries(
          edges.map((edge) => [
            `${edge.from}>${edge.to}`,
            [edge.count, edge.meanSeconds, edge.medianSeconds],
          ]),
        ),
        starts: byType('starts'),
        ends: byType('ends'),
        variants: (await store.call('variants', { dataset })).total,
        perDayUtc: Object.fromEntries(
          (await store.call('days', { dataset })).days.map(({ day, events }) => [day, events]),
        ),
      };
    };
    const edges = expected.edges.map(([from, to, count, ...seconds]) => [
      `${from}>${to}`,
      [count, ...seconds.map((each) => expect.closeTo(each, 3))],
    ]);
    try {
      await store.call('import', { dataset, paths: [sharedData(`logs/${name}`)], ...mapping });
      expect(await answers(true)).toEqual({ ...expected, edges: Object.fromEntries(edges) });
      await store.finishIndexing(dataset);
      await store.restart();
      expect(await answers(true)).toEqual({ ...expected, edges: Object.fromEntries(edges) });
    } finally {
      await store.remove();
    }
  });
});

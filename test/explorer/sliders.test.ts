import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf, type Excerpt } from '../../src/renderer/graph/excerpt';
import { boxId, END, linksOf, START } from '../../src/renderer/graph/links';
import type { GraphEdge, GraphNode } from '../../src/shared/replies';
import { hasSharedData, sharedData } from '../support/shared-data';

const UNTIMED = { meanSeconds: null, totalSeconds: null };
const FULL = { activities: 100, paths: 100 };
const byCount = (a: { count: number }, b: { count: number }) => b.count - a.count;

function graphOf(variants: [trace: string[], cases: number][]) {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  for (const [trace, cases] of variants) {
    for (const [index, type] of trace.entries()) {
      const node = nodes.get(type) ?? { type, label: type, count: 0, starts: 0, ends: 0 };
      nodes.set(type, node);
      node.count += cases;
      if (index === trace.length - 1) node.ends += cases;
      if (index === 0) {
        node.starts += cases;
        continue;
      }
      const key = `${trace[index - 1]} ${type}`;
      edges.set(key, {
        from: trace[index - 1],
        to: type,
        count: (edges.get(key)?.count ?? 0) + cases,
        ...UNTIMED,
      });
    }
  }
  return { nodes: [...nodes.values()].sort(byCount), edges: [...edges.values()].sort(byCount) };
}

function expectConnected({ nodes, links }: Excerpt): void {
  const boxes = new Set([START, END, ...nodes.map(({ type }) => boxId(type))]);
  for (const [root, near, far] of [
    [START, 'from', 'to'],
    [END, 'to', 'from'],
  ] as const) {
    const reached = new Set([root]);
    for (const id of reached) for (const link of links) if (link[near] === id) reached.add(link[far]);
    expect(reached).toEqual(boxes);
  }
}

function expectExact({ nodes, links }: Excerpt, graph: ReturnType<typeof graphOf>): void {
  expect(nodes).toEqual(graph.nodes);
  expect(new Set(links.flatMap(({ edge }) => edge ?? []))).toEqual(new Set(graph.edges));
  expect(links.filter(({ from }) => from === START)).toHaveLength(
    nodes.filter(({ starts }) => starts).length,
  );
  expect(links.filter(({ to }) => to === END)).toHaveLength(nodes.filter(({ ends }) => ends).length);
}

test('at any setting the sliders only hide, and keep the map connected', () => {
  const trace = fc.array(fc.constantFrom('start', 'end', ...'abcdefghijklmn'.split('')), {
    minLength: 1,
    maxLength: 8,
  });
  const variants = fc.array(fc.tuple(trace, fc.constantFrom(1, 2, 30, 1000)), {
    minLength: 1,
    maxLength: 14,
  });
  const percent = fc.integer({ min: 0, max: 100 });

  fc.assert(
    fc.property(variants, percent, percent, (log, activities, paths) => {
      const graph = graphOf(log);
      const excerpt = excerptOf(graph, { activities, paths }, 5);
      expectConnected(excerpt);
      expectConnected(excerptOf(graph, {}, 5));
      expect(linksOf(graph)).toEqual(expect.arrayContaining(excerpt.links));
      expect(excerpt.nodes).toContain(graph.nodes[0]);

      const further = excerptOf(graph, { activities: Math.min(100, activities + 10), paths }, 5);
      expect(further.nodes).toEqual(expect.arrayContaining(excerpt.nodes));
      expectExact(excerptOf(graph, FULL, 5), graph);
    }),
    { seed: 20_240_105, numRuns: 300 },
  );
});

test('at 0% the map is the main line, not a rare short cut', () => {
  const graph = graphOf([
    [['a', 'b', 'c'], 100],
    [['b'], 1],
    [['a', 'x', 'c'], 5],
  ]);
  const { nodes, links } = excerptOf(graph, { activities: 0, paths: 0 }, 5);
  expect(nodes.map(({ type }) => type).sort()).toEqual(['a', 'b', 'c']);
  expect(links.every(({ count }) => count >= 100)).toBe(true);
});

test.skipIf(!hasSharedData)('the sliders reach the exact graph of every real log', () => {
  const names = readdirSync(sharedData('logs')).filter((name) => name.endsWith('.expected.json'));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const { activities, edges, starts, ends } = JSON.parse(readFileSync(sharedData(`logs/${name}`), 'utf8'));
    const graph = {
      nodes: Object.entries<number>(activities)
        .map(([type, count]) => ({
          type,
          label: type,
          count,
          starts: starts[type] ?? 0,
          ends: ends[type] ?? 0,
        }))
        .sort(byCount),
      edges: edges.map(([from, to, count]: [string, string, number]) => ({ from, to, count, ...UNTIMED })),
    };
    expectExact(excerptOf(graph, FULL, 12), graph);
    for (const percent of [0, 30, 70])
      expectConnected(excerptOf(graph, { activities: percent, paths: 0 }, 12));
  }
});

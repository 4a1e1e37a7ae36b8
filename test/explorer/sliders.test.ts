import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf, type Excerpt } from '../../src/main/engine/mining/map/excerpt';
import { wholeGraph } from '../../src/main/engine/mining/map/whole-graph';
import { boxesOf, boxId, END, START } from '../../src/renderer/graph/drawing';
import type { GraphPart } from '../../src/shared/map';
import type { GraphEdge, GraphNode } from '../../src/shared/replies';
import { hasSharedData, sharedData } from '../support/shared-data';

const UNTIMED = { meanSeconds: null, totalSeconds: null };
const FULL = { activities: 100, paths: 100, legible: 5 };
const byCount = (a: { count: number }, b: { count: number }) => b.count - a.count;

const whole = (nodes: GraphNode[], edges: GraphEdge[]) =>
  wholeGraph({ events: 1, cases: 1, timing: 'none', nodes: nodes.sort(byCount), edges: edges.sort(byCount) });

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
  return whole([...nodes.values()], [...edges.values()]);
}

function expectConnected({ nodes, links }: Excerpt): void {
  const boxes = new Set([START, END, ...nodes.map(({ type }) => boxId(type))]);
  for (const [root, near, far] of [
    [START, 'from', 'to'],
    [END, 'to', 'from'],
  ] as const) {
    const reached = new Set([root]);
    for (const id of reached)
      for (const link of links.map(boxesOf)) if (link[near] === id) reached.add(link[far]);
    expect(reached).toEqual(boxes);
  }
}

function expectExact({ nodes, links, exact }: Excerpt, graph: GraphPart): void {
  expect([nodes, links.length, exact]).toEqual([graph.nodes, graph.links.length, true]);
  expect(new Set([...links, ...graph.links]).size).toBe(links.length);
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
      const excerpt = excerptOf(graph, { activities, paths, legible: 5 });
      expectConnected(excerpt);
      expectConnected(excerptOf(graph, { legible: 5 }));
      expect(graph.links).toEqual(expect.arrayContaining(excerpt.links));
      expect(excerpt.nodes).toContain(graph.nodes[0]);

      const further = excerptOf(graph, { activities: Math.min(100, activities + 10), paths, legible: 5 });
      expect(further.nodes).toEqual(expect.arrayContaining(excerpt.nodes));
      expectExact(excerptOf(graph, FULL), graph);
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
  const { nodes, links } = excerptOf(graph, { activities: 0, paths: 0, legible: 5 });
  expect(nodes.map(({ type }) => type).sort()).toEqual(['a', 'b', 'c']);
  expect(links.every(({ count }) => count >= 100)).toBe(true);
});

test('a rare detour does not take the place of the main line', () => {
  const graph = graphOf([
    [['a', 'b'], 100],
    [['a', 'x', 'b'], 1],
  ]);
  const { links } = excerptOf(graph, { activities: 100, paths: 0, legible: 5 });
  expect(links).toContainEqual(expect.objectContaining({ from: 'a', to: 'b' }));
});

test('600 activities open as a dozen, and the sliders reach them all', () => {
  const graph = graphOf(Array.from({ length: 598 }, (_, at) => [['open', `step ${at}`, 'close'], 600 - at]));
  expect(excerptOf(graph, { legible: 12 }).nodes).toHaveLength(12);
  expect(excerptOf(graph, { legible: 12, activities: 10 }).nodes.length).toBeLessThan(20);
  expectExact(excerptOf(graph, FULL), graph);
});

test('a pinned path shows by default, however rare', () => {
  const graph = graphOf(Array.from({ length: 50 }, (_, at) => [['open', `step ${at}`, 'close'], 50 - at]));
  const pinned = graph.links.filter(({ from }) => from === 'step 49');
  const excerpt = excerptOf(graph, { legible: 8, pinned });
  expect(excerpt.links).toEqual(expect.arrayContaining(pinned));
  expect(excerpt.nodes).toHaveLength(8);
  expectConnected(excerpt);
});

test('what is on show stays through a near tie, and gives way to a real change', () => {
  const withCounts = (b: number, c: number) =>
    graphOf([
      [['a', 'b'], b],
      [['a', 'c'], c],
    ]);
  const keep = excerptOf(withCounts(100, 99), { legible: 2 }).links.map(({ from, to }) => [from, to]);
  const shown = (c: number, more = {}) =>
    excerptOf(withCounts(100, c), { legible: 2, ...more }).nodes.map(({ type }) => type);
  expect([shown(105), shown(105, { keep }), shown(200, { keep })]).toEqual([
    ['a', 'c'],
    ['a', 'b'],
    ['a', 'c'],
  ]);
});

test.skipIf(!hasSharedData)('the sliders reach the exact graph of every real log', () => {
  const names = readdirSync(sharedData('logs')).filter((name) => name.endsWith('.expected.json'));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const { activities, edges, starts, ends } = JSON.parse(readFileSync(sharedData(`logs/${name}`), 'utf8'));
    const graph = whole(
      Object.entries<number>(activities)
        .map(([type, count]) => ({
          type,
          label: type,
          count,
          starts: starts[type] ?? 0,
          ends: ends[type] ?? 0,
        }))
        .sort(byCount),
      edges.map(([from, to, count]: [string, string, number]) => ({ from, to, count, ...UNTIMED })),
    );
    expectExact(excerptOf(graph, FULL), graph);
    for (const percent of [0, 30, 70])
      expectConnected(excerptOf(graph, { activities: percent, paths: 0, legible: 12 }));
  }
});

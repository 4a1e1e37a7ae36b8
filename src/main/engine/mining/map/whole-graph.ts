// A graph, or two side by side, in the form from which the map, the matrix and lists of relations take their parts.
import {
  amountOf,
  isRelation,
  linkKey,
  type Figures,
  type GraphPart,
  type MapLink,
  type Measure,
  type Measured,
} from '../../../../shared/map';
import type { Graph } from '../../../../shared/replies';
import type { Weigh } from './simplify';

/** Nodes and links come most frequent first. */
export function wholeGraph({ events, cases, timing, note, nodes, edges }: Omit<Graph, 'omitted'>): GraphPart {
  const steps = edges.reduce((sum, { count }) => sum + count, 0);
  const terminal = (from: string | null, to: string | null, count: number): MapLink[] =>
    count > 0 ? [{ from, to, count, cases: count, share: count / (cases || count) }] : [];
  const links: MapLink[] = [
    ...nodes.flatMap(({ type, starts }) => terminal(null, type, starts)),
    ...edges.map((edge) => ({ ...edge, share: edge.count / steps })),
    ...nodes.flatMap(({ type, ends }) => terminal(type, null, ends)),
  ];
  return {
    events,
    cases,
    steps,
    timing,
    ...(note && { note }),
    activities: nodes.length,
    paths: edges.length,
    nodes: nodes.map((node) => ({ ...node, share: node.count / (events || 1) })),
    links: links.sort((a, b) => b.count - a.count),
  };
}

/** All that either has. `partial` is of the earlier one. */
export function compared(now: GraphPart, before: GraphPart, partial: boolean): GraphPart {
  const totals = { events: before.events, cases: before.cases, steps: before.steps, partial };
  const weigh = weigherOf({ ...now, before: totals });

  function unite<T extends Measured>(
    later: T[],
    earlier: T[],
    keyOf: (item: T) => string,
    without: (item: T, none: Figures) => T,
  ): T[] {
    const noneLike = ({ cases, totalSeconds }: Figures): Figures => ({
      count: 0,
      share: 0,
      ...(cases !== undefined && { cases: 0 }),
      ...(totalSeconds !== undefined && { totalSeconds: 0 }),
    });
    const united = new Map(later.map((item) => [keyOf(item), { ...item, before: noneLike(item) }]));
    for (const item of earlier) {
      const { count, cases, share, meanSeconds, medianSeconds, minSeconds, maxSeconds, totalSeconds } = item;
      const figures = {
        count,
        cases,
        share,
        meanSeconds,
        medianSeconds,
        minSeconds,
        maxSeconds,
        totalSeconds,
      };
      united.set(keyOf(item), {
        ...(united.get(keyOf(item)) ?? without(item, noneLike(item))),
        before: figures,
      });
    }
    return [...united.values()].sort((a, b) => weigh(b) - weigh(a));
  }

  const nodes = unite(
    now.nodes,
    before.nodes,
    ({ type }) => type,
    ({ type, label }, none) => ({ type, label, starts: 0, ends: 0, ...none }),
  );
  const links = unite(now.links, before.links, linkKey, ({ from, to }, none) => ({ from, to, ...none }));
  const paths = links.filter(isRelation).length;
  return { ...now, before: totals, nodes, links, activities: nodes.length, paths };
}

/** How much an item matters to the map. Both sides of a comparison weigh the same, whatever their sizes. */
export function weigherOf({ events, before }: Pick<GraphPart, 'events' | 'before'>): Weigh {
  if (!before) return ({ count }) => count;
  return (item) => item.count / (events || 1) + (item.before?.count ?? 0) / (before.events || 1);
}

/** Those that have the measure, by its size or the size of its change. Ties stay in order of frequency. */
export function rankedBy<T extends Measured>(items: T[], measure: Measure): T[] {
  return items
    .map((item) => ({ item, size: Math.abs(amountOf(item, measure) ?? NaN) }))
    .filter(({ size }) => !Number.isNaN(size))
    .sort((a, b) => b.size - a.size)
    .map(({ item }) => item);
}

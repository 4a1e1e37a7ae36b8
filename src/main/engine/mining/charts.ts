import type { Day, Graph, GraphEdge, GraphNode, Replies } from '../../../shared/replies';
import { BOUNDARY, UNDATED } from './tally';
import type { Totals } from './totals';

const MS_PER_DAY = 86_400_000;

/** From a type's value in plain hex (empty if none) to its public id and label. */
export type NameType = (hex: string) => { type: string; label: string };

const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function toDays(
  totals: Totals,
  nameType: NameType,
): Pick<Replies['days'], 'days' | 'undated' | 'labels'> {
  const names = totals.types.map(nameType);
  const cellsByDay = new Map<number, [type: string, events: number][]>();
  let undated = 0;
  totals.counts.forEach((day, type, events) => {
    if (day === UNDATED) undated += events;
    else if (!cellsByDay.get(day)?.push([names[type].type, events]))
      cellsByDay.set(day, [[names[type].type, events]]);
  });
  const days = [...cellsByDay]
    .sort(([a], [b]) => a - b)
    .map(([day, cells]): Day => ({
      day: new Date(day * MS_PER_DAY).toISOString().split('T')[0],
      events: cells.reduce((sum, [, events]) => sum + events, 0),
      types: Object.fromEntries(cells.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))),
    }));
  const labels = names.map(({ type, label }) => [type, label] as const).sort(([a], [b]) => compareText(a, b));
  return { days, undated, labels: Object.fromEntries(labels) };
}

export function toGraph(totals: Totals, nameType: NameType): Graph {
  const nodes = totals.types.map((hex): GraphNode => ({ ...nameType(hex), count: 0, starts: 0, ends: 0 }));
  const edges: GraphEdge[] = [];
  totals.counts.forEach((from, to, count) => {
    if (to !== BOUNDARY) nodes[to].count += count;
    if (from === BOUNDARY) nodes[to].starts = count;
    else if (to === BOUNDARY) nodes[from].ends = count;
    // The events of a case share their group, and so their time.
    else edges.push({ from: nodes[from].type, to: nodes[to].type, count, meanSeconds: 0 });
  });
  return {
    events: nodes.reduce((sum, { count }) => sum + count, 0),
    cases: nodes.reduce((sum, { starts }) => sum + starts, 0),
    nodes: nodes.sort((a, b) => b.count - a.count || compareText(a.type, b.type)),
    edges: edges.sort((a, b) => b.count - a.count || compareText(a.from, b.from) || compareText(a.to, b.to)),
  };
}

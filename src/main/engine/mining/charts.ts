import type { Day, Graph, GraphEdge, GraphNode, Replies } from '../../../shared/replies';
import { BOUNDARY, UNDATED } from './tally';
import type { Totals } from './totals';

const MS_PER_DAY = 86_400_000;

/** From a type's value in plain hex (empty if none) to its public id and label. */
export type NameType = (hex: string) => { type: string; label: string };

/** Ties between counts go by type id. Ranking the types once spares the sorts a comparison of long texts. */
function rankedNames(totals: Totals, nameType: NameType): (ReturnType<NameType> & { rank: number })[] {
  const names = totals.types.map((hex) => ({ ...nameType(hex), rank: 0 }));
  names.toSorted((a, b) => (a.type < b.type ? -1 : 1)).forEach((name, rank) => (name.rank = rank));
  return names;
}

export function toDays(
  totals: Totals,
  nameType: NameType,
): Pick<Replies['days'], 'days' | 'undated' | 'labels'> {
  const names = rankedNames(totals, nameType);
  const cells: [day: number, type: number, events: number][] = [];
  let undated = 0;
  totals.counts.forEach((day, type, events) => {
    if (day === UNDATED) undated += events;
    else cells.push([day, type, events]);
  });
  cells.sort((a, b) => a[0] - b[0] || b[2] - a[2] || names[a[1]].rank - names[b[1]].rank);

  const days: Day[] = [];
  cells.forEach(([day, type, events], at) => {
    if (at === 0 || cells[at - 1][0] !== day) {
      // Without a prototype it starts as a hash table, and is not reshaped for every type.
      const types = Object.create(null) as Day['types'];
      days.push({ day: new Date(day * MS_PER_DAY).toISOString().split('T')[0], events: 0, types });
    }
    const last = days[days.length - 1];
    last.events += events;
    last.types[names[type].type] = events;
  });
  const labels = names.toSorted((a, b) => a.rank - b.rank).map(({ type, label }) => [type, label] as const);
  return { days, undated, labels: Object.fromEntries(labels) };
}

export function toGraph(totals: Totals, nameType: NameType): Graph {
  const names = rankedNames(totals, nameType);
  const nodes = names.map(({ type, label }): GraphNode => ({ type, label, count: 0, starts: 0, ends: 0 }));
  const relations: [from: number, to: number, count: number][] = [];
  totals.counts.forEach((from, to, count) => {
    if (to !== BOUNDARY) nodes[to].count += count;
    if (from === BOUNDARY) nodes[to].starts = count;
    else if (to === BOUNDARY) nodes[from].ends = count;
    else relations.push([from, to, count]);
  });
  relations.sort(
    (a, b) => b[2] - a[2] || names[a[0]].rank - names[b[0]].rank || names[a[1]].rank - names[b[1]].rank,
  );
  // The events of a case share their group, and so their time.
  const edges = relations.map(([from, to, count]): GraphEdge => ({
    from: names[from].type,
    to: names[to].type,
    count,
    meanSeconds: 0,
  }));
  return {
    events: nodes.reduce((sum, { count }) => sum + count, 0),
    cases: nodes.reduce((sum, { starts }) => sum + starts, 0),
    nodes: nodes.sort((a, b) => b.count - a.count || (a.type < b.type ? -1 : 1)),
    edges,
  };
}

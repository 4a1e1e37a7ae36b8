import type { Day, Durations, Graph, GraphEdge, GraphNode, Replies } from '../../../shared/replies';
import { sortRows } from '../store/fingerprint';
import { dayName, UNDATED } from './day-clock';
import type { PairTable } from './pair-table';
import { meanAndTotal, NO_SPREAD, type Spread } from './spread';
import { BOUNDARY, CASES, COUNT, EVENTS, SECONDS, TIMED, type Tally } from './tally';

export interface TypeName {
  type: string;
  label: string;
}

/** From a type's value in plain hex (empty if none) to its public id and label. */
export type NameType = (hex: string) => TypeName;

export function toLabels(names: TypeName[]): Record<string, string> {
  return Object.fromEntries(
    names.toSorted((a, b) => (a.type < b.type ? -1 : 1)).map(({ type, label }) => [type, label]),
  );
}

/** Ties between counts go by type id. Ranking the types once spares the sorts a comparison of long texts. */
function rankedNames({ types }: Tally, nameType: NameType): (TypeName & { rank: number })[] {
  const names = types.map((hex) => ({ ...nameType(hex), rank: 0 }));
  names.toSorted((a, b) => (a.type < b.type ? -1 : 1)).forEach((name, rank) => (name.rank = rank));
  return names;
}

function rowsWhere(table: PairTable, holds: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(table.length);
  let count = 0;
  for (let row = 0; row < table.length; row++)
    if (table.get(row, COUNT) > 0 && holds(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Keys that put the most frequent of the `rows` first, and order ties by the types of their pairs. */
function byFrequency(
  { pairs }: Tally,
  names: { rank: number }[],
  table: PairTable,
  rows: Uint32Array,
): ((row: number) => number)[] {
  const most = rows.reduce((count, row) => Math.max(count, table.get(row, COUNT)), 0);
  const rankOf = (type: number): number => (type < 0 ? type : names[type].rank) - EVENTS;
  const rankOfPair = (pair: number): number =>
    rankOf(pairs.firsts[pair]) * (names.length - EVENTS) + rankOf(pairs.seconds[pair]);
  return [
    (row) => most - table.get(row, COUNT),
    (row) => rankOfPair(table === pairs ? row : table.seconds[row]),
  ];
}

/** The dated cells whose pair `holds`, day by day and most frequent first. */
function cellsByDay(
  tally: Tally,
  names: { rank: number }[],
  holds: (pair: number) => boolean,
): [day: string, rows: number[]][] {
  const { daily } = tally;
  const rows = rowsWhere(daily, (row) => daily.firsts[row] !== UNDATED && holds(daily.seconds[row]));
  const days: [number, number[]][] = [];
  for (const row of sortRows(rows, [
    (each) => daily.firsts[each] + 2 ** 31,
    ...byFrequency(tally, names, daily, rows),
  ])) {
    if (days.at(-1)?.[0] !== daily.firsts[row]) days.push([daily.firsts[row], []]);
    days[days.length - 1][1].push(row);
  }
  return days.map(([day, cells]) => [dayName(day), cells]);
}

const labelsOf = ({ pairs, eventRows }: Tally, names: TypeName[]): Record<string, string> =>
  toLabels(names.filter((_, type) => pairs.get(eventRows[type], COUNT) > 0));

export function eventsIn({ pairs, eventRows }: Tally): number {
  return eventRows.reduce((sum, row) => sum + pairs.get(row, COUNT), 0);
}

export function toDays(
  tally: Tally,
  nameType: NameType,
): Pick<Replies['days'], 'days' | 'undated' | 'labels'> {
  const { pairs, daily } = tally;
  const names = rankedNames(tally, nameType);
  const days = cellsByDay(tally, names, (pair) => pairs.firsts[pair] === EVENTS).map(([day, rows]): Day => {
    // Without a prototype it starts as a hash table, and is not reshaped for every type.
    const types = Object.create(null) as Day['types'];
    for (const row of rows) types[names[pairs.seconds[daily.seconds[row]]].type] = daily.get(row, COUNT);
    return { day, events: rows.reduce((sum, row) => sum + daily.get(row, COUNT), 0), types };
  });
  return {
    days,
    undated: days.reduce((rest, { events }) => rest - events, eventsIn(tally)),
    labels: labelsOf(tally, names),
  };
}

export function toRelationDays(
  tally: Tally,
  nameType: NameType,
  wanted: { from?: string; to?: string },
): Pick<Replies['relationDays'], 'days' | 'labels'> {
  const { pairs, daily } = tally;
  const names = rankedNames(tally, nameType);
  const fits = (type: number, id: string | undefined): boolean =>
    type >= 0 && (id === undefined || id === names[type].type);
  const cells = cellsByDay(
    tally,
    names,
    (pair) => fits(pairs.firsts[pair], wanted.from) && fits(pairs.seconds[pair], wanted.to),
  );
  const days = cells.map(([day, rows]) => ({
    day,
    relations: rows.map((row) => {
      const pair = daily.seconds[row];
      return {
        from: names[pairs.firsts[pair]].type,
        to: names[pairs.seconds[pair]].type,
        count: daily.get(row, COUNT),
      };
    }),
  }));
  return { days, labels: labelsOf(tally, names) };
}

export interface GraphOptions {
  timing: Graph['timing'];
  /** False where the cases of a type or relation were not counted. */
  hasCases: boolean;
  /** By row of the pairs. */
  spreads?: Spread[];
}

export function toGraph(
  tally: Tally,
  nameType: NameType,
  { timing, hasCases, spreads }: GraphOptions,
): Omit<Graph, 'omitted'> {
  const { pairs } = tally;
  const names = rankedNames(tally, nameType);
  const mostFrequent = (holds: (row: number) => boolean): number[] => {
    const rows = rowsWhere(pairs, holds);
    return Array.from(sortRows(rows, byFrequency(tally, names, pairs, rows)));
  };
  const durationsOf = (row: number): Durations =>
    meanAndTotal(pairs.get(row, SECONDS), pairs.get(row, TIMED));

  const [starts, ends] = [names.map(() => 0), names.map(() => 0)];
  for (const row of rowsWhere(pairs, (each) => pairs.firsts[each] === BOUNDARY))
    starts[pairs.seconds[row]] = pairs.get(row, COUNT);
  for (const row of rowsWhere(pairs, (each) => pairs.seconds[each] === BOUNDARY))
    ends[pairs.firsts[row]] = pairs.get(row, COUNT);

  const nodes = mostFrequent((row) => pairs.firsts[row] === EVENTS).map((row) => {
    const id = pairs.seconds[row];
    const { type, label } = names[id];
    const node: GraphNode = { type, label, count: pairs.get(row, COUNT), starts: starts[id], ends: ends[id] };
    if (timing === 'waiting') Object.assign(node, durationsOf(row));
    if (hasCases) node.cases = pairs.get(row, CASES);
    return timing === 'waiting' && spreads ? Object.assign(node, spreads[row] ?? NO_SPREAD) : node;
  });
  const edges = mostFrequent((row) => pairs.firsts[row] >= 0 && pairs.seconds[row] >= 0).map(
    (row): GraphEdge => {
      const { meanSeconds, totalSeconds } = durationsOf(row);
      const from = names[pairs.firsts[row]].type;
      const to = names[pairs.seconds[row]].type;
      const count = pairs.get(row, COUNT);
      // An object that gains a field afterwards takes twice as long to make.
      const edge = hasCases
        ? { from, to, count, meanSeconds, totalSeconds, cases: pairs.get(row, CASES) }
        : { from, to, count, meanSeconds, totalSeconds };
      return spreads ? Object.assign(edge, spreads[row] ?? NO_SPREAD) : edge;
    },
  );
  // In a window of counters, a relation's first event may lie before it.
  const shown = new Set(nodes.map(({ type }) => type));
  for (const { type, label } of names) {
    if (!shown.has(type) && !hasCases && edges.some(({ from }) => from === type))
      nodes.push({ type, label, count: 0, starts: 0, ends: 0 });
  }
  return {
    events: eventsIn(tally),
    cases: starts.reduce((sum, count) => sum + count, 0),
    timing,
    nodes,
    edges,
  };
}

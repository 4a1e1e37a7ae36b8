// The charts, as both sides are asked for them.
import type { DuckDBValue } from '@duckdb/node-api';
import type { Replies } from '../src/shared/replies';
import type { Question } from './contest';
import type { Duck } from './duckdb';

export const dataset = 'events';
const DAY_MS = 86_400_000;

export interface Filter {
  query: (term: string) => string;
  where: string;
  bind: (term: string) => DuckDBValue[];
}

/** How DuckDB's table holds a kind of dataset. */
export interface Table {
  name: string;
  type: string;
  showType: (value: unknown) => string;
  /** The columns that name a case, and those that order its events. */
  case: string;
  order: string;
}

export const EVERYTHING: Filter = { query: () => '', where: 'true', bind: () => [] };

export const BETWEEN_DAYS: Filter = {
  query: (range) => `time:${range}`,
  where: 'time >= ?::TIMESTAMP AND time < ?::TIMESTAMP + INTERVAL 1 DAY',
  bind: (range) => range.split('..'),
};

/** Nine ranges that are each a twelfth of the table's days. */
export async function dayRanges(duck: Duck, { name }: Table): Promise<string[]> {
  const [[first, last]] = (await (
    await duck.prepare(`SELECT min(time), max(time) FROM ${name}`)
  )()) as Date[][];
  const days = Math.floor((last.getTime() - first.getTime()) / DAY_MS / 12 + 0.1);
  const dayAt = (day: number): string => new Date(first.getTime() + day * DAY_MS).toISOString().slice(0, 10);
  return Array.from(
    { length: days > 0 ? 9 : 0 },
    (_, at) => `${dayAt((at + 1) * days)}..${dayAt((at + 2) * days - 1)}`,
  );
}

const sorted = (rows: unknown[][]): string[] => rows.map((row) => row.join()).sort();

export function count({ name }: Table, { query, where, bind }: Filter): Question<Replies['count']> {
  return {
    ask: (client, term) => client('count', { dataset, query: query(term) }),
    ours: (reply) => reply.count,
    sql: `SELECT count(*)::INT FROM ${name} WHERE ${where}`,
    bind,
    theirs: (rows) => rows[0][0],
  };
}

export function dayChart(table: Table, { query, where, bind }: Filter): Question<Replies['days']> {
  return {
    ask: (client, term) => client('days', { dataset, query: query(term) }),
    ours: ({ days }) =>
      sorted(days.flatMap(({ day, types }) => Object.entries(types).map((cell) => [day, ...cell]))),
    sql: `SELECT time::DATE, ${table.type}, count(*)::INT FROM ${table.name} WHERE ${where} GROUP BY ALL`,
    bind,
    theirs: (rows) =>
      sorted(
        rows.map(([day, type, events]) => [
          (day as Date).toISOString().slice(0, 10),
          table.showType(type),
          events,
        ]),
      ),
  };
}

/** With durations. */
export function graph(table: Table, { query, where, bind }: Filter): Question<Replies['dfg']> {
  const { name, type, showType } = table;
  return {
    ask: (client, term) => client('dfg', { dataset, query: query(term) }),
    ours: ({ edges }) => sorted(edges.map((edge) => [edge.from, edge.to, edge.count, edge.totalSeconds])),
    sql: `
      SELECT ${type}, next, count(*)::INT, sum(epoch(next_time - time)) FROM (
        SELECT ${type}, time, lead(${type}) OVER case_order AS next, lead(time) OVER case_order AS next_time
        FROM ${name} WHERE ${where} WINDOW case_order AS (PARTITION BY ${table.case} ORDER BY ${table.order}))
      WHERE next_time IS NOT NULL GROUP BY ALL`,
    bind,
    theirs: (rows) => sorted(rows.map(([from, to, ...sums]) => [showType(from), showType(to), ...sums])),
  };
}

/** The 100 most frequent, and how many there are. */
export function variants(table: Table, { query, where, bind }: Filter): Question<Replies['variants']> {
  return {
    ask: (client, term) => client('variants', { dataset, query: query(term) }),
    ours: (reply) => reply.variants.map(({ cases }) => [reply.total, cases]),
    sql: `
      SELECT count(*) OVER ()::INT, count(*)::INT AS cases FROM (
        SELECT list(${table.type} ORDER BY ${table.order}) AS steps FROM ${table.name} WHERE ${where} GROUP BY ${table.case})
      GROUP BY steps ORDER BY cases DESC LIMIT 100`,
    bind,
    theirs: (rows) => rows,
  };
}

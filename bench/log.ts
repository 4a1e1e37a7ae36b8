import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Replies } from '../src/shared/replies';
import { openEngine } from './doors';
import { Duck, quoted, type Row } from './duckdb';
import { ACTIVITIES, FIRST_DAY, generateCases, RESOURCES } from './generate-cases';
import { contender, Report, timed } from './report';

const dataset = 'cases';
const MB = 1e6;
const edges = (where: string): string => `
  SELECT activity, next, count(*)::INT, sum(epoch(next_time - time)) FROM (
    SELECT activity, time, lead(activity) OVER case_order AS next, lead(time) OVER case_order AS next_time
    FROM log WHERE ${where} WINDOW case_order AS (PARTITION BY "case" ORDER BY time, rowid))
  WHERE next IS NOT NULL GROUP BY ALL`;
const VARIANTS = `
  SELECT count(*) OVER ()::INT, count(*)::INT AS cases FROM (
    SELECT string_agg(activity, ',' ORDER BY time, rowid) AS steps FROM log WHERE activity <> ? GROUP BY "case")
  GROUP BY steps ORDER BY cases DESC LIMIT 100`;

const ourEdges = (graph: Replies['dfg']): unknown =>
  graph.edges.map((e) => [e.from, e.to, e.count, e.totalSeconds].join()).sort();
const theirEdges = (rows: Row[]): unknown => rows.map((row) => row.join()).sort();
const dayAt = (days: number): string => new Date(FIRST_DAY + days * 86_400_000).toISOString().slice(0, 10);

export async function benchLog(folder: string, count: number, seed: number): Promise<void> {
  const file = join(folder, 'cases.csv');
  const cases = generateCases(file, count, seed);
  const report = new Report(
    `${count.toLocaleString('en')} generated log events, ${Math.round(statSync(file).size / MB)} MB of CSV`,
  );
  const { service, client } = await openEngine(join(folder, 'log-store'));
  const duck = await Duck.open(join(folder, 'log.duckdb'));
  const graphOf = (query: string) => client('dfg', { dataset, query });

  const ours = await timed(() => client('import', { dataset, paths: [file] }).then(() => graphOf('')));
  await service.idle();
  const theirs = await timed(async () => {
    await duck.run(
      `CREATE TABLE log AS SELECT * FROM read_csv(${quoted(file)}, types = {time: 'TIMESTAMP'})`,
    );
    return (await duck.prepare(edges('true')))();
  });
  report.row('File to first graph', ours.ms / 1000, theirs.ms / 1000, 's');
  report.row(
    'Disk with all indexes (DuckDB: none)',
    (await client('stats', { dataset })).bytes / MB,
    duck.bytes / MB,
    'MB',
  );

  const raceGraph = async (
    work: string,
    terms: string[][],
    query: (...term: string[]) => string,
    where: string,
  ) => {
    const statement = await duck.prepare(edges(where));
    await report.race(
      work,
      terms,
      contender((term) => graphOf(query(...term)), ourEdges),
      contender((term) => statement(...term), theirEdges),
    );
  };
  const six = <T>(make: (at: number) => T): T[] => Array.from({ length: 6 }, (_, at) => make(at));
  await raceGraph(
    'Whole graph, from counters',
    six(() => []),
    () => '',
    'true',
  );
  await raceGraph(
    'Graph of 30 days',
    six((at) => [dayAt(at * 50), dayAt(at * 50 + 30)]),
    (from, to) => `time:>=${from} time:<${to}`,
    'time >= ?::TIMESTAMP AND time < ?::TIMESTAMP',
  );
  await raceGraph(
    'Graph without one activity',
    six((at) => [ACTIVITIES[at * 3]]),
    (type) => `-type:"${type}"`,
    'activity <> ?',
  );
  await raceGraph(
    'Graph of one resource',
    six((at) => [RESOURCES[at]]),
    (name) => `resource:${name}`,
    'resource = ?',
  );

  const variants = await duck.prepare(VARIANTS);
  await report.race(
    'Variants without one activity',
    six((at) => ACTIVITIES[at * 3 + 1]),
    contender(
      (type) => client('variants', { dataset, query: `-type:"${type}"` }),
      (reply) => reply.variants.map((each) => [reply.total, each.cases]),
    ),
    contender(
      (type) => variants(type),
      (rows) => rows,
    ),
  );
  const oneCase = await duck.prepare('SELECT * FROM log WHERE "case" = ? ORDER BY time, rowid');
  await report.race(
    "One case's events",
    Array.from({ length: 300 }, (_, at) => `C${(at * 7919) % cases}`),
    contender(
      (id) => client('events', { dataset, query: `case:${id}`, oldestFirst: true }),
      ({ events }) => events.map(({ type, time }) => [type, time]),
    ),
    contender(
      (id) => oneCase(id),
      (rows) => rows.map((row) => [row[1], (row[2] as Date).toISOString()]),
    ),
  );
  await service.close();
  duck.close();
}

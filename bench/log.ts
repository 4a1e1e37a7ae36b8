import type { Replies } from '../src/shared/replies';
import { Contest, type Question, type Setting } from './contest';
import { quoted } from './duckdb';
import { raceLogExport } from './export';
import { reportImportPeak } from './footprint';
import {
  BETWEEN_DAYS,
  count,
  dataset,
  dayChart,
  dayRanges,
  EVERYTHING,
  graph,
  variants,
  type Filter,
  type Table,
} from './questions';
import { timed } from './report';

const LOG: Table = { name: 'log', type: 'activity', showType: String, case: '"case"', order: 'time, rowid' };
const COLUMNS =
  "{'case': 'VARCHAR', activity: 'VARCHAR', time: 'TIMESTAMP', resource: 'VARCHAR', amount: 'INTEGER'}";

const filter = (query: Filter['query'], where: string): Filter => ({ query, where, bind: (term) => [term] });
const OF_RESOURCE = filter((name) => `resource:${name}`, 'resource = ?');
const ABOVE_AMOUNT = filter((amount) => `amount:>${amount}`, 'amount > ?::INTEGER');
const WITHOUT_ACTIVITY = filter((name) => `-type:"${name}"`, 'activity <> ?');

const ONE_CASE: Question<Replies['events']> = {
  ask: (client, id) => client('events', { dataset, query: `case:${id}`, oldestFirst: true }),
  ours: ({ events }) => events.map(({ type, time }) => [type, time]),
  sql: 'SELECT * FROM log WHERE "case" = ? ORDER BY time, rowid',
  bind: (id) => [id],
  theirs: (rows) => rows.map((row) => [row[1], (row[2] as Date).toISOString()]),
};

async function raceImport(contest: Contest, { folder, file, report }: Setting): Promise<void> {
  const { client, duck } = contest;
  const whole = graph(LOG, EVERYTHING);
  const ours = await timed(() =>
    client('import', { dataset, paths: [file] }).then(() => whole.ask(client, '')),
  );
  await contest.idle();
  const theirs = await timed(async () => {
    await duck.run(
      `CREATE TABLE log AS SELECT * FROM read_csv(${quoted(file)}, header = true, columns = ${COLUMNS})`,
    );
    return (await duck.prepare(whole.sql))();
  });
  report.row('File to first graph', ours.ms / 1000, theirs.ms / 1000, 's');
  contest.reportDisk();
  await reportImportPeak(report, folder, file);
}

export async function benchLog(setting: Setting): Promise<void> {
  const contest = await Contest.open(setting);
  await raceImport(contest, setting);
  const common = (column: string): Promise<string[]> =>
    contest.duck.texts(
      `SELECT ${column}::VARCHAR FROM log WHERE ${column} IS NOT NULL GROUP BY ${column} ORDER BY count(*) DESC, 1 LIMIT 18`,
    );
  const [activities, resources, amounts] = [
    await common('activity'),
    await common('resource'),
    await common('amount'),
  ];
  const half = (terms: string[], odd: number): string[] => terms.filter((_, at) => at % 2 === odd);
  const cases = await contest.duck.texts(
    'SELECT "case" FROM log GROUP BY "case" ORDER BY hash("case") LIMIT 600',
  );

  await contest.race("One case's events", half(cases, 0), ONE_CASE);
  await contest.race('Count above an amount', half(amounts, 0), count(LOG, ABOVE_AMOUNT));
  await contest.race('Day chart above an amount', half(amounts, 1), dayChart(LOG, ABOVE_AMOUNT));
  await contest.race('Day chart of a busy resource', half(resources, 0), dayChart(LOG, OF_RESOURCE));
  await contest.race(
    'Graph of a twelfth of the days',
    await dayRanges(contest.duck, LOG),
    graph(LOG, BETWEEN_DAYS),
  );
  await contest.race('Graph without one activity', half(activities, 0), graph(LOG, WITHOUT_ACTIVITY));
  await contest.race('Graph of a busy resource', half(resources, 1), graph(LOG, OF_RESOURCE));
  await contest.race(
    'Variants without one activity',
    half(activities, 1).slice(0, 6),
    variants(LOG, WITHOUT_ACTIVITY),
  );
  await contest.raceAfresh('Whole day chart, after opening', dayChart(LOG, EVERYTHING));
  await contest.raceAfresh('Whole graph, after opening', graph(LOG, EVERYTHING));
  if (setting.withExport)
    await raceLogExport({ ...setting, dataset, client: contest.client, duck: contest.duck });

  await contest.finishOverHttp(async (client) => {
    const [first, ...others] = half(cases, 1);
    await contest.race('HTTP: one case, first query after start', [first], ONE_CASE, { client });
    await contest.race('HTTP: one case', others, ONE_CASE, { client });
    await contest.race('HTTP: whole graph, first time', [''], graph(LOG, EVERYTHING), { client });
    await contest.race(
      'HTTP: graph without one activity, first time',
      [activities[0]],
      graph(LOG, WITHOUT_ACTIVITY),
      { client },
    );
  });
}

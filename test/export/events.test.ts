import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { tableFromIPC } from 'apache-arrow';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeChain } from '../doors/fixtures';
import { startServer } from '../support/cli';
import { log } from '../support/records';
import { hasSharedData, sharedData } from '../support/shared-data';
import { AWKWARD_MAPPING, writeAwkwardLog } from './awkward-log';
import { EVENT_FORMATS, exportSteps } from './steps';

const { store, newFolder, json, exported, copied, graphOf } = exportSteps();
const CHAIN_FORMATS = EVENT_FORMATS.filter((format) => format !== 'xes');

const eventsOf = async (dataset: string) =>
  (await json('events', dataset, '--oldest-first', '--limit', '1000')).events;

/** Each case's events in order, without what an export may rename. */
async function historyOf(dataset: string) {
  return (await eventsOf(dataset))
    .map(({ case: id, type, time, start, attributes: a }) => {
      return [
        id,
        type,
        time,
        start,
        a['case:owner'],
        a['case:varies'],
        a['=header'],
        a.amount,
        a.urgent,
        a.due,
      ];
    })
    .sort(([a], [b]) => Number(a > b) - Number(a < b));
}

async function duckdb(sql: string) {
  const connection = await (await DuckDBInstance.create()).connect();
  return (await connection.runAndReadAll(sql)).getRowsJson();
}

beforeAll(async () => {
  // The commands go through it, which spares each of them the start of an engine.
  const server = await startServer(store);
  await json('import', 'odd', writeAwkwardLog(newFolder()), ...AWKWARD_MAPPING);
  await json('import', 'ages', writeAwkwardLog(newFolder(), [1492, 2024, 2500]), ...AWKWARD_MAPPING);
  await json('import', 'chain', writeChain(newFolder(), 1, 30));
  return () => server.stop();
});

describe('an awkward log', () => {
  test.each([...EVENT_FORMATS, 'csv.gz'])('comes back whole from %s', async (format) => {
    const copy = await copied(format, 'odd');
    expect(await historyOf(copy)).toEqual(await historyOf('odd'));
    expect(await graphOf(copy)).toEqual({ ...(await graphOf('odd')), events: 140, timing: 'waiting' });
  });

  test.each(['parquet', 'arrow'])(
    'keeps nanoseconds beyond the years of a timestamp in %s',
    async (format) => {
      expect(await historyOf(await copied(format, 'ages'))).toEqual(await historyOf('ages'));
    },
  );

  test('is exported as the view defines it', async () => {
    const view = ['odd', 'urgent:true', '--cases', 'amount:>65', '--fold-case'];
    const graph = await graphOf(...view);
    expect(graph.events).toBeLessThan(70);
    expect(await graphOf(await copied('csv', ...view))).toEqual(graph);
  });

  test('has no formula in its CSV, and no two columns of one name', async () => {
    const { data } = Papa.parse<string[]>(readFileSync(await exported('csv', 'odd'), 'utf8').trimEnd());
    expect(data[0].slice(0, 5)).toEqual(['wakeline:id', 'case', 'activity', 'time', 'wakeline:start']);
    expect(data[0]).toContain('Time_2');
    const amount = data[0].indexOf('amount');
    expect(data.map((row) => row[amount])).toContain('-69.5');
    const texts = data.flatMap((row) => row.filter((_, column) => column !== amount));
    expect(texts).toEqual(expect.arrayContaining(["'=cmd()", "''quoted", "'-1", "'@home", "'=header"]));
    expect(texts.filter((text) => /^[=+\-@]/.test(text))).toEqual([]);
  });

  test('has constant case attributes on its traces', async () => {
    const xes = readFileSync(await exported('xes', 'odd'), 'utf8');
    expect(xes.match(/key="owner"/g)).toHaveLength(7);
    expect(xes.match(/key="case:varies"/g)).toHaveLength(140);
    expect(xes).not.toContain('<img');
  });

  test('is typed for DuckDB and Arrow', async () => {
    const path = await exported('parquet', 'odd');
    const types = 'typeof("case"), typeof(amount), typeof(urgent), typeof(due), typeof("time")';
    const zoned = 'TIMESTAMP WITH TIME ZONE';
    expect(await duckdb(`select distinct ${types} from '${path}'`)).toEqual([
      ['VARCHAR', 'DOUBLE', 'BOOLEAN', zoned, expect.stringMatching(/^TIMESTAMP/)],
    ]);
    expect(
      await duckdb(
        `select count(*), count(amount), count(distinct "case"), epoch_ms(max(due)) from '${path}'`,
      ),
    ).toEqual([['140', '93', '7', String(Date.UTC(9999, 11, 31))]]);

    const { schema } = tableFromIPC(readFileSync(await exported('arrow', 'odd')));
    expect(Object.fromEntries(schema.fields.map(({ name, type }) => [name, String(type)]))).toMatchObject({
      time: 'Timestamp<NANOSECOND, UTC>',
      due: 'Timestamp<MICROSECOND, UTC>',
      amount: 'Float64',
    });
  });

  test('gives readable files for an empty view', async () => {
    const view = ['odd', 'amount:>1000'];
    expect(await duckdb(`select count("case") from '${await exported('parquet', ...view)}'`)).toEqual([
      ['0'],
    ]);
    expect(tableFromIPC(readFileSync(await exported('arrow', ...view))).numRows).toBe(0);
    expect(readFileSync(await exported('xes', ...view), 'utf8')).toMatch(/"odd"\/>\n<\/log>\n$/);
  });
});

test('XES has stand-ins for control characters, and takes a trace of any length', async () => {
  const path = join(newFolder(), 'long.jsonl');
  const row = (at: number) => ({
    case: at < 25_000 ? 'long' : 'short',
    activity: `a${String.fromCharCode(1 + (at % 2))}`,
    time: '2024-01-05T00:00:00Z',
    'case:owner': 'Ann',
  });
  writeFileSync(path, Array.from({ length: 25_002 }, (_, at) => JSON.stringify(row(at))).join('\n'));
  await json('import', 'long', path);
  const copy = await copied('xes', 'long');
  expect(await json('dfg', copy, 'case:owner:Ann')).toMatchObject({
    cases: 2,
    edges: [
      { from: 'a␁', to: 'a␂', count: 12_501 },
      { from: 'a␂', to: 'a␁', count: 12_499 },
    ],
  });
});

describe('a chain', () => {
  test.each(CHAIN_FORMATS)('comes back as a chain from %s', async (format) => {
    expect(await eventsOf(await copied(format, 'chain'))).toEqual(await eventsOf('chain'));
  });

  test('comes back as a log from XES, even without times, and stays one', async () => {
    const path = join(newFolder(), 'bare.json');
    writeFileSync(path, JSON.stringify([log(1, 0), log(1, 1), log(2, 0)]));
    await json('import', 'bare', path);
    const copy = await copied('xes', 'bare');
    const stats = { kind: 'log', events: 3, cases: 2, directlyFollows: 1 };
    expect(await json('stats', copy, '"wakeline:undated":true')).toMatchObject(stats);
    expect(await json('stats', await copied('csv', copy))).toMatchObject(stats);
  });
});

describe.skipIf(!hasSharedData)('real data', () => {
  const purchasing = ['--case', 'Case ID', '--activity', 'Activity', '--time', 'Complete Timestamp'];
  beforeAll(async () => {
    await json('import', 'sepsis', sharedData('logs/sepsis.xes.gz'));
    await json('import', 'receipt', sharedData('logs/receipt.xes.gz'));
    await json(
      'import',
      'purchasing',
      sharedData('logs/disco-purchasing.csv'),
      ...purchasing,
      '--start',
      'Start Timestamp',
    );
    await json('import', 'mainnet', sharedData('evm/mainnet-17686110'));
  });

  describe.each(['sepsis', 'receipt', 'purchasing', 'mainnet'])('%s', (dataset) => {
    test.each(dataset === 'mainnet' ? CHAIN_FORMATS : EVENT_FORMATS)(
      'comes back to the same graph from %s',
      async (format) => {
        expect(await graphOf(await copied(format, dataset))).toEqual(await graphOf(dataset));
      },
    );
  });

  test.each([[[]], [['--case', 'address']]])('mainnet %j keeps its types apart in XES', async (options) => {
    const { events, cases, types, relations, directlyFollows } = await json('stats', 'mainnet', ...options);
    const copy = await copied('xes', 'mainnet', ...options);
    expect(await json('stats', copy)).toMatchObject({
      kind: 'log',
      events,
      cases,
      types,
      relations,
      directlyFollows,
    });
  });
});

import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { header, log } from '../support/records';
import { ticketsCsv } from '../support/tickets';

const folder = mkdtempSync(join(tmpdir(), 'wakeline-test-'));
const store = join(folder, 'store');
const cli = (...args: string[]) => runCli(args, { store });
const json = (...args: string[]) => runJson(args, { store });
const file = (name: string, text: string) => (writeFileSync(join(folder, name), text), join(folder, name));

beforeAll(async () => {
  await json('import', 'tickets', file('tickets.csv', ticketsCsv(3000)), '--zone', 'Europe/Berlin');
  const records = [
    { block: header(1), logs: [log(1, 0)] },
    log(2, 0),
    { block: header(30), logs: [log(30, 0), log(30, 1)] },
  ];
  await json('import', 'chain', file('chain.json', JSON.stringify(records)));
});
afterAll(() => rmSync(folder, { recursive: true }));

test.for(['tickets', 'chain'])('DuckDB finds the days of %s in an export by day', async (dataset) => {
  const out = join(folder, `${dataset}-days/`);
  await json('export', dataset, '--out', out);
  const duck = await (await DuckDBInstance.create()).connect();
  const sql = `SELECT day::TEXT, count(*)::INT FROM read_parquet('${out}*/*.parquet', hive_partitioning = true) GROUP BY ALL ORDER BY 1`;
  const { days, undated } = await json('days', dataset);
  expect((await duck.runAndReadAll(sql)).getRows()).toEqual([
    ...days.map(({ day, events }) => [day, events]),
    ...(undated ? [[null, undated]] : []),
  ]);

  const before = readdirSync(out);
  expect(await cli('export', dataset, '--out', out)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not empty'),
  });
  expect(readdirSync(out)).toEqual(before);
});

test('--memory holds for one process, and a preset for the store', async () => {
  expect((await cli('settings', '--preset', '2GB', '--cache', '64MiB')).stdout).toMatch(
    /memory +2 GiB\ncache +64 MiB\nsegment bytes +16 MiB/,
  );
  expect((await cli('count', 'tickets', '--memory', '256MiB')).stdout).toBe('3000\n');
  expect((await json('settings', '--cache', 'default')).chosen).toEqual({ memoryBytes: 2 ** 31 });
  expect(await cli('count', 'tickets', '--memory', '300MiB')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the presets are'),
  });
});

test('values, arrivals and --explain', async () => {
  expect((await cli('values', 'tickets', 'agent', 'agent-1')).stdout).toBe('agent-1\nagent-10\n');
  const { next } = await json('arrivals', 'tickets');
  expect((await json('arrivals', 'tickets', '--offset', String(next), '--limit', '1')).events).toMatchObject([
    { case: 'T-10' },
  ]);
  expect((await cli('count', 'tickets', 'case:T-5', '--explain')).stderr).toMatch(
    /^Read 1 of 1 segments, \d+ pages/,
  );
});

test('retain wants one policy, and an age with its unit', async () => {
  expect((await cli('retain', 'chain')).status).toBe(2);
  expect((await cli('retain', 'chain', '--age', '30')).status).toBe(2);
  expect((await cli('retain', 'chain', '--newest', '1', '--dry-run')).stdout).toBe(
    '2 of 4 events would go.\n',
  );
});

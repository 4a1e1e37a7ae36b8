import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { LONG_CHAIN, PATIENTLY, scratchFolders, writeChain } from '../doors/fixtures';
import { runCli, runJson, startCli } from '../support/cli';

const newFolder = scratchFolders();
const store = newFolder();

beforeAll(() => runJson(['import', 'chain', writeChain(newFolder(), 1, LONG_CHAIN)], { store }));

test('an export takes a relative path, and replaces what a link points to', async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'old.csv'), 'old', { mode: 0o600 });
  symlinkSync('old.csv', join(cwd, 'link.CSV'));
  const reply = await runJson(['export', 'chain', 'block:1..3', '--out', 'link.CSV'], { store, cwd });
  const { size, mode } = statSync(join(cwd, 'old.csv'));
  expect(reply).toMatchObject({ format: 'csv', events: 6, bytes: size });
  expect([lstatSync(join(cwd, 'link.CSV')).isSymbolicLink(), mode & 0o077]).toEqual([true, 0]);
});

test.each([
  [['--out', 'a.txt'], 2, /\.csv, \.jsonl, .*\.png/],
  [[], 2, /--out/],
  [['--out', '.', '--format', 'csv'], 2, /not an ordinary file/],
  [['--out', 'missing/a.csv'], 1, /Cannot write .*a\.csv/],
  [['adress:1', '--out', 'a.csv'], 2, /address/],
])('export %j fails and leaves nothing', async (args, status, message) => {
  const cwd = newFolder();
  const result = await runCli(['export', 'chain', ...args], { store, cwd });
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual([]);
});

test.each(['a.xes', 'a.csv.gz'])('Ctrl-C leaves the old %s', async (name) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, name), 'old');
  const exporting = startCli(['export', 'chain', '--out', name, '--json'], { store, cwd });
  await expect.poll(() => readdirSync(cwd), PATIENTLY).toHaveLength(2);
  expect(JSON.parse((await exporting.stop('SIGINT')).stdout).error.code).toBe('CANCELLED');
  expect([readdirSync(cwd), readFileSync(join(cwd, name), 'utf8')]).toEqual([[name], 'old']);
});

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { BIN, runCli, runJson } from '../support/cli';
import { AMBIGUOUS_LOG, scratchFolders, TRANSFER, writeChain } from './fixtures';

const newFolder = scratchFolders();
const store = newFolder();
const cli = (...args: string[]) => runCli(args, { store });
const json = (...args: string[]) => runJson(args, { store });

function writeLog(text: string): string {
  const path = join(newFolder(), 'log.csv');
  writeFileSync(path, text);
  return path;
}

const orders = writeLog(`case,activity,time,clerk
a,Open,2024-01-05T09:00:00Z,Ann Lee
a,Check,2024-01-05T10:30:00Z,Bob
a,Close,2024-01-08T10:30:00Z,Bob
A,Open,2024-01-05T23:30:00Z,Bob
b,Open,2024-01-06T09:00:00Z,Bob
b,Close,2024-01-06T09:00:30Z,Bob
`);
const unusual = writeLog(`Nr;Was;Stand;Von;Bis
1;Prüfen;neu;05.01.2024 09:00;05.01.2024 09:30
1;Prüfen;Test;05.01.2024 10:00;05.01.2024 10:10
1;Zahlen;neu;15.01.2024 09:30;15.01.2024 09:45
`);
const ambiguous = writeLog(AMBIGUOUS_LOG);

beforeAll(() => json('import', 'orders', orders));

test.each([
  [['events', 'orders'], /^\w{26} +2024-01-05T09:00\S+ +Open +a +clerk="Ann Lee"$/m],
  [['dfg', 'orders', '--durations'], /time between events:\n.*MEDIAN[^]*^Open +Check +1 +1 +1\.5 h +1\.5 h/m],
  [['variants', 'orders'], /^3 variants in 3 cases[^]*33\.3% +30 s +Open -> Close$/m],
  [['cases', 'orders', '--limit', '1'], /^a +2024-01-05\S+ +2024-01-08\S+ +3\.1 d +3\n$/m],
  [['cases', 'orders', '--sort', 'events', '--ascending', '--offset', '1'], /EVENTS\nb .*\na .*\n$/],
  [['relation-days', 'orders', '--from', 'Open', '--to', 'Close'], /COUNT\n2024-01-06 +Open +Close +1\n$/],
  [['count', 'orders', '-type:Open', '--cases', 'type:Check'], /^2\n$/],
  [['count', 'orders', 'follows(Open -> Close)'], /^2\n$/],
  [['stats', 'orders', '--fold-case'], /^cases +2$/m],
  [['dfg', 'orders', '--case', 'clerk'], /^6 events in 2 cases/],
  [['dfg', 'orders', '--activity', 'clerk'], /^Ann Lee +Bob +1/m],
  [['resolve', 'b'], /^orders +case +b$/m],
  [['datasets'], /^orders +log +- +2024-01-05 +2024-01-08 .* UTC$/m],
  [['preview', unusual, '--case', 'Nr'], /^case +Nr$[^]*--activity[^]*^Was +Prüfen \| Zahlen$/m],
])('%j prints for people', async (args, expected) => {
  expect(await cli(...args)).toMatchObject({ status: 0, stdout: expect.stringMatching(expected) });
});

test('a list may be longer than one page', async () => {
  const rows = Array.from({ length: 10_050 }, (_, at) => `c${at},Open,2024-01-05T09:00:00Z\n`);
  await json('import', 'many', writeLog(`case,activity,time\n${rows.join('')}`));
  const { cases } = await json('cases', 'many', '--offset', '10', '--limit', '10030');
  expect(new Set(cases.map((summary) => summary.case)).size).toBe(10_030);
  expect((await cli('cases', 'many')).stderr).toBe('More: --offset 100\n');
});

test('--case TYPE=FIELD leaves the other types out, and says so', async () => {
  await json('import', 'chain', writeChain(newFolder(), 1, 30));
  const { stdout } = await cli('dfg', 'chain', '--case', `${TRANSFER}=address`);
  expect(stdout).toMatch(/^30 events in 1 case.*\n30 more events have no case/);
});

test('import lists the columns that it cannot map, and takes a mapping', async () => {
  expect(await cli('import', 'german', unusual)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^(?=.*--case)(?=.*Stand)/s),
  });
  const mapping = '--case Nr --activity Was --activity Stand --start Von --time Bis --zone Europe/Berlin';
  await json(
    'import',
    'german',
    unusual,
    ...mapping.split(' '),
    '--activity-prefix',
    'x:',
    '--ignore',
    'type:"x:Prüfen+Test"',
  );
  expect((await json('events', 'german', '--oldest-first')).events).toMatchObject([
    { type: 'x:Prüfen+neu', start: '2024-01-05T08:00:00.000Z', time: '2024-01-05T08:30:00.000Z' },
    { type: 'x:Zahlen+neu' },
  ]);
  expect((await cli('dfg', 'german')).stdout).toMatch(/working time[^]*30 min[^]*waiting time[^]*10 d/);
});

test('import offers to fold ids, but only where that would change something', async () => {
  expect((await cli('import', 'folds', orders)).stderr).toMatch(/1 of 3 case ids .*--fold-case/);
  expect((await cli('import', 'plain', orders, '--ignore', 'case:A')).stderr).not.toContain('--fold-case');
});

test('without a terminal a question fails and names its option; undo takes an import back', async () => {
  const failure = (option: string) => ({ status: 1, stderr: expect.stringContaining(option) });
  expect(await cli('import', 'unsure', ambiguous)).toMatchObject(failure('--time-format'));
  await json('import', 'twice', orders);
  expect(await cli('import', 'twice', orders)).toMatchObject(failure('--on-overlap'));
  expect((await json('import', 'twice', orders, '--on-overlap', 'append')).total.events).toBe(12);
  expect((await cli('undo', 'twice')).stdout).toMatch(/^removed +6\nevents left +6$/m);
});

test('the zone can be changed, and the raw log switched off', async () => {
  await json('import', 'set', orders);
  expect((await cli('configure', 'set', '--zone', 'Asia/Tokyo')).stdout).toMatch(
    /Asia\/Tokyo\nraw log +kept/,
  );
  expect((await json('days', 'set')).days[0]).toMatchObject({ day: '2024-01-05', events: 2 });
  expect((await json('configure', 'set', '--no-events')).dataset.keepsEvents).toBe(false);
  await json('import', 'lean', orders, '--no-events');
  expect(JSON.parse((await cli('events', 'lean', '--json')).stdout).error.code).toBe('NO_EVENTS');
  expect((await json('export', 'lean', '--out', join(newFolder(), 'a.svg'))).events).toBe(6);
});

const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

describe.skipIf(!hasScript)('on a terminal', () => {
  /** Types the next of `keys` at each prompt. */
  async function importTyping(dataset: string, path: string, keys: string[]) {
    const command = 'exec "$NODE" "$BIN" import "$DATASET" "$FILE"';
    const env = { NODE: process.execPath, BIN, DATASET: dataset, FILE: path, WAKELINE_STORE: store };
    const terminal = spawn('script', ['-qec', command, '/dev/null'], { env: { ...process.env, ...env } });
    terminal.stdout.on('data', (text) => {
      if (String(text).includes('Enter to cancel')) terminal.stdin.write(keys.shift() ?? '\n');
    });
    const [status] = await once(terminal, 'close');
    return { status, unused: keys.length };
  }

  test('import asks, and asks again until it is answered', async () => {
    expect(await importTyping('asked', ambiguous, ['9\n', '1\n'])).toEqual({ status: 0, unused: 0 });
    expect(await importTyping('asked', ambiguous, ['1\n', 'append\n'])).toEqual({ status: 0, unused: 0 });
    expect((await json('count', 'asked')).count).toBe(4);
  });

  test.each(['\n', '\x03', '\x04'])('%j cancels', async (key) => {
    expect(await importTyping('orders', orders, [key])).toEqual({ status: 1, unused: 0 });
    expect((await json('count', 'orders')).count).toBe(6);
  });
});

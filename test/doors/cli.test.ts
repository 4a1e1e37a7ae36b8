import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { runCli, runJson, startCli } from '../support/cli';
import {
  blockHash,
  chainText,
  LONG_CHAIN,
  scratchFolders,
  TOKEN,
  transactionHash,
  writeChain,
} from './fixtures';

const newFolder = scratchFolders();
const store = newFolder();
const cli = (...args: string[]) => runCli(args, { store });
const json = (...args: string[]) => runJson(args, { store });

beforeAll(async () => {
  await json('import', 'chain', writeChain(newFolder(), 1, 30), writeChain(newFolder(), 41, 50));
  await json('import', 'large', writeChain(newFolder(), 1001, 7000));
});

describe('reading', () => {
  test('resolve exits with 1 when it finds nothing, and still prints the document', async () => {
    expect((await cli('resolve', transactionHash(5))).stdout).toMatch(/^chain +transaction +5 +0 +0xc2/m);
    expect(await cli('resolve', blockHash(35), '--json')).toMatchObject({
      status: 1,
      stdout: '{"matches":[]}\n',
    });
  });

  test.each([
    [['count', 'chain'], /^80\n$/],
    [['count', 'chain', 'block:1..5 -type:Transfer'], /^5\n$/],
    [['days', 'chain'], /^2024-01-05 +48 .*Transfer 24/m],
    [['dfg', 'chain'], /^80 events in 40 cases[^]*^Transfer +40 +40 +0 +40$/m],
    [['stats', 'chain'], /^events covered +1\.\.30, 41\.\.50$/m],
    [['datasets'], /^chain +evm +- +1 +50 +40 +40 +80 /m],
    [['block', 'chain', '7'], new RegExp(`^hash +${blockHash(7)}$[^]*${transactionHash(7)}`, 'm')],
    [
      ['events', 'chain', '--limit', '2'],
      new RegExp(`^50-0-0 +2024-01-07T01:00\\S+ +Transfer +${TOKEN}`, 'm'),
    ],
    [['--version'], new RegExp(`^${version}\n$`)],
    [['count', '--help'], /^Usage: wakeline count/],
  ])('%j prints for people', async (args, expected) => {
    expect(await cli(...args)).toMatchObject({ status: 0, stdout: expect.stringMatching(expected) });
  });

  test('gaps are told on stderr, where there are any', async () => {
    expect((await cli('count', 'chain')).stderr).toMatch(/^Partial.* 31\.\.40/);
    expect((await cli('count', 'chain', 'block:1..30')).stderr).toBe('');
  });

  test.each([
    [['count', 'chain', '-type:Transfer', '--json']],
    [['--json', 'count', 'chain', '--', '-type:Transfer']],
    [['count', '--json', 'chain', '-has:topic1 -type:Transfer']],
  ])('a query may start with a minus: %j', async (args) => {
    expect(JSON.parse((await cli(...args)).stdout).count).toBe(40);
  });

  test('--store works on either side of the command, and wins over the environment', async () => {
    for (const args of [
      ['--store', store, 'count', 'chain'],
      ['count', 'chain', '-type:Transfer OR type:Transfer', `--store=${store}`],
    ]) {
      expect((await runCli(args, { store: newFolder() })).stdout).toBe('80\n');
    }
  });

  test('events pages by the cursor that it prints', async () => {
    const { stderr } = await cli('events', 'chain', '-block:1', '--oldest-first', '--limit', '3');
    const [, cursor] = /--cursor (\S+)/.exec(stderr)!;
    const { events } = await json('events', 'chain', '-block:1', '--oldest-first', '--cursor', cursor);
    expect(events[0].id).toBe('3-0-1');
  });

  test('a limit beyond one page arrives whole through a pipe', async () => {
    const { events, next } = await json('events', 'large', '--limit', '11999');
    expect(new Set(events.map(({ id }) => id)).size).toBe(11_999);
    expect((await json('events', 'large', '--cursor', next)).events).toMatchObject([{ id: '1001-0-0' }]);
  });

  test('a reader that leaves early causes no complaint', async () => {
    const { child, finished } = startCli(['events', 'large', '--limit', '12000'], { store });
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await finished).toMatchObject({ status: 0, stderr: '' });
  });
});

test.each([
  [['cuont'], 2, 'BAD_REQUEST', /Did you mean count/],
  [['count'], 2, 'BAD_REQUEST', /missing required argument/],
  [['count', 'chain', 'a', 'b'], 2, 'BAD_REQUEST', /too many arguments/],
  [['events', 'chain', '-type:Transfer', '--limt', '5'], 2, 'BAD_REQUEST', /'--limt'.*--limit/],
  [['events', 'chain', '--limit', 'ten'], 2, 'BAD_REQUEST', /whole number/],
  [['events', 'chain', '--limit', '0'], 2, 'BAD_REQUEST', /limit/],
  [['import', 'chain', 'a', '--covers', '5'], 2, 'BAD_REQUEST', /FROM\.\.TO/],
  [['serve', '--port', '70000'], 2, 'BAD_REQUEST', /65535/],
  [['count', 'chain', 'adress:1'], 2, 'BAD_QUERY', /Did you mean "address"/],
  [['count', 'nothing'], 1, 'NOT_FOUND', /nothing/],
])('%j exits with %i and %s', async (args, status, code, message) => {
  expect(await cli(...args)).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
  const asJson = await cli(...args, '--json');
  expect(asJson.status).toBe(status);
  expect(JSON.parse(asJson.stdout)).toEqual({ error: { code, message: expect.stringMatching(message) } });
});

describe('writing', () => {
  test('import takes relative paths and its options', async () => {
    const cwd = newFolder();
    const bareLogs = JSON.parse(chainText(3, 3)).logs.map((log) => ({ ...log, address: undefined }));
    writeFileSync(join(cwd, 'logs.json'), JSON.stringify(bareLogs));
    const options = ['--chain-id', '10', '--covers', '1..9', '--address', TOKEN];
    await runJson(['import', 'bare', 'logs.json', ...options], { store, cwd });

    expect((await json('datasets')).datasets).toContainEqual(
      expect.objectContaining({ name: 'bare', chainId: 10 }),
    );
    expect(await json('count', 'bare', `address:${TOKEN} block:1..9`)).toEqual({
      count: 2,
      gaps: [],
      partial: false,
    });
  });

  test('a bad row refuses the import unless it is skipped, and is told either way', async () => {
    const path = writeChain(newFolder(), 101, 103);
    appendFileSync(path, `{"block": oops}\n${chainText(104, 104)}`);
    const told = expect.stringContaining(basename(path));
    expect(await cli('import', 'flawed', path)).toMatchObject({ status: 1, stderr: told });
    expect(await cli('import', 'flawed', path, '--skip-bad-rows')).toMatchObject({ status: 0, stderr: told });
    expect((await json('count', 'flawed')).count).toBe(8);
  });

  test('control codes do not reach the terminal', async () => {
    const name = 'a\x1b[2J\x9b\u202e.json';
    const { stdout, stderr } = await cli('import', 'chain', name, '--json');
    expect(stderr).toContain('a\\u001b[2J\\u009b\\u202e.json');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(JSON.parse(stdout).error.message).toContain(name);
  });

  test('Ctrl-C cancels an import, and nothing changes', async () => {
    const before = await json('stats', 'chain');
    const importing = startCli(['import', 'chain', writeChain(newFolder(), 1, LONG_CHAIN), '--json'], {
      store,
    });
    await importing.printed('stderr', /reading \d+%/);
    const { status, stdout } = await importing.stop('SIGINT');
    expect([status, JSON.parse(stdout).error.code]).toEqual([1, 'CANCELLED']);
    expect(await json('stats', 'chain')).toEqual(before);
  });

  test('demo gives a hash that resolves and leaves nothing to index; compact and delete follow', async () => {
    const options = { store: newFolder() };
    const { hash, total } = await runJson(['demo'], options);
    expect((await runJson(['datasets'], options)).datasets).toMatchObject([
      { generated: true, indexing: false },
    ]);
    expect((await runJson(['resolve', hash], options)).matches).toMatchObject([{ dataset: 'demo', hash }]);
    expect((await runJson(['compact', 'demo'], options)).dataset.events).toBe(total.events);
    expect((await runCli(['delete', 'demo'], options)).stdout).toBe('Deleted demo.\n');
    expect(await runJson(['datasets'], options)).toEqual({ datasets: [] });
  });
});

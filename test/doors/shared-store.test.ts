import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, runJson, startCli, startServer } from '../support/cli';
import { LONG_CHAIN, PATIENTLY, post, scratchFolders, writeChain } from './fixtures';

const newFolder = scratchFolders();
const shortChain = writeChain(newFolder(), 1, 30);
const longChain = writeChain(newFolder(), 1, LONG_CHAIN);

async function serving(store: string) {
  const server = await startServer(store);
  onTestFinished(async () => {
    await server.stop();
  });
  return server;
}

async function startLongImport(store: string, dataset = 'long') {
  const importing = startCli(['import', dataset, longChain, '--json'], { store });
  await importing.printed('stderr', /reading/);
  return importing;
}

test.each([
  ['short', 'store'],
  ['too long for a socket', 'é'.repeat(60)],
])('a command runs through serve when the path is %s, however it is spelt', async (_name, name) => {
  const store = join(newFolder(), name);
  const server = await serving(store);
  const alias = join(newFolder(), 'alias');
  symlinkSync(store, alias, 'junction');
  await runJson(['import', 'chain', shortChain], { store: alias });
  expect((await post(server.url, 'count', { dataset: 'chain' })).body.count).toBe(60);
});

test('only the owner can reach the socket', async () => {
  const store = newFolder();
  await serving(store);
  expect(statSync(join(store, 'run/socket')).isSocket()).toBe(true);
  expect(statSync(join(store, 'run')).mode & 0o777).toBe(0o700);
});

test('commands started at once on a new store all succeed', async () => {
  const store = join(newFolder(), 'new');
  const names = ['a', 'b', 'c', 'd'];
  const results = await Promise.all(
    names.flatMap((name) => [
      runCli(['import', name, shortChain], { store }),
      runCli(['datasets'], { store }),
    ]),
  );
  expect(results.filter(({ status }) => status !== 0)).toEqual([]);
  const { datasets } = await runJson(['datasets'], { store });
  expect(datasets).toMatchObject(names.map((name) => ({ name, events: 60 })));
});

test('servers started at once share a secret, and one takes over from the other', async () => {
  const store = join(newFolder(), 'new');
  const [one, other] = await Promise.all([serving(store), serving(store)]);
  expect(new URL(one.url).pathname).toBe(new URL(other.url).pathname);
  await post(one.url, 'import', { dataset: 'chain', paths: [shortChain] });

  // Either may be the holder, so each in turn is outlived by a guest.
  const guest = await serving(store);
  for (const server of [one, other]) {
    await server.stop();
    expect((await post(guest.url, 'count', { dataset: 'chain' })).body.count).toBe(60);
  }
});

test('a command that holds the store lets a guest finish before it exits', async () => {
  const store = newFolder();
  const holder = await startLongImport(store, 'first');
  const guest = await serving(store);
  const imported = post(guest.url, 'import', { dataset: 'second', paths: [longChain], job: 'guest' });
  await expect
    .poll(async () => (await post(guest.url, 'jobs')).body.jobs, PATIENTLY)
    .toContainEqual(expect.objectContaining({ job: 'guest' }));
  await holder.stop('SIGINT');
  expect((await imported).body.added.blocks).toBe(LONG_CHAIN);
});

test('a guest that is killed aborts its import', async () => {
  const store = newFolder();
  const server = await serving(store);
  await (await startLongImport(store)).stop('SIGKILL');
  await expect.poll(async () => (await post(server.url, 'jobs')).body.jobs, PATIENTLY).toEqual([]);
  expect((await post(server.url, 'datasets')).body).toEqual({ datasets: [] });
});

test('when the holder is killed its guest says so, and the next holder replaces the stale socket', async () => {
  const store = newFolder();
  const server = await serving(store);
  await runJson(['import', 'chain', shortChain], { store });
  const guest = await startLongImport(store);
  await server.stop('SIGKILL');
  const { status, stdout } = await guest.finished;
  expect([status, JSON.parse(stdout).error.message]).toEqual([1, expect.stringContaining('ended before')]);

  await serving(store);
  expect((await runJson(['datasets'], { store })).datasets).toMatchObject([{ name: 'chain', events: 60 }]);
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Anvil, calls } from '../support/anvil';
import { runCli, runJson, startServer } from '../support/cli';
import { fillChain } from './support';

test('the command follows a node, is resumed by serve after a kill, and asks about a reset', async () => {
  const anvil = await Anvil.start();
  const store = mkdtempSync(join(tmpdir(), 'wakeline-test-'));
  onTestFinished(() => anvil.stop().finally(() => rmSync(store, { recursive: true, force: true })));
  const [token] = await fillChain(anvil, 2, 1);
  // Enough for the workers.
  await anvil.send(calls.scatter(token, 600));
  const expectLevel = async () => {
    const { events } = await runJson(['events', 'dev', '--oldest-first', '--limit', '1000'], { store });
    const place = ({ blockHash, logIndex, data }) => [blockHash, Number(logIndex), data];
    expect(events.map(place)).toEqual((await anvil.logs()).map(place));
  };
  const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

  await runJson(['follow', 'dev', anvil.url, '--to', '9'], { store });
  await expectLevel();

  const killed = await startServer(store);
  onTestFinished(() => void killed.child.kill('SIGKILL'));
  await anvil.send(calls.scatter(token, 2, 700));
  await fetch(`${killed.url}/api/follow`, {
    method: 'POST',
    body: JSON.stringify({ dataset: 'dev', source: anvil.url }),
  });
  await eventually(expectLevel);
  await killed.stop('SIGKILL');

  await anvil.reorg(3, [[calls.scatter(token, 3, 900), 0]]);
  const server = await startServer(store);
  await eventually(expectLevel).finally(() => server.stop());

  await anvil.rpc('anvil_reset');
  await fillChain(anvil, 1, 1);
  const unanswered = await runCli(['follow', 'dev', anvil.url, '--to', '5'], { store });
  expect(unanswered).toMatchObject({ status: 1, stderr: expect.stringContaining('may have been reset') });
  await runJson(['follow', 'dev', anvil.url, '--to', '5', '--answer', 'restart'], { store });
  await expectLevel();
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { AMBIGUOUS_LOG, post, scratchFolders } from '../doors/fixtures';
import { BIN, runCli, runJson, startCli, startServer, type RunningCli } from '../support/cli';
import { startBroker } from '../support/kafka';
import { startRefusingNode } from './refusing-node';
import { eventually, jsonLines, jsonOf, numbers } from './steps';

const newFolder = scratchFolders();
const running: RunningCli[] = [];
const tracked = <Cli extends RunningCli>(cli: Cli) => (running.push(cli), cli);
afterEach(() => Promise.all(running.splice(0).map((cli) => cli.stop('SIGKILL'))));

const counts = (url: string, count: number) =>
  eventually(async () =>
    expect((await post(url, 'count', { dataset: 'live' })).body).toMatchObject({ count }),
  );

function fileWith(text: string) {
  const path = join(newFolder(), 'events.log');
  writeFileSync(path, text);
  return path;
}

test('killing the process during Kafka ingest gives every event exactly once', async () => {
  const [store, broker] = [newFolder(), await startBroker(2)];
  const [batches, size] = [16, 1500];
  const produce = (batch: number) =>
    broker.produce(
      'orders',
      [...numbers(batch * size, (batch + 1) * size).map(jsonOf), 'junk'],
      '-X',
      'batch.num.messages=100',
    );
  const args = ['follow', 'live', `kafka://${broker.address}/orders`];
  try {
    await produce(0);
    await runJson([...args, '--to', '10'], { store });
    for (let batch = 1; batch < batches; batch += 5) {
      const server = tracked(await startServer(store));
      const { sources } = (await post(server.url, 'sources')).body;
      await post(server.url, 'follow', { dataset: 'live', source: args[2] });
      const producing = Promise.all(numbers(batch, batch + 5).map(produce));
      // As soon as more is stored, while further messages are being fetched, parsed and written.
      await eventually(async () =>
        expect((await post(server.url, 'count', { dataset: 'live' })).body.count).toBeGreaterThan(
          sources[0].tally.events + size,
        ),
      );
      await server.stop('SIGKILL');
      await producing;
    }
    const { tally } = await runJson([...args, '--to', '1000000'], { store });
    expect(tally).toMatchObject({ events: batches * size, setAside: batches, missed: 0 });
  } finally {
    await broker.stop();
  }
  const { url } = tracked(await startServer(store));
  const stored: number[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const { body } = await post(url, 'events', { dataset: 'live', oldestFirst: true, limit: 10_000, cursor });
    stored.push(...body.events.map(({ attributes }: { attributes: { n: number } }) => attributes.n));
    cursor = body.next;
  }
  expect(stored).toEqual(numbers(0, batches * size));
});

test('POST events is all or none, and survives a kill once it has answered', async () => {
  const store = newFolder();
  const server = tracked(await startServer(store));
  const send = async (body: string | Buffer, query = '') => {
    const reply = await fetch(`${server.url}/datasets/live/events${query}`, { method: 'POST', body });
    return [reply.status, await reply.json()];
  };
  const refusal = (status: number, cause: string) => [
    status,
    { error: { code: expect.any(String), message: expect.stringContaining(cause) } },
  ];
  expect(await send(jsonLines(0, 2000))).toEqual([200, { appended: 2000, total: 2000 }]);
  expect(await send(`${jsonLines(0, 1999)}{"case":1}`)).toEqual(refusal(422, 'line 2000'));
  expect(await send(Buffer.from(`${jsonOf(0)}\n{"case":"\xff"}`, 'latin1'))).toEqual(
    refusal(422, 'line 2, the text is not UTF-8'),
  );
  expect(await send('')).toEqual(refusal(400, 'no events'));
  expect(await send(jsonOf(0), '?timeformat=iso')).toEqual(refusal(400, '"timeformat" is unknown'));
  expect(
    await send('{"id":1,"activity":"Pay","time":"03/04/2024"}', '?case=id&timeFormat=dd/MM/yyyy'),
  ).toEqual([200, { appended: 1, total: 2001 }]);
  await server.stop('SIGKILL');
  expect(await runJson(['count', 'live'], { store })).toMatchObject({ count: 2001 });
});

test('a source moves between follow and serve as each ends, and rests during short commands', async () => {
  const [store, path] = [newFolder(), fileWith(jsonLines(0, 2))];
  const holder = tracked(
    startCli(['follow', 'live', 'events.log', '--json'], { store, cwd: join(path, '..') }),
  );
  await holder.printed('stderr', /live: .*2 events/);
  const server = tracked(await startServer(store));
  const { status, stdout } = await holder.stop('SIGINT');
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { source: path, tally: { events: 2 } }]);

  // With no request to prompt it, the server takes the store and the source.
  appendFileSync(path, jsonLines(2, 4));
  await eventually(async () =>
    expect(await runJson(['count', 'live'], { store })).toMatchObject({ count: 4 }),
  );

  const guest = tracked(startCli(['follow', 'live', path], { store }));
  await guest.printed('stderr', /4 events/);
  await server.stop('SIGKILL');
  appendFileSync(path, jsonLines(4, 5));
  await guest.printed('stderr', /5 events/);
  expect(await guest.stop()).toMatchObject({ status: 0 });

  appendFileSync(path, jsonLines(5, 6));
  const { sources } = await runJson(['sources'], { store });
  expect(sources).toMatchObject([{ state: 'stopped', tally: { events: 5 } }]);
  await counts(tracked(await startServer(store)).url, 6);
  await runJson(['sources', 'remove', sources[0].id], { store });
  expect((await runCli(['sources', 'live'], { store })).stdout.trim().split('\n')).toHaveLength(1);
});

test('a question is asked on a terminal, and elsewhere names its option', async () => {
  const [store, path] = [newFolder(), fileWith(AMBIGUOUS_LOG)];
  expect(await runCli(['follow', 'live', path], { store })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--answer: "dd/MM/yyyy", "MM/dd/yyyy"'),
  });
  const answered = tracked(startCli(['follow', 'live', path, '--answer', 'dd/MM/yyyy'], { store }));
  await answered.printed('stderr', /2 events/);

  const env = { ...process.env, WAKELINE_STORE: store, NODE: process.execPath, BIN, FILE: path };
  const terminal = spawn('script', ['-qefc', '"$NODE" "$BIN" follow asked "$FILE"', '/dev/null'], { env });
  let shown = '';
  terminal.stdout.on('data', (text) => (shown += text));
  try {
    await eventually(() => expect(shown).toContain('Choose 1 to 2'));
    terminal.stdin.write('2\n');
    await eventually(() => expect(shown).toContain('2 events'));
  } finally {
    terminal.stdin.write('\x03');
    await once(terminal, 'close');
  }
  const { datasets } = await runJson(['datasets'], { store });
  expect(datasets).toMatchObject([
    { firstTime: '2024-01-02T09:00:00.000Z' },
    { firstTime: '2024-02-01T09:00:00.000Z' },
  ]);
});

test('follow prints no key, from the URL or from the environment', async () => {
  const [store, node] = [newFolder(), await startRefusingNode()];
  const env = { WAKELINE_HEADERS: 'X-Key: SECRET2' };
  const result = await runCli(['follow', 'live', `http://${node.host}/SECRET1`, '--json'], {
    store,
    env,
  }).finally(node.close);
  expect(node.requests[0]).toContain('/SECRET1 SECRET2');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('unknown key') });
  expect(result.stdout + result.stderr).not.toContain('SECRET');
});

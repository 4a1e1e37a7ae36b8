import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Follower } from '../../src/main/host/live/follower';
import { redactorFor } from '../../src/main/host/live/redact';
import { Run } from '../../src/main/host/live/run';
import { WakelineError } from '../../src/shared/errors';
import { startRefusingNode } from './refusing-node';
import { eventually, jsonLines, liveStore } from './steps';

const live = liveStore();
const { expectEvents, expectStatus } = live;

test('a source is remembered, and runs only where the store is served', async () => {
  const { id } = await live.follow(live.store.textFile(jsonLines(0, 2), 'log'));
  await expectEvents([0, 1]);
  await live.store.restart();
  expect(await live.status()).toMatchObject({ id, state: 'stopped', tally: { events: 2 } });
  await live.store.call('runSources', {});
  expect(await live.store.call('leaveSource', { id })).toMatchObject({ state: 'running' });

  await live.store.call('pauseSource', { id });
  await live.restart();
  expect(await live.status()).toMatchObject({ state: 'paused' });
  await live.store.call('resumeSource', { id });
  await expectStatus({ state: 'running', phase: 'live' });
});

test('a log has several sources, which go when it is deleted', async () => {
  await live.follow('random', { rate: 1000 });
  await expectStatus({ tally: {} });
  await live.follow(live.store.textFile(jsonLines(0, 2), 'log'));
  await expectStatus({ tally: { events: 2 } });
  expect((await live.store.call('sources', {})).sources).toHaveLength(2);
  await live.store.call('delete', { dataset: 'live' });
  await live.restart();
  expect(await live.store.call('sources', {})).toEqual({ sources: [] });
  expect(await live.store.call('datasets', {})).toEqual({ datasets: [] });
});

test('random goes on with its open cases, and stays out of real data', async () => {
  await live.follow('random', { rate: 50_000, to: 300 });
  await expectStatus({ state: 'finished' });
  await live.restart();
  expect(await live.status()).toMatchObject({ state: 'finished', tally: { events: 300 } });
  await live.follow('random', { rate: 50_000, to: 3000 });
  await expectStatus({ state: 'finished' });
  const { events, cases, nodes } = await live.store.call('dfg', { dataset: 'live' });
  expect(events).toBe(3000);
  expect(nodes.filter(({ starts }) => starts > 0)).toMatchObject([{ type: 'Receive order', count: cases }]);
  expect((await live.store.call('datasets', {})).datasets).toMatchObject([{ generated: true }]);

  await live.store.call('delete', { dataset: 'live' });
  await live.store.call('append', { dataset: 'live', lines: jsonLines(0, 1) });
  await live.follow('random');
  await expectStatus({ state: 'failed', lastError: { code: 'CONFLICT' } });
});

test('a chain has one source, whose keys are in no reply and in no file but its own', async () => {
  const node = await startRefusingNode();
  const filesWith = (text: string) =>
    readdirSync(live.store.directory, { recursive: true, encoding: 'utf8' }).filter((name) => {
      const path = join(live.store.directory, name);
      return statSync(path).isFile() && readFileSync(path).includes(text);
    });
  try {
    const first = await live.follow(`http://${node.host}/v2/FIRST-KEY`);
    const second = await live.follow(`http://ann:SECRET1@${node.host}/v2/SECRET2?key=SECRET3`, {
      headers: { 'X-Key': 'SECRET4' },
    });
    expect(second).toMatchObject({ id: first.id, source: `http://${node.host}/…` });
    const status = await expectStatus({ lastError: { message: expect.stringContaining('unknown key') } });
    expect(node.requests.at(-1)).toMatch(/SECRET2.*SECRET3.*SECRET4/);
    expect(JSON.stringify([second, status])).not.toMatch(new RegExp(`SECRET|${btoa('ann:SECRET1')}`));
    expect([filesWith('SECRET'), filesWith('FIRST-KEY')]).toEqual([['sources.json'], []]);
    expect(statSync(join(live.store.directory, 'sources.json')).mode & 0o777).toBe(0o600);

    await expect(live.follow('random')).rejects.toThrow('has a source that brings a chain');
    await live.store.call('removeSource', { id: first.id });
    expect(filesWith('SECRET')).toEqual([]);
  } finally {
    node.close();
  }
});

test.each([
  ['wss://node.invalid/SECRET', {}, 'A source is an http'],
  ['http://[SECRET', {}, 'is not one'],
  ['kafka://ann:SECRET@broker.invalid', {}, 'kafka://HOST:PORT/TOPIC'],
  ['/node.invalid/v2/SECRET', {}, 'no such file'],
  ['random', { headers: 'Authorization: SECRET' }, 'headers are an object'],
  ['random', { headers: { Key: 'SECRET\r\nHost: other' } }, 'printable'],
  ['random', { password: 'SECRET' }, '"password" does not apply'],
])('%s with %j is refused without being quoted', async (source, options, cause) => {
  const error = await live.follow(source, options).catch((thrown: Error) => thrown);
  expect(error).toMatchObject({ message: expect.stringContaining(cause) });
  expect((error as Error).message).not.toContain('SECRET');
  expect(await live.store.call('sources', {})).toEqual({ sources: [] });
});

test.each([
  ['GET https://node.invalid/v2/a%2Bb0123456789?token=t0k3n failed.', 'GET https://node.invalid/… failed.'],
  ['bad key a+b0123456789', 'bad key …'],
  ['bad key a+b012345', 'bad key …'],
  ['token "t0k3n", password "p\\"w"', 'token "…", password "…"'],
  ['Bearer abc.def has expired', '… has expired'],
  ['eth_getLogs is not in v2', 'eth_getLogs is not in v2'],
])('%s is redacted to %s', (text, redacted) => {
  const source = 'https://node.invalid/v2/a%2Bb0123456789?token=t0k3n';
  const redact = redactorFor({
    id: '',
    dataset: '',
    source,
    password: 'p"w',
    headers: { Authorization: 'Bearer abc.def' },
  });
  expect(redact(text)).toBe(redacted);
});

test('a follower is started again after a chance error, but not after a refusal', async () => {
  const errors = [new Error('reset'), new TypeError('a bug'), new WakelineError('FORK', 'refused')];
  const follower: Follower = () => Promise.reject(errors.shift()!);
  const run = new Run(live.store.host.engine, { id: '', dataset: 'live', source: 'random' }, follower);
  await eventually(() => expect(run.lastError).not.toBeNull());
  await run.ended;
  expect(run).toMatchObject({ state: 'failed', lastError: { code: 'FORK', message: 'refused' } });
});

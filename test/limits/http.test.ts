import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { BODY_PATIENCE_MS } from '../../src/main/http/limits';
import { openHttpDoor, type HttpDoor } from '../../src/main/http/server';
import { MIB } from '../../src/shared/sizes';
import { eventually } from '../streams/steps';
import { TestStore } from '../support/store';
import { jsonEvent } from './inputs';

const EVENTS = '/datasets/log/events';
let store: TestStore;
let door: HttpDoor;
beforeAll(async () => {
  store = await TestStore.open();
  door = await openHttpDoor(store.service, 'secret', 0);
});
afterEach(() => void vi.useRealTimers());
afterAll(async () => {
  await door.close();
  await store.remove();
});

/** Unlike `fetch`, this sends the path as it is given. With no length among the headers, the body goes in chunks. */
function begin(path: string, headers = {}, method = 'POST') {
  const { hostname, port } = new URL(door.url);
  const sent = request({ hostname, port, method, path: `/secret${path}`, headers, agent: false });
  const answer = once(sent, 'response').then(async ([reply]: IncomingMessage[]) => ({
    status: reply.statusCode,
    ...((await json(reply)) as any),
  }));
  return { sent: sent.on('error', () => {}), answer };
}

function post(path: string, body: string | Buffer, headers = {}) {
  const { sent, answer } = begin(path, headers);
  sent.end(body);
  return answer;
}

const refusal = (status: number, cause: string) => ({
  status,
  error: { message: expect.stringContaining(cause) },
});

test.each([EVENTS, '/api/datasets', '/datasets/log/rpc', '/uploads'])(
  'a body that stalls is ended: %s',
  async (path) => {
    const kept = (await post('/uploads', 'x')).path;
    const uploads = readdirSync(dirname(kept));
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { sent, answer } = begin(path, { 'content-length': 1000 });
    sent.write(jsonEvent());
    while (!(await Promise.race([answer, sleep(5)]))) vi.advanceTimersByTime(BODY_PATIENCE_MS);
    vi.useRealTimers();
    expect(await answer).toMatchObject(refusal(408, 'No more of the body came'));
    await eventually(() => expect(readdirSync(dirname(kept))).toEqual(uploads));
    expect(await store.call('datasets', {})).toEqual({ datasets: [] });
  },
);

test.each<[string, string, () => string | Buffer, object, number]>([
  ['at most 64 MiB', EVENTS, () => '', { 'content-length': 64 * MIB + 1 }, 413],
  ['at most 4194304 lines', EVENTS, () => jsonEvent() + '\n'.repeat(2 ** 22), {}, 413],
  ['without compression', EVENTS, () => gzipSync(jsonEvent()), { 'content-encoding': 'gzip' }, 400],
  ['On line 2, the text is not UTF-8', EVENTS, () => Buffer.from(`${jsonEvent()}\xff\n`, 'latin1'), {}, 422],
  ['nests more than 512 deep', EVENTS, () => '['.repeat(MIB), {}, 422],
  ['nests more than 512 deep', '/api/count', () => '['.repeat(MIB), {}, 400],
  ['a dataset name is', '/datasets/..%2F..%2Fx/events', jsonEvent, {}, 400],
  [
    'Give no "path"',
    '/exports',
    () => JSON.stringify({ dataset: 'log', format: 'csv', path: join(store.folder, 'x') }),
    {},
    400,
  ],
  ['a dataset name is', '/exports', () => JSON.stringify({ dataset: '../x', format: 'csv' }), {}, 400],
])('a request is refused with "%s": %s', async (cause, path, make, headers, status) => {
  expect(await post(path, make(), headers)).toMatchObject(refusal(status, cause));
  expect(await store.call('datasets', {})).toEqual({ datasets: [] });
});

test('uploads and exports reach no file but their own', async () => {
  const path = store.textFile('"private"', 'json');
  const fetched = begin(`/exports/${encodeURIComponent(`../..${path}`)}`, {}, 'GET');
  fetched.sent.end();
  expect(await fetched.answer).toMatchObject({ status: 404 });

  const body = JSON.stringify({ paths: [path, { path }] });
  const deleted = begin('/uploads', { 'content-length': body.length }, 'DELETE');
  deleted.sent.end(body);
  expect(await deleted.answer).toMatchObject({ deleted: 0 });
  expect(existsSync(path)).toBe(true);
});

test('a body of unknown length is read whole, up to the limit', async () => {
  const whole = begin(EVENTS);
  for (let piece = 0; piece < 30; piece++) whole.sent.write(jsonEvent().repeat(100));
  whole.sent.end();
  expect(await whole.answer).toMatchObject({ appended: 3000 });

  const endless = begin(EVENTS);
  endless.sent.write(Buffer.alloc(64 * MIB + 1));
  expect(await endless.answer).toMatchObject(refusal(413, 'at most 64 MiB'));
});

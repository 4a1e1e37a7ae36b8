import { once } from 'node:events';
import { readdirSync, statSync, truncateSync } from 'node:fs';
import { request, ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { MAX_OPEN_REPLIES } from '../../src/main/host/serving/open-replies';
import { MAX_REQUESTS } from '../../src/main/http/limits';
import { MAX_QUERY_BYTES, READER_PATIENCE_MS } from '../../src/shared/serving';
import { PATIENTLY } from '../doors/fixtures';
import { chainOf, logsOf } from './chain';
import { linesOf, Served } from './steps';

/** About 45 MB of logs, which is more than sockets hold. */
const chain = chainOf(1, 500, { dataBytes: 20_000 });
const everything = { jsonrpc: '2.0', id: 1, method: 'eth_getLogs', params: [{ fromBlock: 'earliest' }] };
const allLogs = {
  type: 'evm',
  fromBlock: 1,
  fields: { block: { hash: true }, log: { logIndex: true, data: true } },
  logs: [{}],
};
const placeOf = (log) =>
  `${log.blockHash} ${Number(log.logIndex)} ${log.data.slice(0, 4)} ${log.data.length}`;
const partsAsked = () => served.asked.filter((method) => method === 'nextPart').length;
let served: Served;

beforeAll(async () => {
  served = await Served.open({ segmentRows: 100, tailBatchBytes: 100 });
  await served.store.import('chain', chain);
});
afterEach(() => void vi.useRealTimers());
afterAll(() => served.close());

const begin = () => served.store.call('rpc', { dataset: 'chain', body: JSON.stringify(everything) });

test('a reply is of one chain, whatever happens to the dataset while it is read', async () => {
  const { store } = served;
  await store.import('changing', chain);
  served.asked.length = 0;
  const response = await served.begin('changing', 'rpc', everything);
  await served.append('changing', chainOf(400, 410, { branch: 1, onBranch: 0 }), { forkFrom: 400 });
  await store.call('retain', { dataset: 'changing', retention: { fromBlock: 390 } });
  await store.call('compact', { dataset: 'changing' });
  await store.call('delete', { dataset: 'changing' });
  const partsBeforeReading = partsAsked();
  const { result } = JSON.parse(await text(response));
  expect(result.map(placeOf)).toEqual(logsOf(chain).map(placeOf));
  expect(partsBeforeReading).toBeLessThan(partsAsked() / 2);
});

test.each([
  ['rpc', everything],
  ['stream', allLogs],
])('a reply to %s stops when its client leaves', async (route, body) => {
  served.asked.length = 0;
  const request = vi.spyOn(served.store.service, 'request');
  (await served.begin('chain', route, body)).destroy();
  await expect.poll(() => served.asked.at(-1), PATIENTLY).toBe('closeReply');
  expect(partsAsked()).toBeLessThan(150);
  const outcomes = await Promise.all(request.mock.results.map(({ value }) => value));
  for (const { result } of outcomes.filter((outcome) => outcome.result?.next))
    expect(await served.store.call('closeReply', { reply: result.next })).toEqual({ closed: false });
  request.mockRestore();
});

test('a reply waits for the store without limit, and for its reader with one', async () => {
  const limits = vi.spyOn(ServerResponse.prototype, 'setTimeout');
  const { service } = served.store;
  const ask = service.request.bind(service);
  const whileAsking = new Set();
  const store = vi.spyOn(service, 'request').mockImplementation((method, ...rest) => {
    if (method === 'nextPart') whileAsking.add(limits.mock.lastCall![0]);
    return ask(method, ...rest);
  });
  await served.rpc('chain', 'eth_getLogs', { fromBlock: '0x1', toBlock: '0x10' });
  expect([whileAsking, limits.mock.lastCall]).toEqual([new Set([0]), [READER_PATIENCE_MS]]);
  for (const spy of [limits, store]) spy.mockRestore();
});

test('a long stream ends early at a whole line, and goes on from there', async () => {
  const replies: ReturnType<typeof linesOf>[] = [];
  for (let fromBlock = 1; fromBlock <= 500; fromBlock = replies.at(-1)!.at(-1).header.number + 1)
    replies.push(linesOf((await served.post('chain', 'stream', { ...allLogs, fromBlock })).text));
  const logs = replies
    .flat()
    .flatMap(({ header, logs = [] }) => logs.map((log) => ({ ...log, blockHash: header.hash })));
  expect(logs.map(placeOf)).toEqual(logsOf(chain).map(placeOf));
  expect(replies.length).toBeGreaterThan(1);
});

test('replies that nobody reads are limited in number, and expire', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { next } = await begin();
  for (let open = 1; open < MAX_OPEN_REPLIES; open++) await begin();
  await expect(begin()).rejects.toMatchObject({ code: 'BUSY' });
  vi.advanceTimersByTime(READER_PATIENCE_MS);
  await expect(served.store.call('nextPart', { reply: next! })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await served.store.call('closeReply', { reply: (await begin()).next! })).toEqual({ closed: true });
});

test('a body over the limit is refused before it is sent', async () => {
  for (const route of ['rpc', 'stream']) {
    const response = await served.begin('chain', route, '', { 'content-length': MAX_QUERY_BYTES + 1 });
    expect([response.statusCode, JSON.parse(await text(response)).error]).toEqual([
      413,
      { code: 'TOO_LARGE', message: expect.stringContaining('2 MiB') },
    ]);
  }
});

test.each([
  ['requests', MAX_REQUESTS, 10],
  ['bodies', 256, MAX_QUERY_BYTES],
])('too many %s at once are refused until some end', async (_, count, length) => {
  const headers = { 'content-length': length, expect: '100-continue' };
  const waiting = Array.from({ length: count }, () =>
    request(served.url('chain'), { method: 'POST', headers, agent: false }).on('error', () => {}),
  );
  await Promise.all(waiting.map((each) => once(each, 'continue')));
  const ask = () => served.post('chain', 'rpc', { jsonrpc: '2.0', id: 1, method: 'eth_blockNumber' });
  expect(await ask()).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  for (const each of waiting) each.destroy();
  await expect.poll(async () => (await ask()).status, PATIENTLY).toBe(200);
});

test('pipelined requests stop and free their places when their client leaves', async () => {
  const { port, host, pathname } = new URL(served.url('chain', 'stream'));
  const body = JSON.stringify({ type: 'evm', fromBlock: 1000 });
  const signals: AbortSignal[] = [];
  const store = vi.spyOn(served.store.service, 'request').mockImplementation(async (_, __, signal) => {
    signals.push(signal!);
    await once(signal!, 'abort');
    return { error: { code: 'CANCELLED', message: 'Cancelled.' } };
  });
  for (let round = 1; round <= 2; round++) {
    const socket = connect(Number(port), '127.0.0.1');
    const head = `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\ncontent-length: ${body.length}\r\n\r\n`;
    socket.write((head + body).repeat(MAX_REQUESTS));
    await expect.poll(() => signals.length, PATIENTLY).toBe(MAX_REQUESTS * round);
    socket.destroy();
    await expect.poll(() => signals.filter(({ aborted }) => !aborted).length, PATIENTLY).toBe(0);
  }
  store.mockRestore();
});

test('a body of unknown length counts by its size once it has come', async () => {
  let answer!: () => void;
  const held = new Promise<void>((resolve) => (answer = resolve));
  let arrived!: () => void;
  const store = vi.spyOn(served.store.service, 'request').mockImplementation(async () => {
    arrived();
    await held;
    return { result: {} };
  });
  const responses: ReturnType<typeof served.post>[] = [];
  // Each would count as the 64 MiB that this route takes.
  for (let sent = 0; sent < 12; sent++) {
    const hasArrived = new Promise<void>((resolve) => (arrived = resolve));
    responses.push(served.post('log', 'events', '{}', { 'transfer-encoding': 'chunked' }));
    await Promise.race([hasArrived, responses.at(-1)]);
  }
  answer();
  store.mockRestore();
  expect((await Promise.all(responses)).map(({ status }) => status)).toEqual(Array(12).fill(200));
});

test('a stream is cut off if the store closes', async () => {
  const response = await served.begin('chain', 'stream', allLogs);
  await served.store.restart();
  await expect(text(response)).rejects.toThrow('aborted');
});

test('damage cuts a long reply off, and is the error of a short one', async () => {
  const { store } = served;
  const { segments } = store.host.engine.dataset('chain').version;
  const { id, first } = segments.findLast(({ isSealed }) => isSealed)!.entry;
  await store.restart(() => {
    const folder = join(store.directory, 'data');
    const path = join(
      folder,
      readdirSync(folder).find((file) => file.startsWith(id))!,
    );
    truncateSync(path, statSync(path).size - 1);
  });
  await expect(served.post('chain', 'rpc', everything)).rejects.toThrow('aborted');
  expect((await served.post('chain', 'stream', { ...allLogs, fromBlock: first })).status).toBe(500);
  expect(await served.rpc('chain', 'eth_getLogs', { fromBlock: `0x${first.toString(16)}` })).toMatchObject({
    error: { code: -32603, data: { code: 'DAMAGED' } },
  });
});

import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CONTENT_SECURITY_POLICY } from '../../src/shared/bridge';
import { runCli, startServer, type Server } from '../support/cli';
import {
  AMBIGUOUS_LOG,
  blockHash,
  chainText,
  LONG_CHAIN,
  PATIENTLY,
  post,
  scratchFolders,
  transactionHash,
  writeChain,
} from './fixtures';

const newFolder = scratchFolders();
const store = newFolder();
const temporary = newFolder();
const chainFile = writeChain(newFolder(), 1, 30);
let server: Server;

beforeAll(async () => {
  server = await startServer(store, { TMPDIR: temporary, TEMP: temporary });
  await post(server.url, 'import', { dataset: 'chain', paths: [chainFile] });
});
afterAll(() => server.stop());

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
async function statusOf(method: string, path: string, headers: OutgoingHttpHeaders = {}) {
  const { hostname, port } = new URL(server.url);
  const sent = request({ hostname, port, method, path, headers, agent: false }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

async function upload(base: string, body: string): Promise<string> {
  return (await (await fetch(`${base}/uploads`, { method: 'POST', body })).json()).path;
}

describe('the gate', () => {
  test.each([
    ['GET', '/', 200],
    ['POST', '/api/datasets', 200],
    ['GET', `/datasets/chain/hashes/${blockHash(1)}/block`, 200],
    ['GET', '/unknown', 404],
    ['GET', '/%', 400],
  ])('%s %s needs the secret', async (method, path, status) => {
    const secret = new URL(server.url).pathname;
    expect(await statusOf(method, secret + path)).toBe(status);
    for (const wrong of ['', `${secret.slice(0, -1)}x`, secret.slice(0, -1), `${secret}0`]) {
      expect(await statusOf(method, wrong + path)).toBe(401);
    }
  });

  test('refuses a foreign Host or Origin', async () => {
    const { pathname, origin, port } = new URL(server.url);
    const statusWith = (headers: OutgoingHttpHeaders) =>
      statusOf('POST', `${pathname}/api/datasets`, headers);
    expect(await statusWith({ origin })).toBe(200);
    expect(await statusWith({ host: `localhost:${port}` })).toBe(200);
    expect(await statusWith({ host: `localhost.example.invalid:${port}` })).toBe(403);
    expect(await statusWith({ origin: 'http://127.0.0.1:1' })).toBe(403);
    expect(await statusWith({ origin: 'null' })).toBe(403);
  });

  test('serves the page from the base URL, and nothing outside its folder', async () => {
    const page = await fetch(server.url);
    expect(page.url).toBe(`${server.url}/`);
    expect(Object.fromEntries(page.headers)).toMatchObject({
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    });
    const [, script] = /<script.*? src="(.+?)"/.exec(await page.text())!;
    expect((await fetch(new URL(script, page.url))).headers.get('content-type')).toMatch(/javascript/);
    for (const path of ['/../main/cli.js', '/..%2Fmain%2Fcli.js']) {
      expect(await statusOf('GET', new URL(server.url).pathname + path)).toBeOneOf([403, 404]);
    }
  });
});

describe('POST /api', () => {
  test.each(['application/json', 'application/x-www-form-urlencoded', 'nonsense'])(
    'reads %s as JSON',
    async (type) => {
      const send = (method: string, body?: string) =>
        fetch(`${server.url}/api/${method}`, { method: 'POST', headers: { 'content-type': type }, body });
      expect(await (await send('count', '{"dataset":"chain"}')).json()).toEqual({
        count: 60,
        gaps: [],
        partial: false,
      });
      expect(await (await send('jobs')).json()).toEqual({ jobs: [] });
      const broken = await send('count', '{');
      expect([broken.status, (await broken.json()).error.code]).toEqual([400, 'BAD_REQUEST']);
    },
  );

  test.each([
    ['count', { dataset: 'nothing' }, 404, 'NOT_FOUND'],
    ['count', { dataset: 'chain', query: '(' }, 400, 'BAD_QUERY'],
    ['count', null, 400, 'BAD_REQUEST'],
    ['import', { dataset: 'chain', paths: [join(temporary, 'missing')] }, 422, 'BAD_FILE'],
  ])('%s %j fails with %i', async (method, params, status, code) => {
    expect(await post(server.url, method, params)).toEqual({
      status,
      body: { error: { code, message: expect.any(String) } },
    });
  });

  test('a client that leaves aborts its import', async () => {
    const leave = new AbortController();
    const params = { dataset: 'long', paths: [writeChain(newFolder(), 1, LONG_CHAIN)], job: 'a' };
    const importing = post(server.url, 'import', params, leave.signal);
    const jobs = async () => (await post(server.url, 'jobs')).body.jobs;
    await expect.poll(jobs, PATIENTLY).toHaveLength(1);
    leave.abort();
    await expect(importing).rejects.toThrow('aborted');
    await expect.poll(jobs, PATIENTLY).toEqual([]);
    expect((await post(server.url, 'count', { dataset: 'long' })).status).toBe(404);
  });
});

describe('the hash routes', () => {
  const get = (path: string) => fetch(`${server.url}/datasets/${path}`);

  test('find blocks and transactions, in any letter case', async () => {
    const block = await get(`chain/hashes/${blockHash(12).slice(2).toUpperCase()}/block`);
    expect(await block.json()).toEqual({ number: 12, hash: blockHash(12) });
    const transaction = await get(`chain/hashes/${transactionHash(12)}/transaction`);
    expect(await transaction.json()).toEqual({
      blockNumber: 12,
      transactionIndex: 0,
      hash: transactionHash(12),
    });
  });

  test.each([
    ['a miss', `chain/hashes/${blockHash(99)}/block`, 404],
    ['a hash of the other kind', `chain/hashes/${transactionHash(12)}/block`, 404],
    ['a block number', 'chain/hashes/12/block', 404],
    ['an unknown dataset', `nothing/hashes/${blockHash(12)}/block`, 404],
    ['an impossible dataset', `a.b/hashes/${blockHash(12)}/block`, 404],
    ['256 bytes', `chain/hashes/${'a'.repeat(256)}/block`, 404],
    ['257 bytes', `chain/hashes/${'a'.repeat(257)}/transaction`, 400],
  ])('refuse %s', async (_name, path, status) => expect((await get(path)).status).toBe(status));
});

describe('uploads', () => {
  test('are private, and go once an import has read them; other files stay', async () => {
    const path = await upload(server.url, chainText(31, 40));
    expect(statSync(path).mode & 0o077).toBe(0);
    const { body } = await post(server.url, 'import', {
      dataset: 'sent',
      paths: [{ path, name: 'a' }, chainFile],
    });
    expect(body.added.blocks).toBe(40);
    expect([existsSync(path), existsSync(chainFile)]).toEqual([false, true]);
  });

  test('go when their import fails, which tells of them by name', async () => {
    const path = await upload(server.url, 'not chain data');
    const { body } = await post(server.url, 'import', {
      dataset: 'bad',
      paths: [{ path, name: 'notes.txt' }],
    });
    expect(body.error.message).toContain('notes.txt');
    expect(existsSync(path)).toBe(false);
  });

  test('stay through a preview and through each question', async () => {
    const path = await upload(server.url, AMBIGUOUS_LOG.replace('case', 'Nr'));
    const paths = [{ path, name: 'log.csv' }];
    const attempt = async (more: object) =>
      (await post(server.url, 'import', { dataset: 'asked', paths, ...more })).body;
    expect((await post(server.url, 'preview', { paths })).body.columns).toContain('Nr');
    expect((await attempt({})).error.code).toBe('NEEDS_MAPPING');
    const { error } = await attempt({ case: 'Nr' });
    expect(error.code).toBe('AMBIGUOUS_TIME');
    const answers = { case: 'Nr', timeFormat: error.choices[0] };
    expect((await attempt(answers)).total.events).toBe(2);
    expect(existsSync(path)).toBe(false);

    paths[0].path = await upload(server.url, AMBIGUOUS_LOG.replace('case', 'Nr'));
    expect((await attempt(answers)).error.code).toBe('OVERLAP');
    expect((await attempt({ ...answers, onOverlap: 'append' })).total.events).toBe(4);
  });

  test('go when the client gives up; other files stay', async () => {
    const path = await upload(server.url, 'unwanted');
    const giveUp = (body: object) =>
      fetch(`${server.url}/uploads`, { method: 'DELETE', body: JSON.stringify(body) });
    expect((await giveUp({})).status).toBe(400);
    expect(await (await giveUp({ paths: [{ path, name: 'a' }, chainFile] })).json()).toEqual({ deleted: 1 });
    expect([existsSync(path), existsSync(chainFile)]).toEqual([false, true]);
  });

  test('go when they are cut off', async () => {
    const files = () =>
      readdirSync(temporary, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const sending = request(`${server.url}/uploads`, { method: 'POST' }).on('error', () => {});
    sending.write('the beginning');
    await expect.poll(files, PATIENTLY).toHaveLength(1);
    sending.destroy();
    await expect.poll(files, PATIENTLY).toEqual([]);
  });
});

describe('exports', () => {
  const prepare = (params: object) =>
    fetch(`${server.url}/exports`, { method: 'POST', body: JSON.stringify(params) });

  test('are private, and are sent once as an attachment', async () => {
    const reply = await (await prepare({ dataset: 'chain', query: 'block:1..2', format: 'jsonl' })).json();
    expect(reply).toMatchObject({ format: 'jsonl', events: 4, partial: false });
    expect(statSync(dirname(reply.path)).mode & 0o077).toBe(0);
    const url = new URL(reply.download, `${server.url}/`);
    await fetch(url, { method: 'HEAD' });
    const sent = await fetch(url);
    expect(sent.headers.get('content-disposition')).toBe('attachment; filename="chain.jsonl"');
    expect((await sent.text()).match(/"block_number"/g)).toHaveLength(4);
    expect((await fetch(url)).status).toBe(404);
    await expect.poll(() => existsSync(reply.path), PATIENTLY).toBe(false);
  });

  test.each([
    [{ dataset: 'chain' }, 400],
    [{ dataset: 'chain', format: 'csv', path: join(temporary, 'mine.csv') }, 400],
    [{ dataset: 'nothing', format: 'csv' }, 404],
  ])('refuse %j', async (params, status) => expect((await prepare(params)).status).toBe(status));
});

test.each(['SIGINT', 'SIGTERM'] as const)(
  'serve stops cleanly on %s, and keeps its secret',
  async (signal) => {
    const ownStore = newFolder();
    const first = await startServer(ownStore);
    const path = await upload(first.url, 'never imported');
    expect(await first.stop(signal)).toEqual({ status: 0, stdout: `${first.url}\n`, stderr: '' });
    expect(existsSync(path)).toBe(false);

    const second = await startServer(ownStore);
    await second.stop();
    expect(new URL(second.url).pathname).toBe(new URL(first.url).pathname);
    expect(new URL(second.url).pathname).not.toBe(new URL(server.url).pathname);
    expect(statSync(join(ownStore, 'secret')).mode & 0o077).toBe(0);
  },
);

test('serve says so when its port is taken', async () => {
  const result = await runCli(['serve', '--port', new URL(server.url).port], { store: newFolder() });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
});

import { describe, expect, test } from 'vitest';
import { connect } from '../../src/main/sources/chain/connect';
import { Endpoint } from '../../src/main/sources/chain/endpoint';
import { Rpc } from '../../src/main/sources/chain/rpc';
import { hex } from '../support/anvil';
import { times } from '../support/records';
import { GeneratedChain, TOKEN } from './generated-chain';
import {
  DATASET,
  expectLogs,
  failureOf,
  follow,
  followTo,
  gapsOf,
  noSuchMethod,
  openStore,
  reach,
  Refusal,
  serve,
  serveRpc,
  until,
  versionOf,
} from './support';

const spanOf = ({ fromBlock, toBlock }) => Number(toBlock) - Number(fromBlock) + 1;
const rpcError = (message, code = -32600, id = null) => ({ jsonrpc: '2.0', id, error: { code, message } });

async function expectWhole(chain: GeneratedChain, url: string, addresses?: string[]) {
  const store = await openStore();
  await followTo(store, url, chain.head, { from: 0, addresses });
  await expectLogs(store, chain.logs(addresses));
  expect(await gapsOf(store, `${addresses ? `address:${TOKEN}` : ''} block:0..${chain.head}`)).toEqual([]);
  return store;
}

describe('limits on eth_getLogs', () => {
  const suggest = (from, span) => `[${from}, ${hex(Number(from) + span - 1)}]`;

  test.each([
    ['geth', 500, () => 'exceed maximum block range 500'],
    ['reth', 5000, () => 'query exceeds max block range 5000'],
    ['Alchemy', 2000, (from) => `this block range should work: ${suggest(from, 2000)}`],
    ['QuickNode', 10_000, () => 'eth_getLogs is limited to a 10,000 range'],
    ['1rpc', 50, () => 'eth_getLogs is limited to a 50 blocks range'],
    ['Cloudflare', 799, () => 'Invalid eth_getLogs request. Max range: 800'],
    ['PublicNode', 5000, () => 'exceed maximum block range: 5000'],
    ['Coinbase', 1000, () => 'please limit the query to at most 1000 blocks'],
    ['Avalanche', 2048, () => 'requested too many blocks from 0 to 4000, maximum is set to 2048'],
    ['dRPC', 1000, () => 'ranges over 1000 blocks are not supported on freetier'],
    ['Ankr', 3000, () => 'block range is too wide'],
    ['Chainstack', 100, () => 'Block range limit exceeded'],
    ['Base', 1000, () => 'block range too large'],
    ['one that gives no reason', 700, () => 'no'],
  ])('the range of %s is learnt', async (name, limit, message) => {
    const chain = new GeneratedChain(limit * 30 + 64, limit + 7);
    const spans = { given: [], refused: [] };
    const url = await serveRpc((method, params) => {
      const span = method === 'eth_getLogs' ? spanOf(params[0]) : NaN;
      if (span) spans[span > limit ? 'refused' : 'given'].push(span);
      if (span > limit) throw new Refusal(message(params[0].fromBlock), -32602);
      return chain.answer(method, params);
    });
    await expectWhole(chain, url, [TOKEN]);
    expect(spans.refused.length).toBeGreaterThan(0);
    expect(spans.refused.length).toBeLessThan(name.includes('no reason') ? 40 : 20);
    expect(Math.max(...spans.given)).toBeGreaterThanOrEqual(/\d/.test(message('0x0')) ? limit : limit / 2);
  });

  test.each([
    [
      'reth',
      (from) => `query exceeds max results 20, retry with the range ${Number(from)}-${Number(from) + 29}`,
    ],
    [
      'Infura',
      (from) => `query returned more than 20 results. Try with this block range ${suggest(from, 30)}.`,
    ],
    ['Infura, slow', () => 'query timeout exceeded'],
    ['Arbitrum', () => 'logs matched by query exceeds limit of 20'],
    ['Optimism', () => 'backend response too large'],
  ])('too many results at %s narrow the range', async (_, message) => {
    const chain = new GeneratedChain(400);
    const url = await serveRpc((method, params) => {
      const result = chain.answer(method, params);
      if (method === 'eth_getLogs' && result.length > 20)
        throw new Refusal(message(params[0].fromBlock), -32005);
      return result;
    });
    await expectWhole(chain, url, [TOKEN]);
  });

  test('a reply of more than 16 MiB is dropped, and its range narrowed', async () => {
    const chain = new GeneratedChain(200);
    const given = [];
    const url = await serveRpc(chain.answer, (_, body, reply) => {
      const span = body.length === 2 && body[1].method === 'eth_getLogs' ? spanOf(body[1].params[0]) : 0;
      if (span > 60) return reply.end(' '.repeat(17 * 2 ** 20));
      given.push(span);
    });
    await expectWhole(chain, url, [TOKEN]);
    expect(Math.max(...given)).toBe(50);
  });

  test('a block with more logs than one call may return is read from its receipts', async () => {
    const chain = new GeneratedChain(100, 30, 12);
    const url = await serveRpc((method, params) => {
      const result = chain.answer(method, params);
      if (method === 'eth_getLogs' && result.length > 10)
        throw new Refusal('query returned more than 10 results');
      return result;
    });
    await expectWhole(chain, url, [TOKEN]);
  });

  test.each([
    ['does not date its logs', true],
    ['does', false],
  ])('headers of finalized blocks are fetched only as needed from a node that %s', async (_, isUndated) => {
    const chain = Object.assign(new GeneratedChain(500, 50), { finalized: 450 });
    const headers = new Set();
    const url = await serveRpc((method, params) => {
      const result = chain.answer(method, params);
      if (method === 'eth_getBlockByNumber') headers.add(Number(params[0]));
      return method === 'eth_getLogs' && isUndated
        ? result.map((log) => ({ ...log, blockTimestamp: undefined }))
        : result;
    });
    await expectWhole(chain, url, [TOKEN]);
    expect([headers.has(101), headers.has(102)]).toEqual([isUndated, false]);
  });
});

describe('following a contract', () => {
  test('on a fast chain, no log is lost to a server that answers eth_getLogs a minute late', async () => {
    const chain = Object.assign(new GeneratedChain(1500, 40), { secondsApart: 0.25 });
    const late = new GeneratedChain(1500 - 240, 40);
    const url = await serveRpc((method, params) =>
      (params[0]?.fromBlock ? late : chain).answer(method, params),
    );
    await expectWhole(chain, url, [TOKEN]);
  });

  test('the headers of a wide range that turns out busy are not all held at once', async () => {
    const chain = new GeneratedChain(60_000, 2);
    const logsOf = chain.logsOf.bind(chain);
    chain.logsOf = (number) => logsOf(number).slice(number >= 30_000 && number < 36_000 ? 0 : 1);
    const url = await serveRpc(chain.answer);
    const node = await connect(new Endpoint(url, { signal: new AbortController().signal, warn() {} }), [
      TOKEN,
    ]);
    const stretches = [];
    for await (const { json } of node.read([0, 50_000], { head: chain.head }))
      stretches.push(
        String(json)
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
      );
    expect(stretches.flat().flatMap(({ logs }) => logs)).toEqual(chain.logs([TOKEN]));
    expect(Math.max(...stretches.map(({ length }) => length))).toBeLessThanOrEqual(1000);
  });

  test('a fork before its first log is not taken for a reset', async () => {
    const chain = new GeneratedChain(200, 1000, 0);
    const url = await serveRpc(chain.answer);
    const store = await openStore();
    await followTo(store, url, 200, { addresses: [TOKEN] });
    chain.fork(50, 201);
    await reach(store, follow(store, url, { addresses: [TOKEN] }), chain.header(201));
    expect(versionOf(store).record.forks).toMatchObject([{ from: 1, to: 200 }]);
  });
});

describe('receipts', () => {
  const statusOf = async (store) =>
    (await store.call('transaction', { dataset: DATASET, blockNumber: 4, transactionIndex: 0 })).transaction
      .status;

  test.each([
    [[], true],
    [['eth_getBlockReceipts'], false],
    [['eth_getBlockReceipts', 'eth_getLogs'], true],
  ])('come another way from a node that lacks %j', async (lacking, hasStatus) => {
    const chain = new GeneratedChain(40);
    const url = await serveRpc((method, params) => {
      if (lacking.includes(method)) throw noSuchMethod(method);
      return chain.answer(method, params);
    });
    expect((await statusOf(await expectWhole(chain, url))) !== null).toBe(hasStatus);
  });

  test('no logs for a block whose bloom shows some are not believed', async () => {
    const chain = new GeneratedChain(10);
    const url = await serveRpc((method, params) => {
      if (method === 'eth_getBlockReceipts') throw noSuchMethod(method);
      return method === 'eth_getLogs' ? [] : chain.answer(method, params);
    });
    await expectWhole(chain, url);
  });

  test('of another branch are not stored with the block', async () => {
    const chain = new GeneratedChain(3);
    let stale = new GeneratedChain(3).fork(1, 3);
    const url = await serveRpc((method, params) => {
      if (method !== 'eth_getBlockReceipts') return chain.answer(method, params);
      const result = stale.receipts(1);
      stale = chain;
      return result;
    });
    await expectWhole(chain, url);
  });

  test('pruned history stops the source by name, and what came before it stays', async () => {
    const chain = new GeneratedChain(40);
    const url = await serveRpc((method, params) => {
      if (method === 'eth_getBlockReceipts' && params[0] === chain.hashOf(31))
        throw new Refusal('pruned history unavailable', 4444);
      return chain.answer(method, params);
    });
    const store = await openStore();
    expect(await failureOf(follow(store, url))).toMatchObject({
      code: 'GAP',
      message: expect.stringContaining('block 31'),
    });
    const [, last] = versionOf(store).span;
    expect(last).toBeLessThan(31);
    await expectLogs(store, chain.logs(undefined, 0, last));
  });
});

describe('limits on batches', () => {
  const chain = new GeneratedChain(90);
  const send = (reply, status, value) => reply.writeHead(status).end(JSON.stringify(value));
  const answers = (calls) =>
    calls.map(({ id, method, params }) => ({ id, result: chain.answer(method, params) }));

  test.each([
    [
      'one error in a list',
      5,
      (calls, reply) => send(reply, 200, [rpcError('batch too large', -32600, calls[0].id)]),
    ],
    ['one bare error', 5, (_, reply) => send(reply, 200, rpcError('invalid request'))],
    ['no batches at all', 0, (_, reply) => reply.writeHead(400).end('Bad Request')],
    ['HTTP 413', 3, (_, reply) => reply.writeHead(413).end()],
    ['replies left out', 3, (calls, reply) => send(reply, 200, answers(calls.slice(0, 3)))],
    [
      'too much output',
      3,
      (calls, reply) =>
        send(reply, 200, [
          ...answers(calls.slice(0, 3)),
          ...calls.slice(3).map(({ id }) => rpcError('response too large', -32003, id)),
        ]),
    ],
  ])('%s', async (_, limit, refuse) => {
    let refusals = 0;
    const url = await serveRpc(
      chain.answer,
      (_, body, reply) => body.length > limit && ++refusals && refuse(body, reply),
    );
    await expectWhole(chain, url);
    await expectWhole(chain, url, [TOKEN]);
    expect(refusals).toBeGreaterThan(0);
  });
});

describe('rates and failures', () => {
  const chain = new GeneratedChain(70);

  test.each([
    ['HTTP 429', (_, reply) => reply.writeHead(429).end('Too Many Requests')],
    [
      'an error for the request',
      (_, reply) => reply.end(JSON.stringify(rpcError('request rate exceeded', -32005))),
    ],
    ['HTTP 502', (_, reply) => reply.writeHead(502).end('<html>Bad Gateway</html>')],
    ['a broken connection', (_, reply) => reply.destroy()],
    ['a body cut short', (_, reply) => reply.end('[{"jsonrpc":"2.0","id":1,"res')],
  ])('%s now and then', async (_, fail) => {
    let requests = 0;
    const url = await serveRpc(chain.answer, (_, body, reply) => ++requests % 9 === 0 && fail(body, reply));
    await expectWhole(chain, url);
  });

  test('an internal error for one call in ten', async () => {
    let calls = 0;
    const url = await serveRpc((method, params) => {
      if (++calls % 10 === 0) throw new Refusal('internal error', -32603);
      return chain.answer(method, params);
    });
    await expectWhole(chain, url);
  });

  test('a rate that is counted in calls, and is lower than a batch', async () => {
    let allowance = 0;
    const url = await serveRpc(
      (method, params) => {
        if (allowance-- <= 0)
          throw new Refusal('Your app has exceeded its compute units per second capacity', 429);
        return chain.answer(method, params);
      },
      () => void (allowance = 12),
    );
    await expectWhole(chain, url);
  });

  test('no request is sent before Retry-After has passed, and the wait is shown', async () => {
    const arrivals = [];
    const url = await serveRpc(chain.answer, (_, __, reply) => {
      arrivals.push(performance.now());
      return arrivals.length === 2 && reply.writeHead(429, { 'retry-after': '1' }).end();
    });
    const run = await followTo(await openStore(), url, 3);
    expect(arrivals[2] - arrivals[1]).toBeGreaterThanOrEqual(1000);
    expect(run.lastError.message).toContain('limits the rate');
  });

  test('a batch that gets no answer in time is split, and a single call fails', async () => {
    const url = await serveRpc(chain.answer, (_, body) => body.length > 2 || body.method === 'silent');
    const rpc = new Rpc(
      new Endpoint(url, { signal: new AbortController().signal, warn() {}, silenceMs: 1000 }),
    );
    expect(await rpc.settle(times(4, () => ['eth_chainId']))).toEqual(times(4, () => '0x89'));
    await expect(rpc.settleOne('silent')).rejects.toThrow('sent nothing for 1 s');
  });

  test('stopping does not wait for a server that hangs', async () => {
    let isAsked = false;
    const run = follow(await openStore(), await serve(() => (isAsked = true)));
    await until(() => expect(isAsked).toBe(true));
    await run.stop();
    expect(run).toMatchObject({ state: 'stopped', lastError: null });
  });
});

describe('connecting', () => {
  test('credentials in the URL and given headers are sent', async () => {
    const chain = new GeneratedChain(2);
    const url = await serveRpc(chain.answer, ({ headers }, _, reply) => {
      const isKnown =
        headers.authorization === `Basic ${btoa('me:p@ss')}` && headers['x-key'] === 'abcdef123456';
      return !isKnown && reply.writeHead(401).end('who are you?');
    });
    const store = await openStore();
    expect((await failureOf(follow(store, url))).message).toContain(
      'refuses access (HTTP 401, who are you?)',
    );
    await followTo(store, url.replace('//', '//me:p%40ss@'), 2, { headers: { 'x-key': 'abcdef123456' } });
    await expectLogs(store, chain.logs());
  });

  test.each([
    [
      'a web page',
      (reply) => reply.end('<html></html>'),
      'not that of an EVM node, a Starknet node or a portal',
    ],
    ['nothing', (reply) => reply.writeHead(404).end(), 'HTTP 404'],
    [
      'HTTP 403 around a JSON-RPC error',
      (reply) => reply.writeHead(403).end(JSON.stringify(rpcError('no such key', -32052, 1))),
      'refuses access (HTTP 403, no such key)',
    ],
    ['a redirect', (reply) => reply.writeHead(307, { location: '/elsewhere' }).end(), 'redirects'],
  ])('a URL with %s fails with the cause', async (_, answer, message) => {
    const url = await serve((_, __, reply) => answer(reply));
    expect((await failureOf(follow(await openStore(), url))).message).toContain(message);
  });

  test('a malformed address and a dataset of another kind are refused', async () => {
    const url = await serveRpc(new GeneratedChain(2).answer);
    const store = await openStore();
    expect(await failureOf(follow(store, url, { addresses: ['0x12'] }))).toMatchObject({
      code: 'BAD_REQUEST',
    });
    await store.call('import', {
      dataset: DATASET,
      paths: [store.textFile('case,activity,time\n1,A,2024-01-05\n')],
    });
    expect((await failureOf(follow(store, url))).message).toContain('is of the kind "log"');
  });

  test('a long chain is followed from its head, unless a first block is given', async () => {
    const chain = new GeneratedChain(20_000_000);
    const url = await serveRpc(chain.answer);
    const store = await openStore();
    expect((await failureOf(follow(store, url, { to: 19_000_000 }))).message).toContain('--from');
    const run = follow(store, url);
    await until(() => expect(run.progress).toMatchObject({ phase: 'live', block: 20_000_000 }));
    await run.stop();
    chain.head += 5;
    await followTo(store, url, chain.head);
    expect(versionOf(store).complete(0)).toEqual([[20_000_000, 20_000_005]]);
    expect((await failureOf(follow(store, url, { to: 19_000_000 }))).message).toContain(
      'after block 19000000',
    );
  });
});

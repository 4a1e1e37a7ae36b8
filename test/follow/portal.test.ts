import { constants, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openHttpDoor } from '../../src/main/http/server';
import { Anvil, calls } from '../support/anvil';
import { times } from '../support/records';
import { GeneratedChain, TOKEN } from './generated-chain';
import {
  DATASET,
  expectLogs,
  failureOf,
  fillChain,
  follow,
  followTo,
  gapsOf,
  openStore,
  reach,
  resolves,
  serve,
  serveRpc,
  until,
  versionOf,
} from './support';

/** Each reply scans at most `budget` blocks. `intercept` may answer a stream query itself, given its lines. */
async function servePortal(
  chain: GeneratedChain,
  { budget = 25, start = 0, chainId = 137, intercept = null } = {},
) {
  const idOf = (number: number) => ({ number, hash: chain.hashOf(number) });
  const base = await serve(({ url }, query, reply) => {
    if (url === '/datasets/test/head') return reply.end(JSON.stringify(idOf(chain.head)));
    if (url === '/datasets/test/metadata') return reply.end(JSON.stringify({ start_block: start }));
    if (url !== '/datasets/test/stream') return reply.writeHead(404).end('not found');
    const { fromBlock, toBlock, parentBlockHash, includeAllBlocks, logs, transactions } = query;
    if (fromBlock < start) return reply.writeHead(400).end(`dataset starts from block ${start}`);
    if (fromBlock > chain.head) return reply.writeHead(204).end();
    if (parentBlockHash && parentBlockHash !== chain.hashOf(fromBlock - 1)) {
      const previousBlocks = [2, 1, 4, 3].map((back) => idOf(fromBlock - back));
      return reply.writeHead(409).end(JSON.stringify({ previousBlocks }));
    }
    const last = Math.min(toBlock, chain.head, fromBlock + budget - 1);
    const lines = times(last - fromBlock + 1, (index) => fromBlock + index).flatMap((number) => {
      const header = { ...chain.header(number), number, timestamp: Number(chain.header(number).timestamp) };
      const matched = (logs ? chain.logs(logs[0].address, number, number) : []).map(
        ({ address, topics, data, transactionHash, logIndex }) => ({
          address,
          topics,
          data,
          transactionHash,
          transactionIndex: 0,
          logIndex: Number(logIndex),
        }),
      );
      const listed = transactions ? chain.transactions(number).map((each) => ({ ...each, chainId })) : [];
      const line = {
        header,
        ...(listed.length > 0 && { transactions: listed }),
        ...(matched.length > 0 && { logs: matched }),
      };
      return includeAllBlocks || matched.length + listed.length > 0 || number === last
        ? `${JSON.stringify(line)}\n`
        : [];
    });
    if (logs && intercept?.(reply, lines)) return;
    reply.setHeader('content-encoding', 'gzip');
    if (chain.finalized !== undefined) {
      reply.setHeader('x-sqd-finalized-head-number', chain.finalized);
      reply.setHeader('x-sqd-finalized-head-hash', chain.hashOf(chain.finalized));
    }
    reply.end(gzipSync(lines.join('')));
  });
  return `${base}/datasets/test`;
}

describe.each([[undefined], [[TOKEN]]])('a portal, contracts %j', (addresses) => {
  const query = addresses ? `address:${TOKEN}` : '';
  const GZIP = { 'content-encoding': 'gzip' };
  const cut = (lines) => lines.slice(0, 3).join('').slice(0, -20);
  const openGzip = (text) => gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH });

  test.each([
    ['ends early at a cursor line', () => undefined],
    ['ends inside a line', (reply, lines) => reply.end(cut(lines))],
    ['ends inside its gzip', (reply, lines) => reply.writeHead(200, GZIP).end(openGzip(cut(lines)))],
    [
      'breaks off',
      (reply, lines) => reply.writeHead(200, GZIP).write(openGzip(cut(lines)), () => reply.destroy()) || true,
    ],
    ['has no last line break', (reply, lines) => reply.end(lines.join('').trimEnd())],
    ['is 204 from a server that lags', (reply) => reply.writeHead(204).end()],
    ['is 529', (reply) => reply.writeHead(529, { 'retry-after': '0' }).end('overloaded')],
    ['is 503', (reply) => reply.writeHead(503).end()],
  ])('is read whole when a reply %s', async (_, spoil) => {
    const chain = new GeneratedChain(150, 11);
    let replies = 0;
    const url = await servePortal(chain, {
      intercept: (reply, lines) => ++replies % 3 === 2 && spoil(reply, lines),
    });
    const store = await openStore();
    await followTo(store, url, 150, { addresses });
    await expectLogs(store, chain.logs(addresses));
    expect(await gapsOf(store, `${query} block:0..150`)).toEqual([]);
    expect(versionOf(store).complete(1)).toEqual(addresses ? [] : [[0, 150]]);
    expect(versionOf(store).record.facts).toEqual({ 'chain id': '137' });
  });

  test.each([
    ['within the blocks that 409 names', 148, 153],
    ['deeper than they reach', 30, 153],
    ['at an unchanged height', 145, 150],
    ['to a shorter chain', 130, 140],
  ])('forks %s', async (_, forkedFrom, head) => {
    const chain = new GeneratedChain(150);
    const store = await openStore();
    const run = follow(store, `${await servePortal(chain)}/stream`, { addresses });
    const orphan = chain.header(150);
    await reach(store, run, orphan);
    chain.fork(forkedFrom, head);
    await reach(store, run, chain.header(head));
    await expectLogs(store, chain.logs(addresses));
    expect(await resolves(store, orphan.hash)).toBe(false);
    expect(await gapsOf(store, query)).toEqual([]);
  });

  test('states finality in its headers, which never moves back and refuses a fork', async () => {
    const chain = Object.assign(new GeneratedChain(20), { finalized: 15 });
    const store = await openStore();
    const run = follow(store, await servePortal(chain), { addresses });
    await reach(store, run, chain.header(20));
    Object.assign(chain, { head: 21, finalized: 12 });
    await reach(store, run, chain.header(21));
    expect(versionOf(store).record.finalized).toEqual({ number: 15, hash: chain.hashOf(15) });
    const logs = chain.logs(addresses);
    chain.fork(14, 22);
    expect(await failureOf(run)).toMatchObject({ code: 'FORK' });
    await expectLogs(store, logs);
  });

  test('of another chain neither replaces the stored blocks nor joins them', async () => {
    const [ours, theirs] = [new GeneratedChain(60), new GeneratedChain(0).fork(0, 90)];
    const store = await openStore();
    await followTo(store, await servePortal(ours, { start: 50 }), 60, { addresses });
    for (const from of [50, 70]) {
      const run = follow(store, await servePortal(theirs, { start: from, chainId: 1 }), { from, addresses });
      expect(await failureOf(run)).toMatchObject({ code: 'CONFLICT' });
    }
    const unnamed = follow(store, await servePortal(theirs, { start: 50, chainId: null }), { addresses });
    await until(() => expect(unnamed.question?.text).toContain('none of the stored blocks'));
    await expectLogs(store, ours.logs(addresses, 50));
  });

  test('is followed from its first block, and asking for an earlier one fails', async () => {
    const chain = new GeneratedChain(60);
    const url = await servePortal(chain, { start: 50 });
    const store = await openStore();
    await followTo(store, url, 60, { addresses });
    await expectLogs(store, chain.logs(addresses, 50));
    expect((await failureOf(follow(store, url, { from: 10, addresses }))).message).toContain(
      'starts from block 50',
    );
  });
});

test('one Wakeline follows another across a fork, by its stream and as a node, and ends equal', async () => {
  const anvil = await Anvil.start();
  onTestFinished(() => anvil.stop());
  const [token] = await fillChain(anvil, 8, 8);
  const first = await openStore();
  await reach(first, follow(first, anvil.url), await anvil.block('latest'));
  const door = await openHttpDoor(first.service, 'secret', 0);
  onTestFinished(() => door.close());

  const followers = [];
  for (const route of ['', '/rpc']) {
    for (const addresses of [undefined, [token]]) {
      const store = await openStore();
      const run = follow(store, `${door.url}/datasets/${DATASET}${route}`, { addresses, pollMs: 50 });
      followers.push({ store, run, addresses });
    }
  }
  const orphan = await anvil.block('latest');
  for (const { store, run } of followers) await reach(store, run, orphan);
  await anvil.reorg(25, [[calls.scatter(token, 2, 70), 0]]);
  await anvil.send(calls.scatter(token, 1, 80));

  const details = (store) =>
    Promise.all([
      store.call('block', { dataset: DATASET, number: 3 }),
      store.call('transaction', { dataset: DATASET, blockNumber: 3, transactionIndex: 2 }),
      store.call('dfg', { dataset: DATASET }),
    ]);
  for (const { store, run, addresses } of followers) {
    await reach(store, run, await anvil.block('latest'));
    await expectLogs(store, await anvil.logs({ address: addresses }));
    expect(await resolves(store, orphan.hash)).toBe(false);
    expect(versionOf(store).record.facts).toEqual({ 'chain id': '31337' });
  }
  for (const { store } of followers.filter(({ addresses }) => !addresses))
    expect(await details(store)).toEqual(await details(first));
});

test('a Wakeline of one contract passes on a fork at a height where it has no header', async () => {
  const chain = new GeneratedChain(155, 50);
  const node = await serveRpc(chain.answer);
  const [first, second] = [await openStore(), await openStore()];
  const door = await openHttpDoor(first.service, 'secret', 0);
  onTestFinished(() => door.close());
  const relayAll = async () => {
    await followTo(first, node, chain.head, { addresses: [TOKEN] });
    await followTo(second, `${door.url}/datasets/${DATASET}`, chain.head, { addresses: [TOKEN] });
    await expectLogs(second, chain.logs([TOKEN]));
  };
  await relayAll();
  chain.fork(150, 320);
  await relayAll();
  expect(versionOf(second).record.forks).toMatchObject([{ from: 150, to: 155, droppedEvents: 1 }]);
});

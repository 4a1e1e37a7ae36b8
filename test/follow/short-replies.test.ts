// Replies that are wrong and do not say so, and those that can never be had.
import { describe, expect, test } from 'vitest';
import { address } from '../support/records';
import { GeneratedChain, OTHER, TOKEN } from './generated-chain';
import {
  expectLogs,
  failureOf,
  follow,
  followTo,
  gapsOf,
  noSuchMethod,
  openStore,
  Refusal,
  serve,
  serveRpc,
  until,
} from './support';

const DAY = 86_400;

/** `TOKEN` has logs in one busy block of `rarity`, and `OTHER` in each. */
function sparseChain(head: number, spacing: number, rarity: number, secondsApart = 12) {
  const chain = Object.assign(new GeneratedChain(head, spacing), { secondsApart });
  const logsOf = chain.logsOf.bind(chain);
  chain.logsOf = (number) =>
    logsOf(number).filter((log) => log.address === OTHER || Math.floor(number / spacing) % rarity === 0);
  return chain;
}

/** `spoil` changes the logs of each call by range, which it gets with their count so far. */
function serveSpoilt(chain: GeneratedChain, spoil: (logs, calls: number, filter) => unknown) {
  let calls = 0;
  return serveRpc((method, params) => {
    const result = chain.answer(method, params);
    return params[0]?.fromBlock ? spoil(result, ++calls, params[0]) : result;
  });
}

async function expectAllLogs(chain: GeneratedChain, url: string) {
  const store = await openStore();
  await followTo(store, url, chain.head, { from: 0, addresses: [TOKEN] });
  await expectLogs(store, chain.logs([TOKEN]));
}

describe('no log of a contract is lost', () => {
  test.each([
    ['a busy chain', 3, 40],
    ['a quiet chain', 90, 2],
  ])('to a server of %s that is hours behind, and answers some of the calls', async (_, spacing, rarity) => {
    const chain = sparseChain(3000, spacing, rarity);
    const late = (logs, calls) => logs.filter((log) => calls % 3 !== 0 || Number(log.blockNumber) < 150);
    await expectAllLogs(chain, await serveSpoilt(chain, late));
  });

  test.each([
    ['recent', 12],
    ['old', DAY],
  ])('to a server that gives only the first 100 logs of %s blocks', async (_, secondsApart) => {
    const chain = sparseChain(2400, 3, 2, secondsApart);
    await expectAllLogs(chain, await serveSpoilt(chain, (logs) => logs.slice(0, 100)));
  });

  test('to a node that has pruned its index and answers with none: the blocks stay a gap', async () => {
    const chain = sparseChain(600, 3, 40, DAY);
    const url = await serveSpoilt(chain, (logs) => logs.filter((log) => Number(log.blockNumber) >= 500));
    const store = await openStore();
    await followTo(store, url, 600, { from: 500, addresses: [TOKEN] });
    const run = follow(store, url, { from: 0, addresses: [TOKEN] });
    await until(() => expect(run.lastError?.message).toContain('left out logs of block'));
    expect(await gapsOf(store, `address:${TOKEN} block:1..600`)).toEqual([[1, 499]]);
  });
});

test("old history is fetched without another contract's logs", async () => {
  const chain = sparseChain(1000, 3, 40, DAY);
  const strangers = [];
  const url = await serveSpoilt(chain, (logs, _, { fromBlock, toBlock }) => {
    if (fromBlock !== toBlock) strangers.push(...logs.filter((log) => log.address === OTHER));
    return logs;
  });
  await expectAllLogs(chain, url);
  expect(strangers).toEqual([]);
});

test.each([
  'old data not available due to pruning',
  'requested block 5, history is available from block 900',
])('"%s" stops the source', async (message) => {
  const url = await serveSpoilt(new GeneratedChain(1000), () => Promise.reject(new Refusal(message)));
  const run = follow(await openStore(), url, { addresses: [TOKEN] });
  expect(await failureOf(run)).toMatchObject({ code: 'GAP' });
});

test('more contracts than a node takes in one filter are read from receipts', async () => {
  const chain = new GeneratedChain(20);
  const url = await serveRpc((method, params) => {
    if (params[0]?.address?.length > 1)
      throw new Refusal('exceed max addresses or topics per search position');
    return chain.answer(method, params);
  });
  const store = await openStore();
  await followTo(store, url, 20, { addresses: [TOKEN, address(0xc)] });
  await expectLogs(store, chain.logs([TOKEN]));
});

describe('a block that can never be fetched stops the source by name', () => {
  const chain = new GeneratedChain(9);
  const HUGE = Buffer.alloc(65 * 2 ** 20, ' ');
  const expectStop = async (url: string) =>
    expect((await failureOf(follow(await openStore(), url))).message).toContain('Block 4 is too large');
  const isWholeBlock = ({ params }) => params[0] === '0x4' && params[1];

  test('above the limit on replies', async () =>
    expectStop(
      await serveRpc(chain.answer, (_, body, reply) => [body].flat().some(isWholeBlock) && reply.end(HUGE)),
    ));

  test.each([
    ['the block', (params) => isWholeBlock({ params })],
    ['its logs', ([first]) => (first?.blockHash ?? first) === chain.hashOf(4)],
  ])("with %s above the provider's limit", async (_, isLarge) => {
    const url = await serveRpc((method, params) => {
      if (method === 'eth_getTransactionReceipt') throw noSuchMethod(method);
      if (isLarge(params)) throw new Refusal('backend response too large');
      return chain.answer(method, params);
    });
    await expectStop(url);
  });

  test("as a line of a portal's stream, whose other replies are empty", async () => {
    const url = await serve(({ url: route }, body, reply) => {
      if (route!.endsWith('/head')) return reply.end(JSON.stringify({ number: 9, hash: chain.hashOf(9) }));
      if (route!.endsWith('/metadata')) return reply.end('{"start_block":4}');
      if (!route!.endsWith('/stream')) return reply.writeHead(404).end();
      return reply.end(body.logs ? HUGE : '');
    });
    await expectStop(`${url}/datasets/mainnet`);
  });
});

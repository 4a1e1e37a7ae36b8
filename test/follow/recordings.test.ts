import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data';
import {
  expectLogs,
  follow,
  followTo,
  gapsOf,
  noSuchMethod,
  openStore,
  reach,
  resolves,
  serveRpc,
  versionOf,
} from './support';

const linesOf = (name: string) =>
  gunzipSync(readFileSync(sharedData(`evm/${name}.ndjson.gz`)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A node whose head moves as the recorded one did. Its recorded errors come once each, before the answer. */
async function replay(set: string) {
  const blocks = new Map();
  const logs = new Map();
  const errors = new Map();
  const heads = [];
  for (const { request, response } of linesOf(`ethkit/${set}.calls`)) {
    const { result, error } = response;
    if (request.method === 'eth_getLogs')
      (error ? errors : logs).set(request.params[0].blockHash, error ?? result);
    else if (result?.hash) blocks.set(result.hash, result);
    if (request.method === 'eth_getBlockByNumber' && result) heads.push(result);
  }
  const node = { heads, head: heads[0], blocks, logs, asked: new Set(), url: '' };
  node.url = await serveRpc((method, [first, whole]) => {
    if (method === 'eth_chainId') return set.startsWith('polygon') ? '0x89' : '0x4';
    if (method === 'eth_getLogs') {
      node.asked.add(first.blockHash);
      const error = errors.get(first.blockHash);
      if (errors.delete(first.blockHash) || !logs.has(first.blockHash))
        throw error ?? new Error('unknown block');
      return logs.get(first.blockHash).filter(({ address }) => first.address?.includes(address) ?? true);
    }
    if (method !== 'eth_getBlockByNumber') throw noSuchMethod(method);
    let block = node.head;
    while (block && first !== 'latest' && block.number !== first) block = blocks.get(block.parentHash);
    return block && (whole ? block : { ...block, transactions: block.transactions.map(({ hash }) => hash) });
  });
  return node;
}

describe.skipIf(!hasSharedData)('recorded nodes end at their final chains', () => {
  const MATIC = '0x0000000000000000000000000000000000001010';

  test.each([
    ['polygon-13488070', 11, undefined],
    ['polygon-13488070', 11, MATIC],
    ['polygon-13522111', 0, undefined],
    ['polygon-13522175', 1, undefined],
    ['polygon-13522239', 0, undefined],
    ['polygon-13522908', 7, undefined],
    ['rinkeby-4947153', 1, undefined],
  ])('%s dropping %i blocks, contract %s', async (set, orphans, address) => {
    const node = await replay(set);
    const chain = linesOf(`ethkit/${set}.chain`);
    const last = chain.at(-1).block;
    const store = await openStore();
    const run = follow(store, node.url, {
      from: Number(chain[0].block.number),
      addresses: address && [address],
    });
    for (const head of node.heads.slice(0, node.heads.findIndex(({ hash }) => hash === last.hash) + 1)) {
      node.head = head;
      // The node never gave the logs of some branches, so nothing may be dropped for them.
      if (node.logs.has(head.hash)) await reach(store, run, head);
      else await vi.waitUntil(() => node.asked.has(head.hash), { timeout: 60_000 });
    }

    const logs = chain.flatMap(({ block, logs }) =>
      logs.map((log) => ({ ...log, blockTimestamp: block.timestamp })),
    );
    await expectLogs(
      store,
      logs.filter((log) => !address || log.address === address),
    );
    expect(await gapsOf(store, address ? `address:${address}` : '')).toEqual([]);
    const canonical = new Set(chain.map(({ block }) => block.hash));
    for (const hash of node.blocks.keys()) expect(await resolves(store, hash)).toBe(canonical.has(hash));
    const { forks = [] } = versionOf(store).record;
    expect(forks.reduce((sum, { from, to }) => sum + to - from + 1, 0)).toBe(orphans);
  });
});

test.skipIf(!hasSharedData)('mainnet blocks are stored whole, with their receipts', async () => {
  const records = linesOf('mainnet-17686110/blocks-receipts');
  const url = await serveRpc((method, [id]) => {
    if (method === 'eth_chainId') return '0x1';
    const found =
      id === 'latest' ? records.at(-1) : records.find(({ block }) => [block.number, block.hash].includes(id));
    return found?.[method === 'eth_getBlockReceipts' ? 'receipts' : 'block'];
  });
  const store = await openStore();
  await followTo(store, url, 17_686_132, { from: 17_686_110 });
  const version = versionOf(store);
  expect(version.rows).toEqual([23, 4416, 9807]);
  for (const table of [0, 1, 2]) expect(version.complete(table)).toEqual([[17_686_110, 17_686_132]]);
});

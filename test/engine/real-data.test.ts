// The counts are those of the data's manifest.
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data';
import { TestStore } from '../support/store';

const demeter = (start: string) =>
  `demeter-fetch/${hasSharedData ? readdirSync(sharedData('evm/demeter-fetch')).find((name) => name.startsWith(start)) : start}`;
const ethkit = (name: string) => `ethkit/${name}.chain.ndjson.gz`;

const SETS: [
  path: string,
  blocks: number | undefined,
  transactions: number | undefined,
  events: number,
  partial: boolean,
][] = [
  ['mainnet-17686110', 23, 4416, 9807, false],
  [ethkit('polygon-13488070'), 52, 271, 1732, false],
  [ethkit('polygon-13522111'), 59, 284, 1789, false],
  [ethkit('polygon-13522175'), 56, 396, 1901, false],
  [ethkit('polygon-13522239'), 60, 289, 1446, false],
  [ethkit('polygon-13522908'), 55, 214, 1128, false],
  [ethkit('mainnet-10785096'), 7, 1134, 2241, false],
  [ethkit('mainnet-10790076'), 3, 620, 980, false],
  [ethkit('mainnet-11880804'), 7, 1132, 1831, false],
  [ethkit('rinkeby-4947153'), 21, 122, 240, false],
  [ethkit('rinkeby-4958064'), 21, 158, 200, false],
  ['execution-apis/chain.ndjson.gz', 55, 249, 383, false],
  ['ethereum-etl/stream-17173049', 2, 298, 681, true],
  ['ethereum-etl/csv-polygon-52395713', 2, 219, 1620, true],
  ['shovel', 2, 226, 291, true],
  ['mainnet-headers', 21_000, 0, 0, false],
  ['erigon-rpc-tests', undefined, undefined, 1750, true],
  [demeter('ethereum-0x88e6'), 3990, 6123, 6234, true],
  [demeter('ethereum-0x8ad5'), 262, 286, 304, true],
  [demeter('ethereum-uniswap'), 2114, 2601, 3853, true],
  [demeter('polygon-aave_v3-0x2791'), 1139, 1154, 2111, true],
  [demeter('polygon-aave_v3-0x7ceb'), 395, 399, 858, true],
];

function textOf(path: string): string {
  if (!path.includes('.'))
    return readdirSync(sharedData(`evm/${path}`))
      .map((name) => textOf(`${path}/${name}`))
      .join('\n');
  const bytes = readFileSync(sharedData(`evm/${path}`));
  return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
}

/** Block and transaction hashes, picked from the text without the importer's help. */
function hashesIn(path: string): Set<string> {
  const text = textOf(path);
  const pattern = path.includes('csv')
    ? /^(?:[\d: -]*,){0,2}(0x[\da-f]{64}),/gm
    : /"(?:hash|transactionHash|transaction_hash)": ?"(0x[\da-f]{64})"/g;
  return new Set([...text.matchAll(pattern)].map((match) => match[1]));
}

describe.skipIf(!hasSharedData)('real chain data', () => {
  let store: TestStore;
  beforeAll(async () => void (store = await TestStore.open({ segmentRows: 3000, tailBatchBytes: 20_000 })));
  afterAll(() => store.remove());
  const load = (dataset: string, path: string) =>
    store.call('import', { dataset, paths: [sharedData(`evm/${path}`)] });

  test.each(SETS)(
    '%s has its counts, and every hash resolves',
    async (path, blocks, transactions, events, partial) => {
      const dataset = `set-${SETS.findIndex(([each]) => each === path)}`;
      await load(dataset, path);
      const stats = await store.call('stats', { dataset });
      expect(stats).toMatchObject({
        events,
        partial,
        blocks: blocks ?? stats.blocks,
        transactions: transactions ?? stats.transactions,
      });

      const hashes = hashesIn(path);
      expect(hashes.size).toBeGreaterThanOrEqual(path === 'mainnet-headers' ? 21_000 : stats.transactions);
      const unresolved = async () => {
        const missed: string[] = [];
        for (const text of hashes) {
          const { matches } = await store.call('resolve', { text, dataset });
          if (matches.length !== 1 || matches[0].hash !== text) missed.push(text);
        }
        return missed;
      };
      expect(store.host.engine.dataset(dataset).version.indexes).toEqual([]);
      expect(await unresolved()).toEqual([]);
      await store.call('compact', { dataset });
      expect(store.host.engine.dataset(dataset).version.keys.uncovered).toEqual([]);
      expect(await unresolved()).toEqual([]);
      await store.restart();
      expect(await unresolved()).toEqual([]);
      expect((await load(dataset, path)).added).toEqual({ blocks: 0, transactions: 0, events: 0 });
    },
  );

  test('every mainnet log comes back as it went in', async () => {
    const expected = textOf('mainnet-17686110')
      .trim()
      .split('\n')
      .flatMap((line) => {
        const { block, receipts } = JSON.parse(line);
        return receipts
          .flatMap(({ logs }) => logs)
          .map(({ address, topics, data, blockHash, transactionHash, logIndex }) => ({
            address,
            topics,
            data,
            blockHash,
            transactionHash,
            logIndex: Number(logIndex),
            time: new Date(block.timestamp * 1000).toISOString(),
          }));
      });
    await load('mainnet', 'mainnet-17686110');
    const { events } = await store.call('events', { dataset: 'mainnet', oldestFirst: true, limit: 10_000 });
    expect(events).toMatchObject(expected);
    expect(await store.call('stats', { dataset: 'mainnet' })).toMatchObject({ types: 382 });
  });

  test.each(['dune', 'ethereum-etl/stream-17173049/token_transfers.json.gz'])(
    '%s holds decoded rows',
    async (path) => {
      await expect(load('decoded', path)).rejects.toMatchObject({
        code: 'DECODED_ROWS',
        message: expect.stringContaining('decoded rows'),
      });
    },
  );
});

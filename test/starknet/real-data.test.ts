import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasSharedData } from '../support/shared-data';
import { TestStore } from '../support/store';
import { listedBlocks, pathsOf, readJson } from './real-blocks';

const NETWORKS = {
  mainnet: 'SN_MAIN',
  sepolia: 'SN_SEPOLIA',
  'sepolia-integration': 'SN_INTEGRATION_SEPOLIA',
};
const short = (felt: string) => `0x${BigInt(felt).toString(16)}`;
const padded = (felt: string) => `0x${felt.slice(2).toUpperCase().padStart(64, '0')}`;

function contentOf(path: string) {
  const file = readJson(path);
  const block = file.result ?? file.block ?? file;
  const receipts = block.transaction_receipts ?? block.transactions.map(({ receipt }: any) => receipt);
  return { block, receipts };
}

describe.skipIf(!hasSharedData)('real Starknet blocks', () => {
  let store: TestStore;
  const reports = new Map();
  const confirmed = (network: string) => [
    ...new Map(
      listedBlocks()
        .filter((block) => block.network === network && block.number >= 0)
        .map((block) => [block.number, block]),
    ).values(),
  ];

  beforeAll(async () => {
    store = await TestStore.open({ tailBatchBytes: 0 });
    for (const dataset of Object.keys(NETWORKS)) {
      reports.set(dataset, await store.call('import', { dataset, paths: pathsOf(dataset) }));
      await store.finishIndexing(dataset);
    }
  }, 60_000);
  afterAll(() => store.remove());

  test.each(Object.entries(NETWORKS))(
    '%s has the counts of the manifest, and is %s',
    async (name, chainId) => {
      const blocks = confirmed(name);
      const sum = (key: 'events' | 'transactions') => blocks.reduce((total, block) => total + block[key], 0);
      const { datasets } = await store.call('datasets', {});
      expect(datasets.find((each) => each.name === name)).toMatchObject({
        kind: 'starknet',
        chainId,
        blocks: blocks.length,
        transactions: sum('transactions'),
        events: sum('events'),
      });
    },
  );

  test('unconfirmed blocks are declined with the reason', async () => {
    expect(reports.get('sepolia').notices).toEqual([
      { count: 2, message: expect.stringMatching(/sepolia-unconfirmed.*declined an unconfirmed block/) },
    ]);
    await expect(store.call('import', { dataset: 'none', paths: pathsOf('sepolia', NaN) })).rejects.toThrow(
      /nothing to import.*no hash yet/,
    );
  });

  test.each(Object.keys(NETWORKS))('%s gives back every event, and every hash resolves', async (dataset) => {
    for (const { path, number } of confirmed(dataset)) {
      const { block, receipts } = contentOf(path);
      const resolve = async (text: string) => (await store.call('resolve', { text })).matches;
      expect(await resolve(padded(block.block_hash))).toEqual([
        { dataset, kind: 'block', blockNumber: number, hash: block.block_hash },
      ]);
      for (const [transactionIndex, { transaction_hash: hash }] of receipts.entries()) {
        const spelling = [hash, padded(hash), BigInt(hash).toString(), hash.slice(2)][transactionIndex % 4];
        expect(await resolve(spelling)).toEqual([
          { dataset, kind: 'transaction', blockNumber: number, transactionIndex, hash },
        ]);
      }
      const query = `block:${number}`;
      const reply = await store.call('events', { dataset, query, oldestFirst: true, limit: 10_000 });
      expect(reply.gaps).toEqual([]);
      expect(reply.events).toMatchObject(
        receipts.flatMap((receipt: any, transactionIndex: number) =>
          receipt.events.map((event: any, eventIndex: number) => ({
            id: `${number}-${transactionIndex}-${eventIndex}`,
            time: new Date(block.timestamp * 1000).toISOString(),
            type: event.keys[0] ?? '(anonymous)',
            transactionHash: receipt.transaction_hash,
            address: event.from_address,
            keys: event.keys.map(short),
            data: event.data.map(short),
          })),
        ),
      );
    }
  });

  test('well-known selectors have names', async () => {
    const { nodes, events } = await store.call('dfg', { dataset: 'mainnet' });
    expect(nodes[0]).toMatchObject({
      type: '0x99cd8bde557814842a3121e8ddfd433a539b8c9f14bf31ebf108d12e6196e9',
      label: 'Transfer',
    });
    const named = nodes.filter(({ label }) => !label.startsWith('0x'));
    expect(named.reduce((sum, { count }) => sum + count, 0) / events).toBeGreaterThan(0.85);
  });

  test('a fee has its unit, and a reverted transaction its reason', async () => {
    for (const number of [619596, 588763]) {
      const { transactions } = await store.call('block', { dataset: 'mainnet', number, limit: 1000 });
      const { block, receipts } = contentOf(pathsOf('mainnet', number)[0]);
      expect(transactions).toMatchObject(
        receipts.map((receipt: any, at: number) => ({
          fee: BigInt(receipt.actual_fee.amount ?? receipt.actual_fee).toString(),
          feeUnit: receipt.actual_fee.unit ?? (block.transactions[at].version === '0x3' ? 'FRI' : 'WEI'),
          status: Number(receipt.execution_status === 'SUCCEEDED'),
          revertReason: receipt.revert_reason ?? receipt.revert_error ?? null,
        })),
      );
    }
  });

  test('every block by itself shows its network, and stays out of the dataset of another', async () => {
    for (const { path, network } of listedBlocks().filter((block) => block.number >= 0)) {
      const dataset = network === 'mainnet' ? 'sepolia' : 'mainnet';
      const own = NETWORKS[network as keyof typeof NETWORKS];
      await expect
        .soft(store.call('import', { dataset, paths: [path] }), path)
        .rejects.toThrow(
          new RegExp(`line \\d+: the chain id is ${own}, but \\w+ in the dataset "${dataset}"`),
        );
    }
  }, 60_000);

  test('two networks in one import, or a wrong --chain-id, are refused', async () => {
    const paths = [...pathsOf('sepolia', 100_000), ...pathsOf('mainnet', 619_596)];
    await expect(store.call('import', { dataset: 'mixed', paths })).rejects.toThrow(
      /SN_MAIN, but SN_SEPOLIA in/,
    );
    const main = { dataset: 'stated', paths: pathsOf('mainnet', 0) };
    await expect(store.call('import', { ...main, chainId: 'SN_SEPOLIA' })).rejects.toThrow(
      /SN_SEPOLIA in the options/,
    );
    for (const chainId of ['sn_main', '0x534e5f4d41494e'])
      await expect(store.call('import', { ...main, chainId })).resolves.toMatchObject({
        total: { blocks: 1 },
      });
  });
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { hash, shortString } from 'starknet';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { log, times } from '../support/records';
import { TestStore } from '../support/store';
import { event, feederBlock, felt, nodeBlock, padded, plainChain, PRIME, type NodeBlock } from './generated';

let store: TestStore;
let datasets = 0;
beforeAll(async () => void (store = await TestStore.open({ chunkBytes: 4096 })));
afterAll(() => store.remove());

const chain = plainChain(12);
const reply = (result: unknown) => ({ jsonrpc: '2.0', id: 1, result });
const lines = (values: unknown[]) => values.map((value) => JSON.stringify(value)).join('\n');
const importText = (text: string, options = {}) =>
  store.call('import', { dataset: `d${++datasets}`, paths: [store.textFile(text, 'txt')], ...options });

async function contents(dataset: string) {
  const blocks = await Promise.all(chain.map((_, number) => store.call('block', { dataset, number })));
  return { blocks, events: await store.allPages({ dataset }) };
}

test.each([
  ['lines of gateway blocks', lines(chain.map(feederBlock))],
  [
    'lines with state updates',
    lines(chain.map((block) => ({ state_update: { state_diff: {} }, block: feederBlock(block) }))),
  ],
  ['lines of replies, backwards', lines(chain.map(reply).reverse())],
  ['an indented array', JSON.stringify(chain, null, 2)],
  ['a batch reply', JSON.stringify(chain.map(reply))],
  ['a reply around an array', JSON.stringify(reply(chain))],
  ['both forms of each block', lines(chain.flatMap((block) => [block, feederBlock(block)]))],
  ['padded felts', lines(chain).replaceAll(/0x[\da-f]+/g, padded)],
])('%s give the same dataset', async (_, text) => {
  await store.import('reference', chain);
  const { dataset, kind, notices } = await importText(text);
  expect({ kind, notices }).toEqual({ kind: 'starknet', notices: [] });
  expect(await contents(dataset)).toEqual(await contents('reference'));
});

test('a block larger than a chunk is read whole, and importing it again adds nothing', async () => {
  const block = nodeBlock(
    5,
    times(40, () => times(10, (at) => event('0x1', [felt(at)]))),
  );
  const { dataset, added } = await importText(JSON.stringify(reply(block), null, 1));
  expect(added).toEqual({ blocks: 1, transactions: 40, events: 400 });
  expect((await store.import(dataset, [feederBlock(block)])).added).toEqual({
    blocks: 0,
    transactions: 0,
    events: 0,
  });
});

test("a folder's gzipped blocks are imported, and its other files are skipped by name", async () => {
  const folder = join(store.folder, 'blocks');
  mkdirSync(folder);
  chain.forEach((block, at) => writeFileSync(join(folder, `${at + 1}.gz`), gzipSync(JSON.stringify(block))));
  writeFileSync(
    join(folder, '0.json'),
    JSON.stringify({ jsonrpc: '2.0', error: { code: 24, message: 'Block not found' } }),
  );
  writeFileSync(join(folder, 'notes.md'), '# Notes\nFetched on Monday.\n');
  expect(await store.call('preview', { paths: [folder] })).toEqual({ kind: 'starknet' });
  expect(await store.call('import', { dataset: 'folder', paths: [folder] })).toMatchObject({
    files: 12,
    total: { blocks: 12, events: 36 },
    notices: [
      { message: expect.stringMatching(/0.json.*Block not found/) },
      { message: expect.stringMatching(/notes.md/) },
    ],
  });
});

const spoiled = (change: (block: any) => unknown, form = (block: NodeBlock): unknown => block) => {
  const block = structuredClone(form(chain[1]));
  change(block);
  return block;
};

test.each([
  [
    spoiled((block) => (block.transactions[0].receipt.events[1].keys[1] = felt(PRIME))),
    /in block 1, transaction 0, event 1, a key is "0x8.*not a felt/,
  ],
  [
    spoiled((block) => (block.transactions[1].receipt.events[0].data = [5])),
    /transaction 1, event 0, a data word is 5, not a felt/,
  ],
  [spoiled((block) => delete block.transactions[1].receipt.events), /transaction 1, events is missing/],
  [spoiled((block) => (block.event_count = 4)), /event_count is 4, not the 3 that the block holds/],
  [spoiled((block) => (block.timestamp *= 1000)), /timestamp is \d+, not a time in seconds/],
  [spoiled((block) => (block.transactions = ['0x1'])), /no receipts.*starknet_getBlockWithReceipts/],
  [spoiled((block) => block.transaction_receipts.pop(), feederBlock), /2 transactions but 1 receipts/],
  [
    spoiled((block) => block.transaction_receipts.reverse(), feederBlock),
    /receipt is of another transaction/,
  ],
  [{ code: 'StarknetErrorCode.BLOCK_NOT_FOUND', message: 'No such block' }, /error reply.*No such block/],
])('a bad block refuses the import, or is left out whole as a gap: %#', async (bad, cause) => {
  const text = lines([chain[0], bad, chain[2]]);
  await expect(importText(text)).rejects.toMatchObject({
    code: 'BAD_ROW',
    message: expect.stringMatching(new RegExp(`line 2: .*${cause.source}`)),
  });
  const { dataset, ...report } = await importText(text, { skipBadRows: true });
  expect(report).toMatchObject({ total: { blocks: 2, transactions: 4, events: 6 }, gaps: [[1, 1]] });
  await store.import(dataset, chain);
  await store.import('reference', chain);
  expect(await contents(dataset)).toEqual(await contents('reference'));
});

test.each(['PENDING', 'PRE_CONFIRMED', 'ABORTED'])('a block that is %s is declined', async (status) => {
  const { total, notices } = await importText(lines([chain[0], { ...chain[1], status }]));
  expect(total.blocks).toBe(1);
  expect(notices[0].message).toMatch(/line 2: declined .*(unconfirmed|dropped)/);
});

test('blocks of another chain are refused by their hash, their parent or the chain id', async () => {
  await store.import('own', chain.slice(0, 3), { chainId: 'MY_CHAIN' });
  await expect(store.import('own', [nodeBlock(2, [], 1)])).rejects.toThrow(/block 2 has hash 0x2/);
  await expect(store.import('own', [nodeBlock(3, [], 1)])).rejects.toThrow(/block 3 has parentHash/);
  await expect(store.import('own', [chain[9]], { chainId: 'OTHER' })).rejects.toThrow(/OTHER, but MY_CHAIN/);
  await expect(store.import('own', [log(1, 0)])).rejects.toThrow(/is of the kind "starknet"/);
});

/** A block whose transaction has the hash that it would have on this network. */
function blockOn(network: string, number: number) {
  const call = {
    contract_address: '0xa',
    entry_point_selector: '0xb',
    calldata: ['0xc', '0xd'],
    nonce: felt(number),
  };
  const transaction_hash = hash.calculateL2MessageTxHash(
    '0xc',
    '0xa',
    '0xb',
    ['0xd'],
    shortString.encodeShortString(network) as any,
    number,
  );
  const transaction = { type: 'L1_HANDLER', version: '0x0', ...call };
  return {
    ...nodeBlock(number, []),
    transactions: [{ transaction, receipt: { transaction_hash, events: [] } }],
  };
}

test.each(['SN_MAIN', 'MY_CHAIN'])('blocks of a private chain do not join those of %s', async (network) => {
  const { dataset } = await importText(lines([blockOn(network, 50)]), { chainId: network });
  await store.import(dataset, [blockOn(network, 60)]);
  await expect(store.import(dataset, [blockOn('KATANA', 70)])).rejects.toThrow(
    `blocks 70..70 are not of ${network}`,
  );
  // A link, or the user, vouches for hashes that are made by other rules.
  await store.import(dataset, [blockOn('KATANA', 61)]);
  expect((await store.import(dataset, [blockOn('KATANA', 70)], { chainId: network })).total.blocks).toBe(4);
});

test('a private chain and a public one stay apart, whichever comes first', async () => {
  const main = blockOn('SN_MAIN', 50);
  await expect(importText(lines([...chain, main]))).rejects.toThrow('blocks 0..11 are not of SN_MAIN');
  const { dataset } = await importText(lines(chain));
  await expect(store.import(dataset, [main])).rejects.toThrow(
    /of SN_MAIN, which those in .* are not known to be/,
  );
});

test('blocks of private chains join only by a link or a chain id', async () => {
  const [first, far] = [blockOn('ONE', 50), blockOn('TWO', 70)];
  await expect(importText(lines([first, far]))).rejects.toThrow(/70..70 are of a private chain.*--chain-id/);
  const { dataset } = await importText(lines([first]));
  await expect(store.import(dataset, [far])).rejects.toThrow(/70..70 are of a private chain/);
  await store.import(dataset, [blockOn('ONE', 51), blockOn('ONE', 49)]);
  await store.import(dataset, [blockOn('ONE', 60)], { chainId: 'ONE' });
  expect((await store.import(dataset, [blockOn('ONE', 80)])).total.blocks).toBe(5);
  await expect(store.import(dataset, [far])).rejects.toThrow('blocks 70..70 are not of ONE');
});

test('what does not apply is refused with advice', async () => {
  await expect(importText(lines(chain), { covers: [0, 99] })).rejects.toThrow(
    '"covers" does not apply to Starknet blocks.',
  );
  await expect(importText(lines(chain), { chainId: 'x'.repeat(32) })).rejects.toThrow(/no Starknet chain id/);
  await expect(importText(lines([log(1, 0)]), { chainId: 'SN_MAIN' })).rejects.toThrow(
    /EVM chain's id is a whole number/,
  );
  await expect(importText(JSON.stringify(reply({ events: [event('0x1', [])] })))).rejects.toThrow(
    /events without their blocks/,
  );
});

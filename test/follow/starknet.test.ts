import { describe, expect, onTestFinished, test } from 'vitest';
import { openHttpDoor } from '../../src/main/http/server';
import { pathsOf, readJson } from '../starknet/real-blocks';
import { hex } from '../support/anvil';
import { times } from '../support/records';
import { hasSharedData, sharedData } from '../support/shared-data';
import {
  DATASET,
  failureOf,
  follow,
  followTo,
  noSuchMethod,
  openStore,
  reach,
  Refusal,
  resolves,
  serveRpc,
  storedEvents,
  until,
  versionOf,
} from './support';

const SN_SEPOLIA = '0x534e5f5345504f4c4941';

function serveNode(node: { blocks; onL1?: number; hasHeaders?: boolean }) {
  return serveRpc((method, [id]) => {
    const head = node.blocks.at(-1);
    if (method === 'starknet_chainId') return SN_SEPOLIA;
    if (method === 'starknet_blockHashAndNumber') {
      if (!head) throw new Refusal('There are no blocks', 32);
      return { block_hash: head.block_hash, block_number: head.block_number };
    }
    const isHeader = node.hasHeaders && method === 'starknet_getBlockWithTxHashes';
    if (!isHeader && method !== 'starknet_getBlockWithReceipts') throw noSuchMethod(method);
    if (id === 'l1_accepted' && node.onL1 === undefined) throw new Refusal('Invalid params', -32602);
    const block = node.blocks[id === 'l1_accepted' ? node.onL1 : id.block_number];
    if (!block) throw new Refusal('Block not found', 24);
    return isHeader
      ? { ...block, transactions: block.transactions.map(({ receipt }) => receipt.transaction_hash) }
      : block;
  });
}

/** `count` more blocks, whose short hashes and events tell their branch. */
function extend(blocks, count: number, branch: number) {
  const chain = [...blocks];
  for (let number = blocks.length; number < blocks.length + count; number++) {
    const tag = branch * 0x1000 + number;
    const events = times(number % 3, (index) => ({
      from_address: '0xabc',
      keys: [hex(tag)],
      data: [hex(index)],
    }));
    chain.push({
      status: 'ACCEPTED_ON_L2',
      block_number: number,
      block_hash: hex(0xb0_0000 + tag),
      parent_hash: chain.at(-1)?.block_hash ?? '0x0',
      new_root: '0x1',
      timestamp: 1_700_000_000 + number,
      transactions: [
        { transaction: { type: 'INVOKE' }, receipt: { transaction_hash: hex(0xc0_0000 + tag), events } },
      ],
    });
  }
  return chain;
}

const headOf = (blocks) => ({ number: blocks.length - 1, hash: blocks.at(-1).block_hash });
const eventsIn = (blocks) =>
  blocks.flatMap(({ block_hash, transactions }) =>
    transactions.flatMap(({ receipt }) =>
      receipt.events.map(({ keys, data }) => ({ blockHash: block_hash, keys, data })),
    ),
  );

test('a generated chain is followed from empty, through forks, up to what is accepted on L1', async () => {
  const node = { blocks: [], hasHeaders: true, onL1: undefined };
  const store = await openStore();
  const run = follow(store, await serveNode(node));
  await until(() => expect(run.progress.phase).toBe('live'));
  node.blocks = extend([], 90, 1);
  await reach(store, run, headOf(node.blocks));

  for (const [branch, [kept, added]] of [
    [89, 1],
    [20, 75],
    [80, 3],
  ].entries()) {
    const orphan = headOf(node.blocks);
    node.blocks = extend(node.blocks.slice(0, kept), added, branch + 2);
    await reach(store, run, headOf(node.blocks));
    expect(await storedEvents(store)).toMatchObject(eventsIn(node.blocks));
    expect(await resolves(store, orphan.hash)).toBe(false);
  }

  Object.assign(node, { onL1: 70, blocks: extend(node.blocks, 1, 4) });
  await reach(store, run, headOf(node.blocks));
  expect(versionOf(store).record.finalized).toEqual(headOf(node.blocks.slice(0, 71)));
  node.blocks = extend(node.blocks.slice(0, 70), 20, 9);
  expect(await failureOf(run)).toMatchObject({ code: 'FORK' });
});

test('a restarted development chain is asked about, and contracts cannot be chosen', async () => {
  const node = { blocks: extend([], 9, 1) };
  const url = await serveNode(node);
  const store = await openStore();
  expect((await failureOf(follow(store, url, { addresses: ['0xabc'] }))).message).toContain('whole blocks');
  await followTo(store, url, 8);
  node.blocks = extend([], 3, 2);
  const run = follow(store, url);
  await until(() => expect(run.question?.text).toContain('its block 0 is another'));
  run.answer('restart');
  await reach(store, run, headOf(node.blocks));
  expect(await storedEvents(store)).toMatchObject(eventsIn(node.blocks));
});

test('the Starknet dataset of another Wakeline is declined with the reason', async () => {
  const node = { blocks: extend([], 12, 1) };
  const [first, second] = [await openStore(), await openStore()];
  await followTo(first, await serveNode(node), 11);
  const door = await openHttpDoor(first.service, 'secret', 0);
  onTestFinished(() => door.close());
  const { message } = await failureOf(follow(second, `${door.url}/datasets/${DATASET}`));
  expect(message).toContain('Only EVM datasets');
});

describe.skipIf(!hasSharedData)('Sepolia', () => {
  test('blocks 0 to 7 from a node equal the same blocks from files', async () => {
    const paths = [
      ...pathsOf('sepolia', 0, 1, 2, 4, 6, 7),
      ...[3, 5].map((n) => sharedData(`starknet/juno/sepolia-${n}.feeder.json.gz`)),
    ];
    const blocks = paths
      .map((path) => readJson(path).block ?? readJson(path))
      .map(({ parent_block_hash, state_root, transactions, transaction_receipts, ...block }) => ({
        ...block,
        parent_hash: parent_block_hash,
        new_root: state_root,
        transactions: transactions.map((transaction, at) => ({
          transaction,
          receipt: transaction_receipts[at],
        })),
      }))
      .sort((a, b) => a.block_number - b.block_number);
    const [followed, imported] = [await openStore(), await openStore()];
    await followTo(followed, await serveNode({ blocks }), 7);
    await imported.call('import', { dataset: DATASET, paths });
    expect(versionOf(followed).rows).toEqual([8, 35, 33]);
    expect(versionOf(followed).record.facts).toEqual(versionOf(imported).record.facts);
    expect(await storedEvents(followed)).toEqual(await storedEvents(imported));
  });
});

import fc from 'fast-check';
import { RpcProvider } from 'starknet';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Report } from '../../src/main/sources/files/report';
import { BlockWriter } from '../../src/main/sources/starknet/block-writer';
import { openHttpDoor, type HttpDoor } from '../../src/main/http/server';
import { times } from '../support/records';
import { hasSharedData, sharedData } from '../support/shared-data';
import { MODEL_RUN, TestStore } from '../support/store';
import {
  blockHash,
  event,
  eventsOf,
  felt,
  nodeBlock,
  padded,
  plainChain,
  PRIME,
  transactionHash,
  type NodeBlock,
} from './generated';
import { pathsOf, readJson } from './real-blocks';

let store: TestStore;
let door: HttpDoor;

beforeAll(async () => {
  store = await TestStore.open({ pageRows: 8, segmentRows: 60, tailBatchBytes: 0, windowPages: 16 });
  door = await openHttpDoor(store.service, 'secret', 0);
  await store.import('plain', plainChain(10), { chainId: 'MY_CHAIN' });
});
afterAll(() => door.close().finally(() => store.remove()));

const urlOf = (dataset: string) => `${door.url}/datasets/${dataset}/rpc`;
const post = async (dataset: string, body: unknown): Promise<any> =>
  (await fetch(urlOf(dataset), { method: 'POST', body: JSON.stringify(body) })).json();
const rpc = (dataset: string, method: string, params?: unknown) =>
  post(dataset, { jsonrpc: '2.0', id: 1, method, params });
const getEvents = (dataset: string, filter: object) =>
  rpc(dataset, 'starknet_getEvents', [{ chunk_size: 100, ...filter }]);
const between = (from: number, to: number) => ({
  from_block: { block_number: from },
  to_block: { block_number: to },
});

async function allEvents(dataset: string, filter: object) {
  const events = [];
  let continuation_token;
  do {
    const { result, error } = await getEvents(dataset, { ...filter, continuation_token });
    expect(error).toBeUndefined();
    events.push(...result.events);
    continuation_token = result.continuation_token;
  } while (continuation_token);
  return events;
}

function follow(dataset: string, blocks: NodeBlock[], following = {}) {
  const { engine } = store.host;
  const provenance = { claims: [], facts: [], inputLabels: ['block'], following };
  const writer = new BlockWriter(0, new Report({ name: 'the test' }, false));
  blocks.forEach((block, at) => writer.write(block, at + 1));
  return engine.append(engine.datasetFor(dataset, 'starknet'), writer.finish().batch, provenance);
}

describe.skipIf(!hasSharedData)('on Sepolia', () => {
  test("Juno's cases pass", async () => {
    await store.call('import', { dataset: 'juno', paths: pathsOf('sepolia', 0, 1, 2, 3, 4, 5) });
    const { cases } = readJson(sharedData('starknet/juno/getEvents-expected.json.gz'));
    expect(cases).toHaveLength(9);
    for (const { name, filter, error, events, follow_tokens } of cases) {
      const reply = await getEvents('juno', filter);
      const got = follow_tokens
        ? { events: await allEvents('juno', filter) }
        : (reply.error?.code ?? reply.result);
      // Juno stops early in one case, at a limit on its work that Wakeline does not have.
      if (name.includes('scan budget')) got.events.length = events.length;
      expect({ name, got }).toEqual({ name, got: error ?? { events } });
    }
  });

  test('starknet.js pages at every chunk size from 1 to 10, with no event lost or repeated', async () => {
    const paths = pathsOf('sepolia', ...times(8, (number) => number));
    await store.call('import', { dataset: 'sepolia', paths });
    const expected = paths
      .map(readJson)
      .map((file) => file.block ?? file)
      .sort((a, b) => a.block_number - b.block_number)
      .flatMap((block) => block.transaction_receipts)
      .flatMap(({ events, transaction_hash }) =>
        events.map((each: object) => ({ ...each, transaction_hash })),
      );
    expect(expected).toHaveLength(33);

    const provider = await RpcProvider.create({ nodeUrl: urlOf('sepolia') });
    expect(await provider.getChainId()).toBe('0x534e5f5345504f4c4941');
    expect(await provider.getBlockNumber()).toBe(7);
    for (let chunk_size = 1; chunk_size <= 10; chunk_size++) {
      const pages = [];
      let continuation_token: string | undefined;
      do {
        const page = await provider.getEvents({
          from_block: { block_number: 0 },
          to_block: 'latest',
          chunk_size,
          continuation_token,
        });
        pages.push(page.events);
        ({ continuation_token } = page);
      } while (continuation_token);
      expect(pages.flat()).toMatchObject(expected);
      expect(pages).toHaveLength(Math.ceil(33 / chunk_size));
    }
  });
});

test('random filters give what a plain loop gives', async () => {
  const values = ['0x0', '0x1', '0xabc', felt(PRIME - 1n), felt(2n ** 200n)];
  const value = fc.constantFrom(...values);
  const emitted = fc.record({
    from_address: value,
    keys: fc.array(value, { maxLength: 5 }),
    data: fc.array(value, { maxLength: 3 }),
  });
  const contents = fc.sample(fc.array(fc.array(emitted, { maxLength: 6 }), { maxLength: 4 }), {
    seed: MODEL_RUN.seed,
    numRuns: 60,
  });
  const blocks = contents.map((events, number) => nodeBlock(number, events));
  // Segments that overlap, with and without an index.
  for (const parity of [0, 1])
    await store.import(
      'random',
      blocks.slice(0, 50).filter((_, at) => at % 2 === parity),
    );
  await store.finishIndexing('random');
  await follow('random', blocks.slice(50));

  const some = fc.array(fc.constantFrom(...values, '0x404'), { maxLength: 3 });
  const filters = fc.record({
    from: fc.nat(59),
    to: fc.nat(70),
    byHash: fc.boolean(),
    address: fc.oneof(value, some),
    keys: fc.array(some, { maxLength: 4 }),
    chunk_size: fc.integer({ min: 5, max: 60 }),
  });
  let matches = 0;
  await fc.assert(
    fc.asyncProperty(filters, async ({ from, to, byHash, address, keys, chunk_size }) => {
      const allows = (listed: string[], actual: string) => listed.length === 0 || listed.includes(actual);
      const expected = eventsOf(blocks.slice(from, to + 1)).filter(
        (each) =>
          allows([address].flat(), each.from_address) &&
          keys.every((listed, at) => allows(listed, each.keys[at])),
      );
      const filter = {
        ...between(from, to),
        ...(byHash && { from_block: { block_hash: padded(blockHash(from)) } }),
        address: typeof address === 'string' ? padded(address) : address,
        keys: keys.map((listed) => listed.map(padded)),
        chunk_size,
      };
      expect(await allEvents('random', filter)).toEqual(expected);
      matches += expected.length;
    }),
    { ...MODEL_RUN, numRuns: MODEL_RUN.numRuns * 5 },
  );
  expect(matches).toBeGreaterThan(500);
});

test('any number of keys and data words come back, also in a reply of many parts', async () => {
  const long = event(
    '0x1',
    times(70, felt),
    times(3000, (at) => felt(PRIME - 1n - BigInt(at))),
  );
  const blocks = [nodeBlock(0, [times(20, () => long)])];
  await store.import('long', blocks);
  const keys = [...times(49, () => []), [felt(49)]];
  expect(await allEvents('long', { keys })).toEqual(eventsOf(blocks));
  expect((await getEvents('long', { keys: [[], ...keys] })).error.code).toBe(34);
});

test('the other methods answer, alone and in a batch', async () => {
  const methods = ['blockNumber', 'blockHashAndNumber', 'chainId', 'specVersion'];
  const replies = await post(
    'plain',
    methods.map((name, id) => ({ jsonrpc: '2.0', id, method: `starknet_${name}` })),
  );
  expect(replies.map(({ result }: any) => result)).toEqual([
    9,
    { block_hash: blockHash(9), block_number: 9 },
    '0x4d595f434841494e',
    '0.10.2',
  ]);
  expect((await rpc('plain', 'eth_blockNumber')).error.code).toBe(-32601);
  const named = await rpc('plain', 'starknet_getEvents', { filter: { from_block: 'latest', chunk_size: 5 } });
  expect(named.result).toEqual({ events: eventsOf(plainChain(10).slice(9)) });
});

test('the hash routes take padded hashes', async () => {
  const get = async (hash: string, kind: string) =>
    (await fetch(`${door.url}/datasets/plain/hashes/${hash}/${kind}`)).json();
  expect(await get(padded(blockHash(3)), 'block')).toEqual({ number: 3, hash: blockHash(3) });
  const hash = transactionHash(3, 1);
  expect(await get(padded(hash), 'transaction')).toEqual({ blockNumber: 3, transactionIndex: 1, hash });
  expect(await get('0x3', 'block')).toMatchObject({ error: { code: 'NOT_FOUND' } });
});

test.each([
  [{ chunk_size: 0 }, /^chunk_size/],
  [{ chunk_size: undefined }, /^chunk_size/],
  [{ address: felt(PRIME) }, /^address.*below 2\^251/],
  [{ address: times(1025, felt) }, /at most 1024 addresses/],
  [{ keys: ['0x1'] }, /^keys.0: each position is a list/],
  [{ keys: [['Transfer']] }, /^keys.0.0: a felt/],
  [{ from_block: 5 }, /^from_block: a block is/],
  [{ fromBlock: 'latest' }, /^fromBlock/],
])('a bad filter is refused with its cause: %#', async (filter, cause) => {
  expect((await getEvents('plain', filter)).error).toMatchObject({
    code: -32602,
    data: expect.stringMatching(cause),
  });
});

test('blocks that the dataset lacks are an error that names them', async () => {
  await store.import(
    'holes',
    plainChain(12).filter((_, number) => [2, 3, 7, 8].includes(number)),
  );
  const gapsOf = async (filter: object) => (await getEvents('holes', filter)).error?.data.gaps;
  expect((await getEvents('holes', between(2, 8))).error.message).toMatch(
    /lacks the events of blocks 4 to 6/,
  );
  expect(await gapsOf({ address: '0x404' })).toEqual([
    [0, 1],
    [4, 6],
  ]);
  expect(await gapsOf(between(9, 20))).toEqual([[9, 20]]);
  expect(await gapsOf({ from_block: { block_number: 30 } })).toEqual([[30, 30]]);
  expect(await allEvents('holes', between(7, 20))).toHaveLength(6);
  expect(await allEvents('holes', { from_block: { block_number: 9 } })).toEqual([]);
  expect((await rpc('holes', 'starknet_chainId')).error.message).toMatch(/--chain-id/);
});

test('a dataset that retention has emptied has no latest block', async () => {
  await store.import('emptied', plainChain(4));
  await store.call('retain', { dataset: 'emptied', retention: { fromBlock: 2 } });
  expect((await getEvents('emptied', {})).error).toMatchObject({ code: -32001, data: { gaps: [[0, 1]] } });
  await store.call('retain', { dataset: 'emptied', retention: { fromBlock: 9 } });
  expect((await getEvents('emptied', { from_block: 'latest' })).error.code).toBe(24);
});

test('tags name the head, the block after it, and what the source called final', async () => {
  await follow('tags', plainChain(6));
  expect(await allEvents('tags', { to_block: 'pre_confirmed' })).toHaveLength(18);
  expect(await allEvents('tags', { from_block: 'pending', to_block: 'pending' })).toEqual([]);
  expect((await getEvents('tags', { to_block: 'l1_accepted' })).error.code).toBe(24);
  await follow('tags', plainChain(7).slice(6), { finalized: { number: 2, hash: blockHash(2) } });
  expect(await allEvents('tags', { to_block: 'l1_accepted' })).toHaveLength(9);
  await store.import('tags', [{ ...plainChain(5)[4], status: 'ACCEPTED_ON_L1' }]);
  expect(await allEvents('tags', { to_block: 'l1_accepted' })).toHaveLength(15);
});

describe('a token', () => {
  const filter = { address: ['0xa', '0xb'], chunk_size: 10 };
  const tokenFor = async (dataset: string, asked: object = filter) =>
    (await getEvents(dataset, asked)).result.continuation_token;

  test('belongs to its filter, however that is spelled', async () => {
    const continuation_token = await tokenFor('plain');
    const respelled = {
      address: [padded('0xb'), '0xa', '0xA'],
      keys: [[]],
      chunk_size: 100,
      continuation_token,
    };
    expect((await getEvents('plain', respelled)).result).toEqual({
      events: eventsOf(plainChain(10)).slice(10),
    });
    const changes = [
      { address: '0xa' },
      { keys: [['0x1']] },
      between(1, 9),
      { continuation_token: '3-1' },
      { continuation_token: continuation_token.replace('_3_', '_4_') },
    ];
    for (const change of changes)
      expect((await getEvents('plain', { ...filter, continuation_token, ...change })).error.code).toBe(33);
  });

  test('outlasts compaction and a fork above it, but not a fork under it', async () => {
    const chain = plainChain(6);
    await follow('forked', chain);
    const continuation_token = await tokenFor('forked');
    await store.call('compact', { dataset: 'forked' });
    const other = nodeBlock(4, [[event('0xb', ['0x2'])]], 1, 0);
    await follow('forked', [other], { forkFrom: 4 });
    expect((await getEvents('forked', { ...filter, continuation_token })).result.events).toEqual(
      eventsOf([...chain.slice(0, 4), other]).slice(10),
    );
    // The same events at the same height, in another block.
    await follow('forked', [{ ...chain[3], block_hash: blockHash(3, 1) }], { forkFrom: 3 });
    expect((await getEvents('forked', { ...filter, continuation_token })).error).toMatchObject({
      code: 33,
      data: expect.stringMatching(/fork/),
    });
  });

  test('from "latest" loses nothing when the head moves on', async () => {
    await follow('moving', plainChain(3));
    const asked = { from_block: 'latest', chunk_size: 1 };
    const continuation_token = await tokenFor('moving', asked);
    await follow('moving', plainChain(5).slice(3));
    const { result } = await getEvents('moving', { ...asked, chunk_size: 100, continuation_token });
    expect(result.events).toEqual(eventsOf(plainChain(5)).slice(7));
  });
});

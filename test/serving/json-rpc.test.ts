import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hex, word } from '../support/anvil';
import { MODEL_RUN } from '../support/store';
import { ADDRESSES, chainOf, hashOf, logsOf, ranges, someOf, TOPICS } from './chain';
import { Served, TINY } from './steps';

const chain = chainOf(100, 199);
const logs = logsOf(chain);
let served: Served;

beforeAll(async () => {
  served = await Served.open(TINY);
  // Every third block at a time, so that the segments overlap, and only some of them indexed.
  for (const part of [0, 1, 2]) {
    await served.store.import(
      'chain',
      chain.filter((_, at) => at % 3 === part),
      { chainId: 5 },
    );
    if (part === 0) await served.store.finishIndexing('chain');
  }
});
afterAll(() => served.close());

const between = (from: number, to: number) => ({ fromBlock: hex(from), toBlock: hex(to) });
const inBlocks = (from: number, to: number) =>
  logs.filter(({ blockNumber }) => Number(blockNumber) >= from && Number(blockNumber) <= to);
const getLogs = (filter: unknown, dataset = 'chain') => served.rpc(dataset, 'eth_getLogs', filter);

describe('the frame', () => {
  const send = async (body: unknown) => (await served.post('chain', 'rpc', body)).text;
  const call = (id?: unknown) => ({ jsonrpc: '2.0', id, method: 'eth_chainId' });

  test.each(['0', '"a\\"é"', 'null', '12345678901234567890123', '1.50', '-1e3'])(
    'keeps the id %s',
    async (id) => {
      const reply = await send(`{"jsonrpc":"2.0","method":"eth_chainId","id":${id}}`);
      expect(reply).toBe(`{"jsonrpc":"2.0","id":${id},"result":"0x5"}`);
    },
  );

  test('answers a batch in order, each call by itself, and no notification', async () => {
    const unknown = { ...call(2), method: 'constructor' };
    const batch = [
      call(1),
      call(),
      7,
      unknown,
      call({}),
      { ...call(3), jsonrpc: '1.0' },
      { ...call(4), method: 'net_version' },
    ];
    const replies = JSON.parse(await send(batch));
    expect(replies.map(({ id, result, error }) => [id, result ?? error.code])).toEqual([
      [1, '0x5'],
      [null, -32600],
      [2, -32601],
      [null, -32600],
      [3, -32600],
      [4, '5'],
    ]);
    for (const body of [call(), [call(), call()]])
      expect(await served.post('chain', 'rpc', body)).toMatchObject({ status: 204, text: '' });
  });

  test.each([
    ['', -32700],
    ['{"jsonrpc"', -32700],
    ['['.repeat(100_000), -32700],
    ['[]', -32600],
    ['"text"', -32600],
  ])('refuses body %#', async (body, code) => {
    expect(JSON.parse(await send(body))).toMatchObject({ id: null, error: { code } });
  });

  test('takes a batch of 1,000 calls and no more', async () => {
    const batch = Array.from({ length: 1001 }, (_, id) => call(id));
    expect(JSON.parse(await send(batch.slice(1)))).toHaveLength(1000);
    expect(JSON.parse(await send(batch))).toMatchObject([
      { id: 0, error: { code: -32600, message: 'batch too large' } },
    ]);
  });

  test('asks the store once for a small reply', async () => {
    served.asked.length = 0;
    await getLogs(between(100, 120));
    expect(served.asked).toEqual(['rpc']);
  });

  test('has no route for an unknown dataset', async () => {
    for (const name of ['absent', 'no.name'])
      expect((await served.post(name, 'rpc', call(1))).status).toBe(404);
  });
});

describe('eth_getLogs', () => {
  const position = fc.oneof(fc.constant(null), fc.constantFrom(...TOPICS), someOf([...TOPICS, null]));
  const filters = fc.record(
    {
      address: fc.oneof(fc.constant(null), fc.constantFrom(...ADDRESSES), someOf(ADDRESSES)),
      topics: fc.array(position, { maxLength: 4 }),
    },
    { requiredKeys: [] },
  );
  const allows = (given: unknown, value: string) => {
    const list = [given].flat();
    return list.length === 0 || list.some((each) => each == null || each === value);
  };

  test('equals a plain filter of the chain', () =>
    fc.assert(
      fc.asyncProperty(filters, ranges(100, 199), async (filter, [from, to]) => {
        const { address, topics = [] } = filter;
        const expected = inBlocks(from, to).filter(
          (log) =>
            allows(address, log.address) &&
            topics.every((given, at) => at < log.topics.length && allows(given, log.topics[at])),
        );
        expect(await getLogs({ ...filter, ...between(from, to) })).toEqual({ result: expected });
      }),
      { ...MODEL_RUN, numRuns: MODEL_RUN.numRuns * 3 },
    ));

  test('reads tags and block hashes', async () => {
    expect(await getLogs({ fromBlock: 'earliest' })).toEqual({ result: logs });
    expect(await getLogs({})).toEqual({ result: inBlocks(199, 199) });
    expect(await getLogs({ blockHash: logs[0].blockHash })).toEqual(
      await getLogs(between(Number(logs[0].blockNumber), Number(logs[0].blockNumber))),
    );
    await served.append('final', chain, { finalized: { number: 150, hash: hashOf(150) } });
    for (const toBlock of ['finalized', 'safe'])
      expect(await getLogs({ fromBlock: 'earliest', toBlock }, 'final')).toEqual({
        result: inBlocks(100, 150),
      });
  });

  test.each([
    [{ toBlock: 'pending' }, -32602, 'pending logs are not supported'],
    [{ fromBlock: 'finalized' }, -32000, 'finalized header not found'],
    [{ fromBlock: 'safe' }, -32000, 'safe header not found'],
    [{ blockHash: hashOf(99) }, -32000, 'unknown block'],
    [{ blockHash: logs[0].transactionHash }, -32000, 'unknown block'],
    [{ fromBlock: '0xffffffffffffffff' }, -32602, 'invalid block range params'],
    [{ fromBlock: 100 }, -32602, 'expected a hex block number or a tag, not 100'],
    [{ address: '0x12' }, -32602, 'expected an address'],
    [{ address: [null] }, -32602, 'expected an address'],
    [{ topics: TOPICS[0] }, -32602, 'expected a list of topics'],
    [{ topics: [null, null, null, null, null] }, -32602, 'exceed max topics'],
    [{ topics: [Array(1001).fill(TOPICS[0])] }, -32602, 'exceed max topics'],
    [{ address: Array(1001).fill(ADDRESSES[0]) }, -32000, 'exceed max addresses'],
    [[], -32602, 'expected a filter object'],
  ])('refuses filter %#', async (filter, code, message) => {
    expect(await getLogs(filter)).toMatchObject({
      error: { code, message: expect.stringContaining(message) },
    });
  });
});

describe('missing history', () => {
  const gapsIn = (...gaps: number[][]) => ({ error: { code: -32001, data: { gaps } } });

  test('is an error that names the blocks', async () => {
    await served.store.import(
      'holes',
      chain.filter((_, at) => at < 10 || at >= 20),
    );
    const reply = await getLogs({ ...between(90, 130), address: `0x${'0'.repeat(40)}` }, 'holes');
    expect(reply).toMatchObject(gapsIn([90, 99], [110, 119]));
    expect(reply.error.message).toContain('blocks 90 to 99, 110 to 119');
    expect(await served.rpc('holes', 'eth_getBlockByNumber', hex(115), false)).toMatchObject(
      gapsIn([115, 115]),
    );
    expect(await served.rpc('holes', 'eth_getBlockByNumber', hex(200), false)).toEqual({ result: null });
    expect((await served.rpc('holes', 'eth_chainId')).error.message).toContain('--chain-id');
  });

  test('depends on the filter where only some logs were asked for', async () => {
    const [address, other] = ADDRESSES;
    const asked = { ...between(100, 205), address, topics: [null, TOPICS[0]] };
    const result = logs.filter((log) => log.address === address && log.topics[1] === TOPICS[0]);
    await served.store.import('some', [
      { request: { method: 'eth_getLogs', params: [asked] }, response: { jsonrpc: '2.0', id: 1, result } },
    ]);
    expect(await getLogs(asked, 'some')).toEqual({ result });
    expect(await served.rpc('some', 'eth_blockNumber')).toEqual({ result: hex(205) });
    for (const wider of [{ address: [address, other] }, { address: null }, { topics: [] }])
      expect(await getLogs({ ...asked, ...wider }, 'some')).toMatchObject(gapsIn([100, 205]));

    const [{ blockNumber, blockHash, blockTimestamp, transactionHash, transactionIndex }] = result;
    const gap = gapsIn([Number(blockNumber), Number(blockNumber)]);
    expect(await served.rpc('some', 'eth_getBlockByHash', blockHash, true)).toEqual({
      result: { number: blockNumber, hash: blockHash, timestamp: blockTimestamp },
    });
    expect(await served.rpc('some', 'eth_getTransactionByHash', transactionHash)).toEqual({
      result: { blockNumber, blockHash, blockTimestamp, hash: transactionHash, transactionIndex },
    });
    expect(await served.rpc('some', 'eth_getTransactionReceipt', transactionHash)).toMatchObject(gap);
    for (const method of ['eth_getBlockReceipts', 'eth_getBlockTransactionCountByHash'])
      expect(await served.rpc('some', method, blockHash)).toMatchObject(gap);
  });

  test('is not reported for a covered filter of many values', async () => {
    const words = Array.from({ length: 64 }, (_, at) => word(at + 1));
    const address = [...ADDRESSES, ...words.slice(4).map((each) => `0x${each.slice(-40)}`)];
    const asked = { ...between(100, 199), address, topics: [null, TOPICS.slice(0, 2)] };
    const result = logs.filter(({ topics }) => asked.topics[1]!.includes(topics[1]));
    await served.store.import('many', [
      { request: { method: 'eth_getLogs', params: [asked] }, response: { jsonrpc: '2.0', id: 1, result } },
    ]);
    expect(await getLogs({ ...asked, topics: [words, asked.topics[1]] }, 'many')).toEqual({ result });
  });

  test('is "pruned" below what retention keeps', async () => {
    await served.store.import('kept', chain);
    await served.store.call('retain', { dataset: 'kept', retention: { fromBlock: 150 } });
    const pruned = { error: { code: 4444, data: { gaps: [[149, 149]] } } };
    expect(await getLogs(between(149, 160), 'kept')).toMatchObject(pruned);
    expect(await served.rpc('kept', 'eth_getBlockReceipts', hex(149))).toMatchObject(pruned);
    expect(await getLogs({ fromBlock: 'earliest' }, 'kept')).toEqual({ result: inBlocks(150, 199) });
  });

  test('ends when the dropped blocks are imported again', async () => {
    await served.store.import('back', chain);
    await served.store.call('retain', { dataset: 'back', retention: { fromBlock: 150 } });
    await served.store.call('retain', { dataset: 'back', retention: null });
    await served.store.import('back', chain.slice(20));
    expect(await getLogs({ fromBlock: 'earliest' }, 'back')).toEqual({ result: inBlocks(120, 199) });
    expect(await getLogs(between(110, 160), 'back')).toMatchObject({
      error: { code: 4444, data: { gaps: [[110, 119]] } },
    });
  });
});

test('finds a transaction by its place', async () => {
  const { block } = chain.find((each) => each.block.transactions.length === 2)!;
  for (const [by, name] of Object.entries({ Number: block.number, Hash: block.hash })) {
    const at = (index: string) => served.rpc('chain', `eth_getTransactionByBlock${by}AndIndex`, name, index);
    expect(await at('0x1')).toEqual({
      result: { ...block.transactions[1], blockTimestamp: block.timestamp },
    });
    expect(await at('0x2')).toEqual({ result: null });
    expect(await served.rpc('chain', `eth_getBlockTransactionCountBy${by}`, name)).toEqual({ result: '0x2' });
  }
});

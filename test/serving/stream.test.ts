import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { unzstd } from '../../src/main/engine/store/compression';
import { hex } from '../support/anvil';
import { MODEL_RUN } from '../support/store';
import { ADDRESSES, chainOf, hashOf, logsOf, ranges, SIGHASHES, someOf, TOPICS } from './chain';
import { linesOf, Served, TINY } from './steps';

const chain = chainOf(100, 199);
let served: Served;

beforeAll(async () => {
  served = await Served.open(TINY);
  for (const part of [0, 1])
    await served.store.import(
      'chain',
      chain.filter((_, at) => at % 2 === part),
    );
});
afterAll(() => served.close());

const fields = {
  block: { hash: true, timestamp: true, parentHash: false, l1BlockNumber: true },
  transaction: { transactionIndex: true, from: true, to: true, nonce: true, value: true, status: true },
  log: { logIndex: true, transactionIndex: true, address: true, topics: true, data: true },
  trace: { type: true },
};
const stream = (dataset: string, query: object, route = 'stream') =>
  served.post(dataset, route, { type: 'evm', fields, ...query });
const numbersIn = ({ text }: { text: string }) => linesOf(text).map(({ header }) => header.number);
const idOf = (number: number, branch = 0) => ({ number, hash: hashOf(number, branch) });

function plainLines({ fromBlock, toBlock, includeAllBlocks, logs, transactions }) {
  const allows = (list, value) => !list || list.includes(value);
  const byLog = (log) =>
    logs.filter(
      (request) =>
        allows(request.address, log.address) &&
        [0, 1, 3].every((at) => allows(request[`topic${at}`], log.topics[at])),
    );
  const byTransaction = ({ from, to, input, nonce }) =>
    transactions.filter(
      ({ firstNonce = 0, lastNonce = Infinity, ...request }) =>
        allows(request.from, from) &&
        allows(request.to, to) &&
        allows(request.sighash, input.slice(0, 10)) &&
        Number(nonce) >= firstNonce &&
        Number(nonce) <= lastNonce,
    );
  return chain.slice(fromBlock - 100, toBlock - 99).flatMap(({ block, receipts }) => {
    const [shown, shownLogs]: object[][] = [[], []];
    block.transactions.forEach((transaction, transactionIndex) => {
      const { from, to, nonce, value } = transaction;
      const own = receipts[transactionIndex].logs;
      const [direct, throughLogs] = [byTransaction(transaction), own.flatMap(byLog)];
      if (direct.length > 0 || throughLogs.some((request) => request.transaction))
        shown.push({ transactionIndex, from, to, nonce: Number(nonce), value, status: 1 });
      const isWhole =
        direct.some((request) => request.logs) || throughLogs.some((request) => request.transactionLogs);
      for (const { logIndex, address, topics, data } of own.filter((log) => isWhole || byLog(log).length > 0))
        shownLogs.push({ logIndex: Number(logIndex), transactionIndex, address, topics, data });
    });
    const header = { number: Number(block.number), hash: block.hash, timestamp: Number(block.timestamp) };
    if (!includeAllBlocks && shown.length + shownLogs.length === 0 && header.number < toBlock) return [];
    return {
      header,
      ...(shown.length > 0 && { transactions: shown }),
      ...(shownLogs.length > 0 && { logs: shownLogs }),
    };
  });
}

test('a stream equals a plain filter of the chain', () => {
  const requests = (members: object) => fc.array(fc.record(members, { requiredKeys: [] }), { maxLength: 3 });
  const [addresses, topics, flag, nonce] = [someOf(ADDRESSES), someOf(TOPICS), fc.boolean(), fc.nat(300)];
  const often = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined, freq: 2 });
  const queries = fc.record({
    includeAllBlocks: flag,
    logs: requests({
      address: often(addresses),
      topic0: often(topics),
      topic1: often(topics),
      topic3: often(topics),
      transaction: flag,
      transactionLogs: flag,
    }),
    transactions: requests({
      from: often(addresses),
      to: often(addresses),
      sighash: often(someOf(SIGHASHES)),
      firstNonce: often(nonce),
      lastNonce: often(nonce),
      logs: flag,
    }),
  });
  return fc.assert(
    fc.asyncProperty(queries, ranges(100, 199), async (requested, [fromBlock, toBlock]) => {
      const query = { ...requested, fromBlock, toBlock };
      expect(linesOf((await stream('chain', query)).text)).toEqual(plainLines(query));
    }),
    { ...MODEL_RUN, numRuns: MODEL_RUN.numRuns * 3 },
  );
});

test('is compressed with gzip, or with zstd if the client names it', async () => {
  const query = {
    type: 'evm',
    fromBlock: 100,
    logs: [{ address: [`0x${ADDRESSES[0].slice(2).toUpperCase()}`] }],
    fields,
  };
  const plain = await served.post('chain', 'stream', query, { 'accept-encoding': 'gzip, zstd;q=0' });
  expect(plain.headers).toMatchObject({ 'content-encoding': 'gzip', 'x-sqd-head-number': '199' });
  expect(plain.text).toContain(ADDRESSES[0]);
  const packed = await served.post('chain', 'stream', query, { 'accept-encoding': 'gzip, zstd' });
  expect(packed.headers['content-encoding']).toBe('zstd');
  expect(unzstd(packed.bytes).toString()).toBe(plain.text);
});

test.each([
  ['{', 400, 'not JSON'],
  [{ type: 'solana' }, 400, '"evm"'],
  [{ toBlock: 100 }, 400, '"toBlock" is below'],
  [{ fromBlock: 99 }, 400, 'begins at block 100'],
  [{ traces: [{}] }, 400, 'neither traces'],
  [{ logs: [{ transactionTraces: true }] }, 400, 'neither traces'],
  [{ logs: Array(101).fill({}) }, 400, 'at most 100 requests'],
  [{ logs: [{ address: Array(10_001).fill(ADDRESSES[0]) }] }, 400, 'at most 10000 values'],
  [{ logs: [{ topics: [] }] }, 422, '"logs.0.topics" is unknown'],
  [{ logs: [{ address: ['0x1'] }] }, 422, '40 hex digits'],
  [{ type: undefined }, 422, '"type" is missing'],
  [{ fromBlock: '0x65' }, 422, '"fromBlock" is wrong'],
])('refuses query %#', async (change, status, cause) => {
  const reply = await served.post(
    'chain',
    'stream',
    typeof change === 'string' ? change : { type: 'evm', fromBlock: 101, ...change },
  );
  expect([reply.status, JSON.parse(reply.text).error.message]).toEqual([
    status,
    expect.stringContaining(cause),
  ]);
});

test('stops before what the dataset lacks, and refuses to start in it', async () => {
  await served.store.import('holes', [
    ...chain.slice(0, 10),
    ...logsOf(chain.slice(10, 20)),
    ...chain.slice(20),
  ]);
  for (const asked of [{ logs: [{}] }, { transactions: [{}] }, { includeAllBlocks: true }]) {
    expect(numbersIn(await stream('holes', { fromBlock: 100, ...asked })).at(-1)).toBe(109);
    const { status, text } = await stream('holes', { fromBlock: 110, ...asked });
    expect([status, text]).toEqual([400, expect.stringContaining('blocks 110 to 119')]);
  }
});

test('refuses to test transactions of which only the hash is stored', async () => {
  const hashesOnly = chain.map(({ block }) => ({
    ...block,
    transactions: block.transactions.map(({ hash }) => hash),
  }));
  await served.store.import('hashes', hashesOnly);
  const fromBlock = Number(hashesOnly.find(({ transactions }) => transactions.length > 0)!.number);
  expect((await stream('hashes', { fromBlock, transactions: [{}] })).status).toBe(200);
  for (const request of [{ from: ADDRESSES }, { to: ADDRESSES }, { sighash: SIGHASHES }, { firstNonce: 0 }])
    expect((await stream('hashes', { fromBlock, transactions: [request] })).status).toBe(400);
});

describe('at the head', () => {
  /** Resolves once a long poll on the dataset is waiting. */
  function whenWaiting(name: string) {
    const dataset = served.store.host.engine.dataset(name);
    const nextChange = dataset.nextChange.bind(dataset);
    return new Promise<void>((resolve) => {
      vi.spyOn(dataset, 'nextChange').mockImplementationOnce((signal) => (resolve(), nextChange(signal)));
    });
  }

  test('a long poll wakes on a commit', async () => {
    await served.append('growing', chainOf(1, 5));
    const waiting = whenWaiting('growing');
    const reply = stream('growing', { fromBlock: 6, parentBlockHash: hashOf(5) });
    await waiting;
    await served.append('growing', chainOf(6, 7));
    expect(numbersIn(await reply)).toEqual([7]);
  });

  test('a long poll ends with 204, even on another branch if it is further ahead', async () => {
    const reply = await stream('chain', { fromBlock: 201, parentBlockHash: hashOf(200, 1) });
    expect(reply).toMatchObject({ status: 204, headers: { 'x-sqd-head-number': '199' } });
  });

  test('a client on a dropped branch gets the stored one', async () => {
    await served.append('forking', chainOf(1, 120));
    const waiting = whenWaiting('forking');
    const reply = stream('forking', { fromBlock: 121, parentBlockHash: hashOf(120) });
    await waiting;
    await served.append('forking', chainOf(119, 120, { branch: 1, onBranch: 0 }), { forkFrom: 119 });
    const { status, text } = await reply;
    const previousBlocks = Array.from({ length: 100 }, (_, at) => idOf(21 + at, 21 + at >= 119 ? 1 : 0));
    expect([status, JSON.parse(text)]).toEqual([409, { previousBlocks }]);
    const resumed = await stream('forking', { fromBlock: 119, parentBlockHash: hashOf(118) });
    expect(linesOf(resumed.text)).toMatchObject([{ header: idOf(120, 1) }]);
  });

  test('a client on a dropped branch is told so where few headers are stored', async () => {
    const logs = [{ address: [ADDRESSES[0]] }];
    const follow = (range: [number, number], stored: object[], following = {}) => {
      const params = [{ ...logs[0], fromBlock: hex(range[0]), toBlock: hex(range[1]) }];
      const call = {
        request: { method: 'eth_getLogs', params },
        response: { jsonrpc: '2.0', id: 1, result: [] },
      };
      return served.append('sparse', [call, ...stored], following);
    };
    const header = (number: number, branch = 0) => ({
      ...chainOf(number, number, { branch })[0].block,
      transactions: undefined,
    });
    await follow([1, 300], [header(10), header(300)]);
    expect(linesOf((await stream('sparse', { fromBlock: 1, logs })).text)).toMatchObject([
      { header: idOf(300) },
    ]);
    await follow([250, 320], [header(320, 1)], { forkFrom: 250 });

    const { status, text } = await stream('sparse', { fromBlock: 301, parentBlockHash: hashOf(300), logs });
    expect([status, JSON.parse(text)]).toEqual([409, { previousBlocks: [idOf(10)] }]);
    // No fork has touched this one, so there is no reason to doubt it.
    expect((await stream('sparse', { fromBlock: 201, parentBlockHash: hashOf(200), logs })).status).toBe(200);
  });

  test('the finalized stream stops at the finalized block', async () => {
    await served.append('final', chainOf(1, 9), { finalized: idOf(4) });
    const reply = await stream('final', { fromBlock: 3, includeAllBlocks: true }, 'finalized-stream');
    expect(numbersIn(reply)).toEqual([3, 4]);
    expect(reply.headers).toMatchObject({
      'x-sqd-finalized-head-number': '4',
      'x-sqd-finalized-head-hash': hashOf(4),
    });
    expect(await served.get('final', 'finalized-head')).toEqual(idOf(4));
  });
});

test('tells and sets what a dataset keeps', async () => {
  await served.store.import('kept', chain);
  expect(await served.get('kept', 'head')).toEqual(idOf(199));
  expect(await served.get('kept', 'finalized-head')).toBeNull();
  expect(await served.get('kept', 'retention')).toBe('None');

  const retain = async (policy: unknown) =>
    (await served.post('kept', 'retention', JSON.stringify(policy))).status;
  expect(await retain({ Head: 0 })).toBe(422);
  expect(await retain({ FromBlock: { number: 190, parent_hash: hashOf(189, 1) } })).toBe(409);
  expect(await retain({ FromBlock: { number: 200, parent_hash: hashOf(199, 1) } })).toBe(409);
  expect(await retain({ FromBlock: { number: 120, parent_hash: hashOf(119) } })).toBe(200);
  expect(await served.get('kept', 'metadata')).toEqual({
    dataset: 'kept',
    aliases: [],
    real_time: true,
    start_block: 120,
  });
  expect(await retain({ Head: 10 })).toBe(200);
  expect(await served.get('kept', 'status')).toEqual({
    kind: 'evm',
    retentionStrategy: { Head: 10 },
    data: {
      firstBlock: 190,
      lastBlock: 199,
      lastBlockHash: hashOf(199),
      lastBlockTimestamp: Number(chain[99].block.timestamp),
      finalizedHead: null,
    },
  });
  expect((await stream('kept', { fromBlock: 189 })).status).toBe(400);
  expect(await retain('None')).toBe(200);
  expect(await served.get('kept', 'retention')).toBe('None');
});

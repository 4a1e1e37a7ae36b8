import { describe, expect, it } from 'vitest';
import { CHAIN_ID, LISTED_RECEIPT, LONE_RECEIPT } from '../../src/main/kinds/evm/schema';
import { toSeconds } from '../../src/main/sources/evm/times';
import * as make from './records';
import {
  address,
  block,
  call,
  csv,
  log,
  logs,
  ndjson,
  plain,
  pretty,
  receipts,
  reply,
  topic,
} from './records';
import { read, type Options } from './support';

const readValues = (values: unknown[], options?: Options) => read(ndjson(values), options);
const skipping = { skipBadRows: true };

describe('what a record proves complete', () => {
  const [first, second] = receipts(7);
  const blockLogs = [...first.logs, ...second.logs];
  const badLog = { ...second.logs[0], data: 'zz' };
  const hashes = block(7).transactions.map(({ hash }) => hash);

  it.each([
    ['a block', block(7), 2, undefined],
    ['a block with hashes', { ...block(7), transactions: hashes }, 2, undefined],
    ['an empty block', { ...block(7), gasUsed: '0x0', transactions: [] }, 0, undefined],
    ['a stripped block', { ...block(7), transactions: [] }, undefined, undefined],
    ['a filtered block', { ...block(7), transactions: [make.transaction(7, 1)] }, undefined, undefined],
    ['a block with logs', { block: block(7), logs: blockLogs }, 2, 1],
    ['a block with receipts', { block: block(7), receipts: [first, second] }, 2, 1],
    ['the two as replies', { block: reply(block(7)), receipts: reply([first, second]) }, 2, 1],
    ['a missing receipt', { block: block(7), receipts: [first] }, 2, undefined],
    [
      'a receipt without logs',
      { block: block(7), receipts: [first, { ...second, logs: undefined }] },
      2,
      undefined,
    ],
    ["another block's logs", { block: block(7), logs: [log(8, 0, 0)] }, 2, undefined],
    ['a skipped log', { block: block(7), logs: [badLog] }, 2, undefined],
    [
      'a skipped log in a receipt',
      { block: block(7), receipts: [first, { ...second, logs: [badLog] }] },
      2,
      undefined,
    ],
    ['a skipped transaction', { ...block(7), transactions: [hashes[0], '0x12'] }, undefined, undefined],
  ])('%s', async (_, value, transactionCount, allLogs) => {
    const row = (await readValues([value], skipping)).rows.blocks[7];
    expect([row.transactionCount, row.allLogs]).toEqual([transactionCount, allLogs]);
  });

  it.each([
    ['alone', [first, second], LONE_RECEIPT],
    ['in a batch of replies', [[reply(first), reply(second)]], LONE_RECEIPT],
    ['in an array', [[first, second]], LISTED_RECEIPT],
    ['in a result', [reply([first, second])], LISTED_RECEIPT],
    ['without logs', [[{ ...first, logs: undefined }]], undefined],
  ])('a receipt %s', async (_, values, mark) => {
    for (const chunkBytes of [100, 2 ** 20]) {
      expect((await readValues(values, { chunkBytes })).rows.transactions['7-0'].receipt).toBe(mark);
    }
  });

  it('does not trust a list that lost its last receipt', async () => {
    for (const chunkBytes of [100, 2 ** 20]) {
      const { rows } = await readValues([[first, { ...second, transactionIndex: 'x' }]], {
        chunkBytes,
        ...skipping,
      });
      expect(rows.transactions).toEqual({ '7-0': expect.objectContaining({ receipt: LONE_RECEIPT }) });
    }
  });

  it('stores a transaction where its block lists it, if it names an orphaned block', async () => {
    const stale = { ...make.transaction(7, 1), blockHash: make.blockHash(99), transactionIndex: '0x1f' };
    const { rows, notices } = await readValues([
      { ...block(7), transactions: [make.transaction(7, 0), stale] },
    ]);
    expect(rows).toEqual((await readValues([block(7)])).rows);
    expect(notices).toEqual([{ count: 1, message: expect.stringContaining('names another block') }]);
  });

  it('reads a portal line, which proves nothing', async () => {
    const { rows } = await readValues([
      {
        header: { number: 7, timestamp: 99 },
        transactions: [{ transactionIndex: 0, value: '0x100' }],
        logs: [{ logIndex: 5, transactionIndex: 2, address: address(1), topics: [] }],
      },
    ]);
    expect(rows).toEqual({
      blocks: { 7: { time: 99 } },
      transactions: { '7-0': { value: '0100' }, '7-2': {} },
      events: { '7-2-5': { address: plain(address(1)) } },
    });
  });
});

describe('saved eth_getLogs calls', () => {
  const bounds = { fromBlock: '0x5', toBlock: '0x14' };

  it.each([
    [{ ...bounds, address: [], topics: [] }, logs, [{ filter: {}, ranges: [[5, 20]] }]],
    [bounds, [], [{ filter: {}, ranges: [[5, 20]] }]],
    [
      {
        ...bounds,
        address: address(1).toUpperCase(),
        topics: [[topic(1), topic(2)], null, [topic(3), null]],
      },
      logs,
      [
        {
          filter: {
            address: [plain(address(1))],
            topic0: [plain(topic(1)), plain(topic(2))],
            topic1: 'present',
            topic2: 'present',
          },
          ranges: [[5, 20]],
        },
      ],
    ],
    [{ fromBlock: '0x5', toBlock: 'latest' }, logs, [{ filter: {}, ranges: [[5, 9]] }]],
    [{ fromBlock: 'earliest' }, logs, [{ filter: {}, ranges: [[7, 9]] }]],
    [{ fromBlock: '0x5' }, [], []],
    [{ blockHash: make.blockHash(7) }, logs.slice(0, 4), [{ filter: {}, ranges: [[7, 7]] }]],
    [{ blockHash: make.blockHash(7) }, [], []],
    [{ ...bounds, address: 'vitalik.eth' }, logs, []],
  ])('%j', async (filter, result, claims) => {
    for (const chunkBytes of [300, 2 ** 20]) {
      expect((await read(pretty(call('eth_getLogs', [filter], result)), { chunkBytes })).claims).toEqual(
        claims,
      );
    }
  });

  it('claims nothing once a log is skipped', async () => {
    const saved = call('eth_getLogs', [bounds], logs.with(5, { ...logs[5], data: 'zz' }));
    for (const chunkBytes of [300, 2 ** 20]) {
      expect((await readValues([saved], { chunkBytes, ...skipping })).claims).toEqual([]);
    }
  });
});

describe('fields', () => {
  it('keeps every digit of a bare JSON integer', async () => {
    const text =
      '{"type":"transaction","block_number":7,"transaction_index":0,"transaction_type":2,"nonce":0,';
    const { rows } = await read(`${text}"value":${2n ** 70n + 1n},"receipt_status":1}`);
    expect(rows.transactions['7-0']).toEqual({ type: 2, nonce: '', value: '400000000000000001', status: 1 });
  });

  it('empties and reports a malformed optional field', async () => {
    const row = {
      block_number: 7,
      from_address: address(1),
      value: '0.0',
      gas: '6e-05',
      block_time: '10:00.0',
    };
    const { rows, notices } = await read(csv([0, 1].map((index) => ({ transaction_index: index, ...row }))));
    expect(rows.blocks).toEqual({ 7: {} });
    expect(rows.transactions['7-1']).toEqual({ from: plain(address(1)), value: '' });
    expect(notices).toEqual([
      expect.objectContaining({ message: expect.stringContaining('line 2: block_time "10:00.0"') }),
      { count: 2, message: expect.stringContaining('line 2: gas "6e-05"') },
    ]);
  });

  it("reads Etherscan's zero", async () => {
    const { blockTimestamp, ...rest } = log(7, 0, 0);
    const result = [
      { ...rest, timeStamp: blockTimestamp, logIndex: '0x', transactionIndex: '0x', gasUsed: '0x1' },
    ];
    expect((await readValues([{ status: '1', message: 'OK', result }])).rows).toEqual(
      make.rowsOf([log(7, 0, 0)]),
    );
  });

  it('keeps both of two different hashes, for the engine to refuse', async () => {
    const other = { ...logs[1], blockHash: make.blockHash(99) };
    await expect(readValues([logs[0], other])).rejects.toThrow('7 conflicts in hash');
  });

  it('gives each chain id once', async () => {
    const signed = ['0x0', null, '0x89', '0x89'].map((chainId, i) => ({
      ...make.transaction(7, i),
      chainId,
    }));
    expect((await readValues([...signed, call('eth_chainId', [], '0x1')])).facts).toEqual([
      { name: CHAIN_ID, value: '137', origin: 3 },
      { name: CHAIN_ID, value: '1', origin: 5 },
    ]);
  });

  it.each([
    1704412823,
    '0x65974697',
    '1704412823.0',
    1704412823999,
    new Date(1704412823500),
    '2024-01-05 00:00:23',
    '5 Jan 2024 00:00:23',
    'January 5, 2024 00:00:23 UTC',
    '1.704412823E9',
    '2024-01-05T00:00:23.000Z',
    '2024/01/05 0:00:23 UTC',
    '2024-01-04 19:00:23-05',
  ])('reads the time %s', (value) => expect(toSeconds(value)).toBe(1704412823));

  it.each([
    '05/01/2024 00:00:23',
    '2024-02-30 00:00:00',
    '2024-01-05',
    '2024-01-05 00:00:23 PST',
    -1,
    '1.7E+09',
  ])('does not guess at the time %s', (value) => expect(toSeconds(value)).toBeNaN());
});

describe('records that are not imported', () => {
  const transfer = { token_address: address(1), value: 5, log_index: 0, block_number: 7 };
  const trace = {
    block_number: 7,
    transaction_index: 0,
    from_address: address(1),
    trace_address: [],
    error: 'x',
  };

  it.each([
    [
      'the reply is an error, "too many"',
      { jsonrpc: '2.0', id: 1, error: { code: -32005, message: 'too many' } },
    ],
    ['the reply is an error, "Max rate limit"', { status: '0', message: 'NOTOK', result: 'Max rate limit' }],
    ['the block is pending', { ...block(8), hash: null }],
    ['the log has no block number, so it is pending', { ...logs[1], blockNumber: null }],
    ['the log has no transaction index', { ...logs[1], transactionIndex: undefined }],
    ['the log has no topics', { ...logs[1], topics: undefined }],
  ])('%s', async (cause, value) => {
    await expect(readValues([logs[0], value])).rejects.toMatchObject({
      code: 'BAD_ROW',
      message: expect.stringContaining(`input, line 2: ${cause}`),
    });
  });

  it('skips removed logs, decoded rows and traces among raw logs, wherever they stand', async () => {
    for (const chunkBytes of [10, 2 ** 20]) {
      const values = [transfer, trace, ...logs, { ...log(10, 0, 0), removed: true }, transfer];
      const { rows, notices } = await readValues(values, { chunkBytes });
      expect(rows).toEqual(make.rowsOf(logs));
      expect(notices.map(({ count }) => count)).toEqual([2, 1, 1]);
    }
  });

  it.each([
    ['DECODED_ROWS', ndjson([transfer])],
    ['DECODED_ROWS', csv([{ contract_address: address(1), evt_tx_hash: topic(1), evt_index: 1 }])],
    ['DECODED_ROWS', csv([{ block_number: 7, log_index: 1, topic0: topic(1), event__amount: 1 }])],
    ['BAD_FILE', ndjson([trace])],
    ['BAD_FILE', ndjson([reply([{ blockNumber: 7, traceAddress: [], result: null, error: 'Reverted' }])])],
    ['BAD_FILE', csv([{ block_number: 7, hash: topic(1) }])],
    ['BAD_FILE', pretty({ name: 'a repository', topics: ['ethereum'] })],
    ['BAD_FILE', csv([{ case: 1, activity: 'Pay', time: '2024-01-05' }])],
  ])('%s: %s', async (code, text) => {
    await expect(read(text)).rejects.toMatchObject({ code });
  });
});

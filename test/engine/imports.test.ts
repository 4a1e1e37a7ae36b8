import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { address, blockHash, header, log, times, transactionHash, word } from '../support/records';
import { inlineRunner, TestStore } from '../support/store';

const dataset = 'chain';
let store: TestStore;
let tasksRun: string[];
let beforeTask: (task: string) => unknown;

beforeEach(async () => {
  tasksRun = [];
  beforeTask = () => {};
  store = await TestStore.open(
    { segmentRows: 50, chunkBytes: 4000, tailBatchBytes: 0 },
    async (call, transfer) => {
      tasksRun.push(call.task);
      await beforeTask(call.task);
      return inlineRunner(call, transfer);
    },
  );
});
afterEach(() => store.remove());

const snapshot = async () => ({
  datasets: await store.call('datasets', {}),
  files: ['data', 'scratch'].map((folder) => readdirSync(join(store.directory, folder))),
});
const gapsOf = async (query: string) => (await store.call('count', { dataset, query })).gaps;
const whole = (block: number) => ({ block: header(block), logs: [log(block, 0), log(block, 1)] });

describe('merging', () => {
  test('logs get their times when their blocks arrive, and a poorer record erases nothing', async () => {
    await store.import(dataset, [log(5, 0)]);
    expect(await store.call('days', { dataset })).toMatchObject({ days: [], undated: 1 });
    await store.import(dataset, [header(5)]);
    const poorer = log(5, 0, { address: undefined, data: undefined, blockHash: undefined });
    expect((await store.import(dataset, [poorer])).added).toEqual({ blocks: 0, transactions: 0, events: 0 });
    expect((await store.call('events', { dataset })).events).toMatchObject([
      { time: '2023-11-15T03:13:20.000Z', address: address(1), data: '0x01', blockHash: blockHash(5) },
    ]);
  });

  test('importing the same rows again writes no file', async () => {
    await store.import(dataset, times(100, whole));
    const { files } = await snapshot();
    await store.import(dataset, times(100, whole).reverse());
    expect((await snapshot()).files).toEqual(files);
  });

  test('shuffled input is sorted in passes, into segments that do not overlap', async () => {
    const logs = times(1500, (n) => log((n * 37) % 750, n < 750 ? 0 : 1));
    expect((await store.import(dataset, logs)).total).toEqual({
      blocks: 750,
      transactions: 750,
      events: 1500,
    });
    expect(tasksRun).toContain('mergeRuns');
    const entries = store.host.engine.dataset(dataset).version.segments.map(({ entry }) => entry);
    entries.slice(1).forEach(({ first }, at) => expect(first).toBe(entries[at].last + 1));
    expect(Math.max(...entries.map(({ rows }) => rows[2]))).toBeLessThanOrEqual(75);
  });

  test('two imports at once both land', async () => {
    await Promise.all([
      store.import(
        dataset,
        times(60, (block) => log(block, 0)),
      ),
      store.import(dataset, times(60, header)),
    ]);
    expect(await store.call('days', { dataset })).toMatchObject({ undated: 0 });
    expect(await store.call('stats', { dataset })).toMatchObject({ events: 60, blocks: 60 });
  });
});

describe('a refused import names file and line, and changes nothing', () => {
  test.each([
    ['another block hash', header(50, { hash: word(9) }), /block 50 has hash 0x0+9, but in the store/],
    ['another transaction hash', log(50, 0, { transactionHash: word(9) }), /transaction 50-0 has hash/],
    ['other topics', log(50, 0, { topics: [word(7), word(8)] }), /log 50-0-0 has topic1 .* \(none\)/],
    [
      'a child of another parent',
      header(100, { parentHash: word(9) }),
      /block 100 has parentHash .* block 99 has hash/,
    ],
    [
      'a parent of another child',
      header(199, { hash: word(9) }),
      /block 200 has parentHash|block 199 has hash/,
    ],
    [
      'another chain',
      { hash: word(3), blockNumber: 500, transactionIndex: 0, nonce: 0, from: address(1), chainId: 5 },
      /chain id is 5, but 1/,
    ],
    [
      'a stored transaction in another block',
      log(500, 0, { transactionHash: transactionHash(5, 0) }),
      /500-0 has hash .* the store transaction 5-0/,
    ],
    [
      'one hash for two blocks',
      header(500, { hash: blockHash(250) }),
      /block 500 has hash|block 250 has hash/,
    ],
    [
      'a signature for another chain',
      { hash: word(3), blockNumber: 500, transactionIndex: 0, nonce: 0, from: address(1), v: '0x135' },
      /chain id is 137, but 1/,
    ],
    ['a bad row', log(500, 0, { address: '0x12' }), /address/],
  ])('%s', async (_, record, message) => {
    await store.import(dataset, times(100, whole), { chainId: 1 });
    const before = await snapshot();
    const refused = store.import(dataset, [...times(100, (n) => whole(200 + n)), record]);
    await expect(refused).rejects.toThrow(message);
    await expect(refused).rejects.toThrow(/input-2\.ndjson, line 101/);
    expect(await snapshot()).toEqual(before);
  });

  test('a transaction in a second block is found through the key index too', async () => {
    await store.import(dataset, times(100, whole));
    await store.finishIndexing(dataset);
    const moved = log(500, 0, { transactionHash: transactionHash(5, 0) });
    await expect(store.import(dataset, [moved])).rejects.toThrow(/line 1: transaction 500-0 has hash/);
  });

  test('a broken link is found at every position, wherever the slices are cut', async () => {
    for (let broken = 1; broken < 70; broken++) {
      const blocks = times(70, (block) => header(block, block === broken ? { parentHash: word(9) } : {}));
      await expect(store.import(dataset, blocks)).rejects.toThrow(
        `line ${broken + 1}: block ${broken} has parentHash`,
      );
    }
    expect((await snapshot()).datasets).toEqual({ datasets: [] });
  });

  test('real data stays out of the generated demo', async () => {
    await store.remove();
    store = await TestStore.open();
    const { hash } = await store.call('demo', {});
    expect((await store.call('resolve', { text: hash })).matches).toMatchObject([
      { dataset: 'demo', kind: 'block' },
    ]);
    expect((await store.call('days', { dataset: 'demo' })).days).toHaveLength(42);
    await expect(store.import('demo', [log(1e6, 0)])).rejects.toThrow('holds generated data');
  });
});

test.each(['stageChunk', 'absorbSlice'])('cancelling during %s changes nothing', async (phase) => {
  await store.import(dataset, [whole(1)]);
  const before = await snapshot();
  const phases = new Set<string>();
  beforeTask = async (task) => {
    for (const job of (await store.call('jobs', {})).jobs) phases.add(job.phase);
    if (task === phase) await store.call('cancel', { job: 'mine' });
  };
  await expect(store.import(dataset, times(300, whole), { job: 'mine' })).rejects.toMatchObject({
    code: 'CANCELLED',
  });
  expect([...phases]).toEqual(phase === 'stageChunk' ? ['reading'] : ['reading', 'merging']);
  expect(await snapshot()).toEqual(before);
});

test('files without chain data are skipped in a folder, and refused by themselves', async () => {
  const folder = join(store.folder, 'export');
  mkdirSync(folder);
  writeFileSync(join(folder, 'notes.txt'), 'Exported on Monday.');
  await expect(store.call('import', { dataset, paths: [folder] })).rejects.toThrow('notes.txt');
  await expect(
    store.import(
      dataset,
      times(500, (n) => ({ colour: n })),
      { chainId: 1 },
    ),
  ).rejects.toThrow('nothing to import');
  renameSync(store.file([log(1, 0)]), join(folder, 'logs'));
  expect(await store.call('import', { dataset, paths: [folder] })).toMatchObject({
    files: 1,
    total: { events: 1 },
    notices: [{ message: expect.stringContaining('notes.txt') }],
  });
});

test('a malformed optional address becomes null and is reported', async () => {
  const { notices } = await store.import(dataset, [header(1, { miner: 'bad' })]);
  expect(notices).toMatchObject([{ message: expect.stringMatching(/line 1: miner/) }]);
  expect((await store.call('block', { dataset, number: 1 })).block).toMatchObject({
    miner: null,
    hash: blockHash(1),
  });
});

test('a table with only the first topic is refused', async () => {
  const paths = [store.textFile(`block_number,transaction_index,log_index,topic0,data\n1,0,0,${word(7)},0x`)];
  await expect(store.call('import', { dataset, paths })).rejects.toThrow('not topic1 to topic3');
});

describe('coverage', () => {
  test('a stated range is not believed once a file was skipped', async () => {
    const paths = [store.file([log(1, 0)]), { path: store.textFile(''), name: 'part-2', inFolder: true }];
    expect(await store.call('import', { dataset, paths, covers: [1, 2] })).toMatchObject({ partial: true });
  });

  test('bare logs are partial until a range is stated', async () => {
    expect(await store.import(dataset, [log(10, 0), log(20, 0)])).toMatchObject({
      partial: true,
      gaps: [[10, 20]],
    });
    expect(await store.import(dataset, [log(10, 0)], { covers: [5, 15] })).toMatchObject({
      gaps: [[16, 20]],
    });
    expect(await gapsOf('block:0..12')).toEqual([[0, 4]]);
    expect(await gapsOf('block:7 OR block:18')).toEqual([[18, 18]]);
    expect(await gapsOf('block:>30')).toEqual([[31, 31]]);
    expect(await gapsOf('block:5..15 time:2024')).toEqual([[10, 15]]);
  });

  test('a stated range is not believed once rows were skipped', async () => {
    const report = await store.import(dataset, [log(1, 0), log(2, 0, { topics: 5 })], {
      covers: [1, 2],
      skipBadRows: true,
    });
    expect(report).toMatchObject({ partial: true, total: { events: 1 } });
  });

  test('a saved request covers only the queries that stay inside its filter', async () => {
    const params = [
      { fromBlock: '0xa', toBlock: '0x14', address: [address(1), address(2)], topics: [word(7)] },
    ];
    await store.import(dataset, [
      { request: { method: 'eth_getLogs', params }, response: { result: [log(10, 0), log(20, 0)] } },
    ]);
    expect(await gapsOf(`address:${address(1)} type:${word(7)}`)).toEqual([]);
    expect(
      await gapsOf(`(address:${address(1)} OR address:${address(2)}) topic0:${word(7)} has:topic1`),
    ).toEqual([]);
    for (const wider of [
      '',
      `address:${address(1)}`,
      `(address:${address(1)} OR address:${address(3)}) type:${word(7)}`,
    ]) {
      expect(await gapsOf(wider)).toEqual([[10, 20]]);
    }
  });

  test('receipts in a file of their own cover a block once all of them are there', async () => {
    const receipt = (index: number) => ({
      ...log(1, index * 2),
      topics: undefined,
      logIndex: undefined,
      status: 1,
      cumulativeGasUsed: 9,
      logs: [log(1, index * 2)],
    });
    await store.import(dataset, [
      header(1, { transactions: [receipt(0).transactionHash, receipt(1).transactionHash] }),
    ]);
    expect((await store.import(dataset, [receipt(0)])).partial).toBe(true);
    expect((await store.import(dataset, [receipt(1)])).partial).toBe(false);
  });

  test('a test of a field that was never imported has gaps', async () => {
    await store.import(dataset, [{ block: header(1), logs: [log(1, 0, { address: undefined })] }, whole(2)]);
    expect(await gapsOf(`address:${address(1)}`)).toEqual([[1, 1]]);
    expect(await gapsOf(`-tx.from:${address(1)}`)).toEqual([[1, 2]]);
    expect(await gapsOf(`has:address topic0:${word(7)}`)).toEqual([]);
  });

  test('a list of receipts that leaves gas unexplained is not the whole block', async () => {
    const receipt = {
      blockNumber: 1,
      transactionIndex: 0,
      transactionHash: transactionHash(1, 0),
      status: 1,
      cumulativeGasUsed: 9,
      logs: [log(1, 0)],
    };
    expect((await store.import(dataset, [[receipt]])).partial).toBe(false);
    expect((await store.import(dataset, [header(1, { gasUsed: 20 })])).partial).toBe(true);
  });

  test('a window of time has the gaps that lie in it', async () => {
    await store.import(dataset, [...times(10, whole), ...times(10, (n) => whole(100 + n))]);
    expect(await gapsOf('time:2023-11-14')).toEqual([]);
    expect(await gapsOf('time:2023-11-16')).toEqual([[10, 99]]);
    expect(await gapsOf('time:2030')).toEqual([[110, 110]]);
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import Papa from 'papaparse';
import { hash } from 'starknet';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { times } from '../support/records';
import { TestStore } from '../support/store';
import { blockHash, event, felt, nodeBlock, padded, PRIME, TRANSFER, transactionHash } from './generated';

const TOKEN = '0x49d36570d4e46f48e99674bd3fcc84644ddd6b96f7c741b1562b82f9e004dc7';
const UNKNOWN = `0x1234abcd${'5'.repeat(53)}`;
const LARGEST = felt(PRIME - 1n);
const dataset = 'chain';
const blocks = [
  nodeBlock(0, [[event(TOKEN, [TRANSFER], ['0xa', '0xb', '0x64', '0x0']), event('0xc', [UNKNOWN, LARGEST])]]),
  nodeBlock(1, [
    [event(TOKEN, [TRANSFER, '0xa', '0xc'], ['0xb', '0x0']), event('0xc', [])],
    [event('0xc', [hash.getSelectorFromName('Swap'), ...times(59, (at) => felt(1000 + at))])],
  ]),
];

let store: TestStore;
beforeAll(async () => {
  store = await TestStore.open({ tailBatchBytes: 0 });
  await store.import(dataset, blocks);
  await store.finishIndexing(dataset);
});
afterAll(() => store.remove());

const ids = async (query: string, more = {}) =>
  (await store.call('events', { dataset, query, oldestFirst: true, ...more })).events
    .map(({ id }) => id)
    .join(' ');

test.each([
  [`address:${TOKEN}`, '0-0-0 1-0-0'],
  [`address:${padded(TOKEN)}`, '0-0-0 1-0-0'],
  [`address:${BigInt(TOKEN)}`, '0-0-0 1-0-0'],
  ['address:0x49d3*', '0-0-0 1-0-0'],
  ['address:0x049D3*', '0-0-0 1-0-0'],
  ['address:12', '0-0-1 1-0-1 1-1-0'],
  ['address:<0x100', '0-0-1 1-0-1 1-1-0'],
  ['key1:9..0xa', '1-0-0'],
  ['key1:>1000', '0-0-1'],
  [`key1:${LARGEST}`, '0-0-1'],
  ['key49:1048', '1-1-0'],
  ['-has:key0', '1-0-1'],
  ['type:Transfer has:key2', '1-0-0'],
  ['type:"(anonymous)"', '1-0-1'],
  ['type:0x1234abcd', '0-0-1'],
  [`type:${padded(UNKNOWN)}`, '0-0-1'],
  ['swap', '1-1-0'],
  ['0xc', '0-0-1 1-0-0 1-0-1 1-1-0'],
  [padded(blockHash(0)), '0-0-0 0-0-1'],
  [`tx:${padded(transactionHash(1, 1))}`, '1-1-0'],
  [`case:${BigInt(transactionHash(1, 1))}`, '1-1-0'],
  ['tx.from:0xacc1', '1-1-0'],
  ['eventIndex:1 block:1', '1-0-1'],
  ['data:0xb', '0-0-0 1-0-0'],
  ['data0:0xb', '1-0-0'],
  ['data2:>=100', '0-0-0'],
  ['arg.from:0xa', '0-0-0 1-0-0'],
  ['arg.to:0xb', '0-0-0'],
])('%s', async (query, expected) => expect(await ids(query)).toBe(expected));

test.each([
  `key0:${PRIME}`,
  `address:${felt(PRIME)}`,
  `key1:<${PRIME}`,
  `type:${felt(PRIME)}`,
  felt(PRIME),
  'key0:Transfer',
])('%s is an error', (query) => expect(ids(query)).rejects.toMatchObject({ code: 'BAD_QUERY' }));

test('a key is found through the bloom rows', async () => {
  const { count, explain } = await store.call('count', { dataset, query: 'key30:0x404', explain: true });
  expect({ count, pages: explain?.pages }).toEqual({ count: 0, pages: 0 });
});

test('resolve takes numbers and positions, and finds nothing for what is no felt', async () => {
  const kinds = async (text: string) =>
    (await store.call('resolve', { text })).matches.map(({ kind }) => kind);
  expect(await Promise.all(['1', '1-1', '1-0-1', `0x${'f'.repeat(64)}`, padded('0x1')].map(kinds))).toEqual([
    ['block'],
    ['transaction'],
    ['event'],
    [],
    [],
  ]);
});

test('cases and activities can be chosen', async () => {
  const edges = async (view: object) =>
    (await store.call('dfg', { dataset, ...view })).edges.map(({ from, to }) => `${from} ${to}`).sort();
  expect(await edges({})).toEqual([`${TRANSFER} (anonymous)`, `${TRANSFER} ${UNKNOWN}`]);
  expect(await edges({ case: 'arg.from' })).toEqual([`${TRANSFER} ${TRANSFER}`]);
  expect(await edges({ activity: 'address' })).toEqual([`${TOKEN} 0xc`]);
  expect(await edges({ activity: 'type+address' })).toEqual([
    `${TRANSFER}@${TOKEN} (anonymous)@0xc`,
    `${TRANSFER}@${TOKEN} ${UNKNOWN}@0xc`,
  ]);
  expect(await ids('case:12', { caseByType: { Transfer: 'arg.to', Swap: 'address' } })).toBe('1-0-0 1-1-0');
});

test('every export holds the events', async () => {
  const write = async (format: string) =>
    (await store.call('export', { dataset, path: join(store.folder, `out.${format}`) })).path;
  const text = async (format: string) => readFileSync(await write(format), 'utf8');
  const emitted = blocks.flatMap(({ transactions }) => transactions.flatMap(({ receipt }) => receipt.events));
  const rows = emitted.map(({ from_address, keys, data }) => ({
    address: from_address,
    keys: keys.join(' '),
    data: data.join(' '),
  }));

  expect(Papa.parse((await text('csv')).trim(), { header: true }).data).toMatchObject(rows);
  expect(await parquetReadObjects({ file: await asyncBufferFromFile(await write('parquet')) })).toMatchObject(
    rows,
  );
  expect(
    tableFromIPC(readFileSync(await write('arrow')))
      .toArray()
      .map((row) => row.toJSON()),
  ).toMatchObject(rows);
  expect(
    (await text('jsonl'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject(emitted.map(({ keys, data }, at) => ({ keys, data, event_index: [0, 1, 0, 1, 0][at] })));
  for (const format of ['dfg', 'dot', 'svg']) expect(await text(format)).toContain('Swap');
  expect(
    readFileSync(await write('png'))
      .subarray(1, 4)
      .toString(),
  ).toBe('PNG');

  const xes = await store.call('import', { dataset: 'log', paths: [await write('xes')] });
  expect(xes.total.events).toBe(5);
  expect(await store.call('stats', { dataset: 'log' })).toMatchObject({
    cases: 3,
    types: 4,
    directlyFollows: 2,
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { formatUnits } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { AddressBook } from '../../src/main/kinds/address-book';
import { integerIntervals } from '../../src/main/kinds/token-amounts';
import { amountValue, inUnits } from '../../src/shared/amounts';
import type { EvmEvent } from '../../src/shared/evm';
import { runCli, runJson } from '../support/cli';
import { event, nodeBlock, padded, PRIME, felt } from '../starknet/generated';
import { address } from '../support/records';
import { MODEL_RUN, TestStore } from '../support/store';
import { foundryOut, STAKED } from './build-folders';
import { encoded, inBlocks, TRANSFER } from './logs';

const dataset = 'chain';
const [USDC, WETH, BRIDGED, ALICE, BOB] = [0xc1, 0xc2, 0xc3, 0xa, 0xb].map(address);
const transfer = (token: string, to: string, value: bigint) => ({
  ...encoded(TRANSFER, [ALICE, to, value]),
  address: token,
});
const LOGS = inBlocks([
  transfer(USDC, BOB, 1000_000000n),
  transfer(USDC, ALICE, 1000_000001n),
  transfer(WETH, BOB, 10n ** 18n),
  transfer(WETH, BOB, 10n ** 18n + 1n),
  transfer(BRIDGED, BOB, 2000n * 10n ** 18n),
  { ...encoded(STAKED, [BOB, 5n, '=cmd()']), address: USDC },
]);
let store: TestStore;

beforeAll(async () => {
  store = await TestStore.open();
  await store.import(dataset, LOGS);
  await store.call('addAbis', { dataset, text: STAKED });
  await store.call('setLabels', {
    dataset,
    labels: [
      { address: USDC.replace('c', 'C'), name: 'USD Coin', symbol: 'USDC', decimals: 6 },
      { address: BRIDGED, name: 'Bridged', symbol: 'USDC', decimals: 18 },
      { address: WETH, name: 'Ether', symbol: 'ETH', decimals: 18 },
      { address: BOB, name: 'Bob’s "safe"' },
    ],
  });
  await store.restart();
});
afterAll(() => store.remove());

async function select(query: string, more = {}) {
  const { events } = await store.call('events', { dataset, query, oldestFirst: true, ...more });
  return (events as EvmEvent[]).map(({ logIndex }) => logIndex);
}

test.each([
  ['arg.value:>1000USDC', [1, 4]],
  ['arg.value:"1,000 usdc"', [0]],
  ['arg.value:1000.000001USDC..2e3USDC', [1, 4]],
  ['arg.value:>1ETH', [3]],
  ['arg.value:>1e18', [3, 4]],
  ['arg.value:<=1_000_000_000', [0]],
  ['arg.value:0xde0b6b3a7640000', [2]],
  ['arg.value:>-1 arg.value:<1e99', [0, 1, 2, 3, 4]],
  ['arg.value:1e99', []],
  ['address:"usd coin"', [0, 1, 5]],
  ['address:USDC', [0, 1, 4, 5]],
  ['-arg.to:"Bob’s \\"safe\\""', [1, 5]],
  ['topic1:"Bob’s \\"safe\\""', [5]],
  ['ether', [2, 3]],
])('%s', async (query, expected) => expect(await select(query)).toEqual(expected));

test.each([
  ['arg.value:1000USDT', /No token has the symbol "USDT". Did you mean "USDC"/],
  ['arg.value:>0.0000001USDC', /USDC has 6 decimals/],
  ['arg.value:1.5', /not whole/],
  ['arg.value:1000*', /"arg.value"/],
  ['arg.value:1..5USDC', /one symbol at both ends/],
  ['arg.value:5..1', /runs backwards/],
  ['arg.value:>1e1000', /"arg.value" takes a number|No token/],
  ['arg.amount0In:>1USDC', /not known to be an amount of USDC/],
  ['arg.to:Bobb', /address of 40 hex digits or a label/],
  ['arg.to:>5', /takes no range/],
  ['address:Bobb', /takes a label, or an address/],
])('%s is refused', async (query, cause) => {
  await expect(select(query)).rejects.toMatchObject({
    code: 'BAD_QUERY',
    message: expect.stringMatching(cause),
  });
});

test('an amount shows as viem shows it, and is read back exactly', () => {
  const symbols = fc.constantFrom('USDC', '1INCH', 'e5', 'ETH', 'x1', 'USD₮', 'a b');
  const readsBack = fc.property(
    fc.bigInt(0n, 2n ** 256n - 1n),
    fc.nat(77),
    symbols,
    (raw, decimals, symbol) => {
      const token = { address: USDC, name: 'Token', symbol, decimals };
      expect(inUnits(String(raw), decimals)).toBe(formatUnits(raw, decimals));
      const term = { op: 'equals', field: 'a', value: amountValue(String(raw), token) } as const;
      expect(integerIntervals(term, new AddressBook([token]))).toEqual([
        { token, interval: [raw, raw + 1n] },
      ]);
    },
  );
  fc.assert(readsBack, { seed: MODEL_RUN.seed, numRuns: 300 });
});

test('labels name contracts as activities, and stand for cases and activities in filters', async () => {
  const { nodes } = await store.call('dfg', { dataset, activity: 'address' });
  expect(nodes.map(({ label }) => label)).toEqual(['USD Coin', 'Ether', 'Bridged']);
  expect(await select('activity:eth', { activity: 'address' })).toEqual([2, 3]);
  expect(await select('case:Ether', { case: 'address' })).toEqual([2, 3]);
});

test('a CSV has the arguments and the amount in token units, and can be imported again', async () => {
  const path = join(store.folder, 'events.csv');
  await store.call('export', { dataset, query: 'address:"USD Coin"', path });
  expect(Papa.parse(readFileSync(path, 'utf8').trim(), { header: true }).data).toMatchObject([
    { 'arg.to': BOB, 'arg.value': '1000000000', amount: '1000', symbol: 'USDC' },
    { 'arg.to': ALICE, amount: '1000.000001' },
    { 'arg.to': '', 'arg.note': "'=cmd()", amount: '' },
  ]);
  expect((await store.call('import', { dataset: 'copy', paths: [path] })).added.events).toBe(3);
});

test('a negative integer is a number in CSV, and JSON Lines have the arguments', async () => {
  const signature = 'Moved(int256 delta, string note)';
  const [least, moves] = [-(2n ** 255n), { dataset: 'moves' }];
  await store.import('moves', inBlocks([encoded(signature, [least, '-1+1'])]));
  await store.call('addAbis', { ...moves, text: signature });
  const [csv, lines] = ['moves.csv', 'moves.jsonl'].map((name) => join(store.folder, name));
  for (const path of [csv, lines]) await store.call('export', { ...moves, path });
  expect(readFileSync(csv, 'utf8')).toContain(`,${least},"'-1+1"`);
  expect(JSON.parse(readFileSync(lines, 'utf8')).args).toEqual({ delta: String(least), note: '-1+1' });
  expect((await store.call('import', { dataset: 'moves2', paths: [lines] })).added.events).toBe(1);
});

test('on Starknet a label stands for its address, however that was padded', async () => {
  const stark = { dataset: 'stark' };
  const emitted = [event('0xa1', ['0x1']), event('0xb', ['0x1', '0xa1']), event('0xb', ['0x1'], ['0xa1'])];
  await store.import('stark', [nodeBlock(0, [emitted])]);
  const label = (given: string) =>
    store.call('setLabels', { ...stark, labels: [{ address: given, name: 'Pool' }] });
  expect(await label(padded('0xa1'))).toEqual({ labels: [{ address: '0xa1', name: 'Pool' }] });
  await expect(label(felt(PRIME))).rejects.toThrow(/is not a felt/);

  const found = async (query: string, more = {}) =>
    (await store.call('events', { ...stark, query, oldestFirst: true, ...more })).events.map(({ id }) =>
      Number(id.at(-1)),
    );
  expect(await found('address:pool')).toEqual([0]);
  expect(await found('key1:Pool')).toEqual([1]);
  expect(await found('data:Pool')).toEqual([2]);
  expect(await found('Pool')).toEqual([0, 1]);
  expect(await found('case:Pool', { case: 'key1' })).toEqual([1]);
  expect(await found('activity:pool', { activity: 'address' })).toEqual([0]);
  const { nodes } = await store.call('dfg', { ...stark, activity: 'address' });
  expect(nodes.map((node) => node.label)).toEqual(['0xb', 'Pool']);
});

test.each([
  [{ address: '0x1234', name: 'Short' }, /not an address of 40 hex digits/],
  [{ address: ALICE, name: BOB }, /would be read as a number or an address/],
  [{ address: ALICE, name: ' ' }, /it is empty/],
  [{ address: ALICE, name: 'Token', symbol: 'T' }, /both a symbol and decimals/],
])('the label %j is refused, with those beside it', async (label, cause) => {
  const labels = [{ address: ALICE, name: 'Alice' }, label];
  await expect(store.call('setLabels', { dataset, labels })).rejects.toThrow(cause);
  expect((await store.call('labels', { dataset })).labels).toHaveLength(4);
});

test('the command line adds, lists and removes ABIs and labels', async () => {
  const options = { store: join(store.folder, 'cli'), cwd: store.folder };
  foundryOut(store.folder);
  await runJson(['import', dataset, store.file(LOGS)], options);
  expect((await runCli(['abi', 'add', dataset, 'out'], options)).stdout).toMatch(/^Vault +all +Staked$/m);
  await runJson(['label', 'set', dataset, USDC, 'USDC', '--decimals', '6'], options);
  const { stdout } = await runCli(['events', dataset, 'arg.value:>1000USDC OR arg.amount:5'], options);
  expect(stdout.match(/(value|amount)=\d+/g)).toEqual(['amount=5', 'value=1000000001']);
  expect(await runJson(['abi', 'remove', dataset, 'Base'], options)).toEqual({ removed: ['Base'] });
  expect(await runJson(['label', 'remove', dataset, USDC], options)).toEqual({ removed: [USDC] });
  expect(await runCli(['abi', 'add', dataset], options)).toMatchObject({ status: 2 });
});

import { join } from 'node:path';
import { decodeEventLog, parseAbiItem } from 'viem';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { AbiCatalog } from '../../src/main/kinds/evm/abi/catalog';
import { Layout } from '../../src/main/kinds/evm/abi/layout';
import { WELL_KNOWN_EVENTS } from '../../src/main/kinds/evm/signatures';
import { parseAbis } from '../../src/main/sources/abi/parse-abi';
import type { EvmEvent } from '../../src/shared/evm';
import { address, log } from '../support/records';
import { hasSharedData, sharedData } from '../support/shared-data';
import { TestStore } from '../support/store';
import { foundryOut, hardhatArtifacts, STAKED, VAULT_ABI, writeFiles } from './build-folders';
import { encoded, inBlocks, TRANSFER } from './logs';

const dataset = 'chain';
const [ALICE, BOB] = [address(0xa), address(0xb)];
const NAMED = 'Named(string indexed name, uint256, bool __proto__)';
let store: TestStore;

const add = (text: string, more = {}) => store.call('addAbis', { dataset, text, ...more });
const eventsOf = async (query: string) =>
  (await store.call('events', { dataset, query, oldestFirst: true })).events as EvmEvent[];
const argsOf = async (query: string) => (await eventsOf(query)).map(({ args }) => args);

beforeAll(async () => {
  store = await TestStore.open();
  await store.import(
    dataset,
    inBlocks([
      encoded(STAKED, [ALICE, 5n, 'first']),
      encoded(TRANSFER, [ALICE, BOB, 7n]),
      { ...encoded(TRANSFER, [BOB, ALICE, 8n]), address: address(2) },
      encoded(TRANSFER.replace('value', 'indexed tokenId'), [ALICE, BOB, 7n]),
      encoded(NAMED, ['alice', 1n, true]),
    ]),
  );
});
afterEach(async () => {
  const { abis } = await store.call('abis', { dataset });
  await store.call('removeAbis', { dataset, names: abis.map(({ name }) => name) });
});
afterAll(() => store.remove());

test('ERC-20 and ERC-721 transfers are told apart with no set-up', async () => {
  const [erc20] = await eventsOf('arg.value:7');
  expect(erc20).toMatchObject({ args: { from: ALICE, to: BOB, value: '7' }, tokenAmounts: ['value'] });
  expect(erc20.argTypes).toEqual({ from: 'address', to: 'address', value: 'uint256' });
  expect(await argsOf('arg.tokenId:7')).toEqual([{ from: ALICE, to: BOB, tokenId: '7' }]);
});

test('an ABI labels and decodes what is stored, in every view, until it is removed', async () => {
  const revision = async () => (await store.call('datasets', {})).datasets[0].revision;
  const before = await revision();
  await expect(eventsOf('arg.note:first')).rejects.toThrow('Unknown field "arg.note"');
  await add(STAKED);
  expect(await revision()).not.toBe(before);
  await store.restart();

  const [{ type, args }] = await eventsOf('type:Staked staked arg.note:first');
  expect(args).toEqual({ user: ALICE, amount: '5', note: 'first' });
  expect((await store.call('days', { dataset })).labels[type]).toBe('Staked');
  expect((await store.call('dfg', { dataset, caseByType: { Staked: 'arg.user' } })).nodes).toMatchObject([
    { label: 'Staked' },
  ]);
  const { types } = await store.call('eventTypes', { dataset });
  expect(types.map(({ events, layouts }) => `${events} by ${layouts.length}`).sort()).toEqual([
    '1 by 0',
    '1 by 1',
    '3 by 2',
  ]);
  expect(types.find((each) => each.type === type)?.layouts).toMatchObject([
    { signature: STAKED, abi: 'Staked', args: [{ name: 'user', type: 'address' }, {}, {}] },
  ]);

  await store.call('removeAbis', { dataset, names: ['Staked'] });
  expect(await eventsOf(`type:${type}`)).toMatchObject([{ label: type.slice(0, 10) }]);
  expect(await argsOf(`type:${type}`)).toEqual([undefined]);
});

test('the newest ABI names the arguments and says so, and one for some contracts leaves the others alone', async () => {
  const weth = 'Transfer(address indexed src, address indexed dst, uint wad)';
  const largest = async () =>
    (await store.call('cases', { dataset, case: 'arg.to' })).cases
      .map(({ events }) => events)
      .sort((a, b) => a - b);
  expect(await largest()).toEqual([1, 2]);
  expect((await add(weth, { addresses: [address(2)] })).notices).toEqual([]);
  expect(await argsOf('arg.wad:>0')).toEqual([{ src: BOB, dst: ALICE, wad: '8' }]);
  expect(await argsOf('arg.value:>0')).toEqual([{ from: ALICE, to: BOB, value: '7' }]);
  expect(await largest()).toEqual([2]);

  await add(STAKED);
  const { notices } = await add('Staked(address indexed a, uint256 b, string c)', { name: 'Newer' });
  expect(notices).toMatchObject([
    { message: expect.stringContaining('a, b, c from Newer, in place of user, amount, note') },
  ]);
  expect(await argsOf('type:Staked')).toEqual([{ a: ALICE, b: '5', c: 'first' }]);
});

test('an ABI for all contracts neither renames nor misreads the transfers of other tokens', async () => {
  const before = await argsOf('type:Transfer');
  const { notices } = await add(TRANSFER.replace('value', 'amount'), { name: 'Mine' });
  expect(notices).toMatchObject([
    { message: expect.stringContaining('value from the token standard, and not from, to, amount from Mine') },
  ]);
  await add('Transfer(address indexed from, address to, uint256 indexed tokenId)');
  expect(await argsOf('type:Transfer')).toEqual(before);
  expect(await argsOf('arg.value:>0')).toHaveLength(2);
});

test('ABIs for different contracts are not tried against each other', () => {
  const events = parseAbis(STAKED)[0].events;
  const catalog = new AbiCatalog(
    [[ALICE], [BOB], [address(1), ALICE], []].map((addresses) => ({ name: 'A', addresses, events })),
  );
  const layouts = catalog.layouts.get(events[0].topic)!;
  expect(layouts.map((layout) => catalog.rivalsOf(layout).length)).toEqual([0, 0, 1, 3]);
});

test.each([
  ['Deposit(address indexed user, uint256 amount)', ['amount']],
  ['Deposit(address indexed user, uint256 amount, uint256 shares)', ['shares']],
  ['Withdraw(address indexed token, address payable to, uint256 amount)', []],
  ['Mint(address owner, uint128 amount, uint256 amount0, uint256 amount1)', []],
])('in %s, the emitting token is the unit of %j', (signature, expected) => {
  const { args } = new Layout(parseAbis(signature)[0].events[0]);
  expect(args.filter(({ isTokenAmount }) => isTokenAmount).map(({ name }) => name)).toEqual(expected);
});

test('an indexed string shows as its hash and is found by its text, and any name is a key', async () => {
  await add(NAMED);
  const [event] = await eventsOf('arg.name:alice arg._1:1 arg.__proto__:true');
  expect(Object.entries(event.args!)).toEqual([
    ['name', event.topics[1]],
    ['_1', '1'],
    ['__proto__', true],
  ]);
  expect(await eventsOf(`arg.name:${event.topics[1]} -arg.name:bob`)).toHaveLength(1);
});

test('events whose data no file gave show raw, and are a gap for a filter on their arguments', async () => {
  const { topics } = encoded(TRANSFER, [ALICE, BOB, 1n]);
  await store.import('bare', [log(1, 0), log(1, 1, { topics, data: undefined })], { covers: [1, 1] });
  expect(await store.call('count', { dataset: 'bare', query: 'type:Transfer' })).toMatchObject({
    count: 1,
    gaps: [],
  });
  expect(await store.call('count', { dataset: 'bare', query: `arg.to:${BOB}` })).toMatchObject({
    count: 0,
    gaps: [[1, 1]],
  });
});

describe('reading', () => {
  const folder = (files: Record<string, unknown>) => writeFiles(join(store.textFile('') + '.d'), files);
  const namesFrom = async (path: string) => {
    expect(await store.call('areAbis', { paths: [path] })).toEqual({ areAbis: true });
    const { added } = await store.call('addAbis', { dataset, paths: [path] });
    expect(await argsOf('type:Staked')).toEqual([{ user: ALICE, amount: '5', note: 'first' }]);
    return added.map(({ name }) => name);
  };

  test('a Foundry folder, whose own contracts come first, again after a rebuild', async () => {
    const out = foundryOut(store.folder);
    expect(await namesFrom(out)).toEqual(['Vault', 'Base']);
    expect((await store.call('addAbis', { dataset, paths: [out] })).notices).toMatchObject([
      { count: 2 },
      { message: expect.stringContaining('comes first, and not a, b, c from Base') },
    ]);
    expect((await store.call('abis', { dataset })).abis).toHaveLength(2);
  });

  test('a Hardhat folder', async () =>
    expect(await namesFrom(hardhatArtifacts(store.folder))).toEqual(['Vault']));

  test.each([
    ['Vault.json', `\uFEFF${JSON.stringify(VAULT_ABI, null, 2)}`],
    ['Vault/abi.json', { status: '1', message: 'OK', result: JSON.stringify(VAULT_ABI) }],
    ['combined.json', { contracts: { 'v.sol:Vault': { abi: VAULT_ABI } } }],
    ['output.json', { contracts: { 'v.sol': { Vault: { abi: VAULT_ABI } } } }],
    ['Vault.abi.json', ['function f(uint a) returns (bool)', `event ${STAKED}`]],
    ['Vault.txt', 'event Staked( // a comment; (\n  address indexed user,\n  uint amount, string note\n);'],
  ])('%s', async (name, content) =>
    expect(await namesFrom(join(folder({ [name]: content }), name))).toEqual(['Vault']),
  );

  test('structs, and anonymous events, which are reported', async () => {
    const { added, notices } = await add(
      'struct P { int8 x; bytes y; }\nA(P[] ps); B(tuple(uint a) t)\nevent C(bool) anonymous',
    );
    expect(added).toMatchObject([
      { name: 'A, B', events: ['A((int8 x, bytes y)[] ps)', 'B((uint256 a) t)'] },
    ]);
    expect(notices).toMatchObject([{ message: expect.stringContaining('C is anonymous') }]);
  });

  test('data is not taken for ABIs', async () => {
    const rows = [{ case: 1, type: 'event', time: '2024-01-05' }];
    const mixed = folder({ 'abi.json': VAULT_ABI, 'a.ndjson': log(1, 0), 'b.json': [log(2, 0)] });
    for (const path of [
      mixed,
      store.textFile(JSON.stringify(rows), 'json'),
      store.textFile('event,time\n'),
      folder({ a: '' }),
    ])
      expect(await store.call('areAbis', { paths: [path] })).toEqual({ areAbis: false });
  });

  const eventWith = (input: object) => JSON.stringify([{ type: 'event', name: 'A', inputs: [input] }]);
  test.each([
    ['[{"type":', /not valid JSON/],
    ['Staked(adress user)', /"Staked\(adress user\)" is not an event/],
    ['function f()', /Found no event/],
    ['A(bool indexed a, bool indexed b, bool indexed c, bool indexed d)', /over 3 arguments are indexed/],
    [eventWith({ name: '<img onerror=a>', type: 'bool' }), /In the event A, .* is not a Solidity name/],
    [eventWith({ type: 'uint7' }), /"uint7" is not a type/],
    [eventWith({ type: 'tuple' }), /struct has no members/],
  ])('refuses %s', async (text, cause) => {
    await expect(add(text)).rejects.toMatchObject({
      code: 'BAD_FILE',
      message: expect.stringMatching(cause),
    });
  });

  test('a broken file is named, and nothing beside it is added', async () => {
    const paths = [folder({ 'A.json': VAULT_ABI, 'B.json': '{"abi":[{' })];
    await expect(store.call('addAbis', { dataset, paths })).rejects.toThrow(/^B\.json: It is not valid JSON/);
    expect(await store.call('abis', { dataset })).toEqual({ abis: [] });
  });
});

test.skipIf(!hasSharedData)(
  'real events decode as viem decodes them, and an indexed argument reads few pages',
  async () => {
    await store.call('import', { dataset: 'mainnet', paths: [sharedData('evm/mainnet-17686110')] });
    await store.call('compact', { dataset: 'mainnet' });
    const all = await store.call('events', { dataset: 'mainnet', limit: 10_000 });
    const events = all.events as EvmEvent[];
    const abi = WELL_KNOWN_EVENTS.map((signature) => parseAbiItem(`event ${signature}` as string) as any);
    const plain = (value: unknown) =>
      JSON.stringify(value, (_, each) =>
        ['bigint', 'number'].includes(typeof each) ? String(each) : each,
      ).toLowerCase();

    const decoded = events.filter(({ args }) => args);
    expect(decoded.length).toBeGreaterThan(8000);
    const sample = decoded.filter(({ label }, at) => label !== 'Transfer' || at % 20 === 0);
    for (const { label, topics, data, args } of sample) {
      const names = Object.keys(args!);
      const fitting = abi.filter(
        ({ name, inputs }) =>
          name === label && inputs.filter((each: any) => each.indexed).length === topics.length - 1,
      );
      const expected: any = decodeEventLog({ abi: fitting, topics, data } as never);
      expect(plain(names.map((name) => args![name]))).toBe(plain(names.map((name) => expected.args[name])));
    }

    const to = decoded.findLast(({ args }) => args!.tokenId && args!.to)!.args!.to as string;
    const found = await store.call('count', { dataset: 'mainnet', query: `arg.to:${to}`, explain: true });
    const scanned = await store.call('count', { dataset: 'mainnet', query: `arg.to:${to}*`, explain: true });
    expect([found.count, scanned.count]).toEqual(
      Array(2).fill(decoded.filter(({ args }) => args!.to === to).length),
    );
    expect(found.explain!.bloomRows).toBeGreaterThan(0);
    expect(found.explain!.pages).toBeLessThan(scanned.explain!.pages / 2);
  },
);

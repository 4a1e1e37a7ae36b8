// Random events, some damaged, under ABIs that compete for them. What is shown is checked against viem, and what
// filters select against what is shown.
import fc from 'fast-check';
import { decodeEventLog, parseAbiItem, type AbiEvent } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { EvmEvent } from '../../src/shared/evm';
import { quoted, termText } from '../../src/shared/query/filter';
import { address } from '../support/records';
import { MODEL_RUN, TestStore } from '../support/store';
import { encoded, inBlocks, TRANSFER } from './logs';

const dataset = 'chain';
const SPECIAL = address(3);
const FOR_SPECIAL = 'Moved(address indexed mover, int256 step, bool isLast)';
const GENERAL = [
  'Moved(address indexed who, int256 delta, bool done)',
  'Moved(address who, int256 indexed delta, bool done)',
  'Moved(address who, int256 delta, bool indexed done)',
  'Tagged(bytes4 indexed selector, uint8 level, int24 tick, bytes32 key)',
  'Noted(uint256 indexed id, string text, bytes blob, int16[] marks)',
  'Ordered((address maker, uint96[] sizes, (bool open, string memo) state) order, uint256 value)',
];
const BUILT_IN = [TRANSFER, 'Transfer(address indexed from, address indexed to, uint256 indexed tokenId)'];

const eventOf = (signature: string) => parseAbiItem(`event ${signature}` as string) as AbiEvent;

function valuesOf({ type, components }: any): fc.Arbitrary<unknown> {
  if (type.endsWith('[]')) return fc.array(valuesOf({ type: type.slice(0, -2) }), { maxLength: 3 });
  if (components) return fc.tuple(...components.map(valuesOf));
  if (type === 'bool') return fc.boolean();
  if (type === 'address') return fc.constantFrom(address(0), address(1), `0x${'ab'.repeat(20)}`);
  if (type === 'string') return fc.constantFrom('', 'a', 'ab', '12', 'é "x"', 'long '.repeat(9));
  if (type === 'bytes') return fc.constantFrom('0x', '0x00', '0x00ff', `0x${'12'.repeat(33)}`);
  const size = Number(/\d+/.exec(type)![0]);
  if (type.startsWith('bytes'))
    return fc.constantFrom(...['00', '1f', 'f1'].map((each) => `0x${each.repeat(size)}`));
  const [min, max] =
    type[0] === 'u'
      ? [0n, 2n ** BigInt(size) - 1n]
      : [-(2n ** BigInt(size - 1)), 2n ** BigInt(size - 1) - 1n];
  return fc.oneof(fc.constantFrom(min, min + 1n, 0n, 1n, max - 1n, max), fc.bigInt(min, max));
}

const dirty = (hex: string) => `0x7f${hex.slice(4, -2)}7f`;
const DAMAGE = [
  ({ topics, data }) => ({ topics: topics.slice(0, -1), data }),
  ({ topics, data }) => ({ topics: topics.with(1, dirty(topics[1] ?? topics[0])), data }),
  ({ topics, data }) => ({ topics, data: data.slice(0, Math.max(2, data.length - 64)) }),
  ({ topics, data }) => ({ topics, data: data.length > 2 ? dirty(data) : data }),
].map(
  (damage) => (log: ReturnType<typeof encoded>) =>
    damage({ ...log, topics: log.topics.length > 1 ? log.topics : [log.topics[0], log.topics[0]] }),
);

const logs = fc.sample(
  fc.constantFrom(...GENERAL, ...BUILT_IN).chain((signature) =>
    fc
      .tuple(fc.tuple(...eventOf(signature).inputs.map(valuesOf)), fc.nat(15), fc.nat(3))
      .map(([values, damage, emitter]) => {
        const log = encoded(signature, values);
        return { ...(DAMAGE[damage]?.(log) ?? log), address: address(emitter) };
      }),
  ),
  { seed: MODEL_RUN.seed, numRuns: 600 },
);

const shown = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value, (_, each) =>
      typeof each === 'bigint' || typeof each === 'number'
        ? String(each)
        : typeof each === 'string' && each.startsWith('0x')
          ? each.toLowerCase()
          : each,
    ),
  );

/** The first ABI under which the log is exactly the encoding of what viem reads from it. */
function expectedArgs({ address: emitter, topics, data }: (typeof logs)[number]) {
  for (const signature of [...(emitter === SPECIAL ? [FOR_SPECIAL] : []), ...GENERAL, ...BUILT_IN]) {
    try {
      const event = eventOf(signature);
      const { args } = decodeEventLog({ abi: [event], topics, data } as never) as any;
      const again = encoded(
        signature,
        event.inputs.map(({ name }) => args[name!]),
      );
      if (again.topics.join() === topics.join() && data.startsWith(again.data)) return shown(args);
    } catch {
      continue;
    }
  }
  return undefined;
}

let store: TestStore;
let events: EvmEvent[];

beforeAll(async () => {
  store = await TestStore.open({ segmentRows: 200 });
  await store.import(dataset, inBlocks(logs));
  await store.call('compact', { dataset });
  await store.call('addAbis', { dataset, text: FOR_SPECIAL, addresses: [SPECIAL] });
  await store.call('addAbis', { dataset, text: GENERAL.join('\n') });
  events = (await store.call('events', { dataset, oldestFirst: true, limit: 1000 })).events as EvmEvent[];
});
afterAll(() => store.remove());

test('events show what viem decodes, and raw where no ABI fits exactly', () => {
  expect(events.map(({ args }) => args)).toEqual(logs.map(expectedArgs));
  const raw = events.filter(({ args }) => !args).length;
  expect(raw).toBeGreaterThan(40);
  expect(raw).toBeLessThan(200);
});

function leaves(value: any, path: string): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((each) => leaves(each, path));
  if (typeof value !== 'object') return [[path, String(value)]];
  return Object.entries(value).flatMap(([name, member]) => leaves(member, `${path}.${name}`));
}

const valuesAt = (event: EvmEvent, field: string) =>
  leaves(event.args ?? {}, 'arg').flatMap(([path, value]) => (path === field ? [value] : []));

async function expectSelected(query: string, holds: (event: EvmEvent) => boolean, more = {}) {
  const selected = await store.call('events', { dataset, query, oldestFirst: true, limit: 1000, ...more });
  expect([query, ...selected.events.map(({ id }) => id)]).toEqual([
    query,
    ...events.filter(holds).map(({ id }) => id),
  ]);
}

test('filters select exactly the events that show such a value', async () => {
  const byField = new Map<string, Set<string>>();
  for (const [field, value] of events.flatMap(({ args = {} }) => leaves(args, 'arg')))
    byField.set(field, (byField.get(field) ?? new Set<string>()).add(value));
  expect(byField.size).toBe(22);

  for (const [field, all] of byField) {
    const where = (holds: (value: string) => boolean) => (event: EvmEvent) =>
      valuesAt(event, field).some(holds);
    for (const value of [...all].slice(0, 6)) {
      const isEqual = where((each) => each === value);
      await expectSelected(termText(field, value), isEqual);
      await expectSelected(`-${termText(field, value)}`, (event) => !isEqual(event));
      if (/text|memo/.test(field) || value.startsWith('0x')) {
        const start = value.slice(0, value.startsWith('0x') ? 5 : 1);
        await expectSelected(
          `${field}:${quoted(start)}*`,
          where((each) => each.startsWith(start)),
        );
      } else if (/\d/.test(value)) {
        await expectSelected(
          `${field}:>${value}`,
          where((each) => BigInt(each) > BigInt(value)),
        );
        await expectSelected(
          `${field}:<=${value}`,
          where((each) => BigInt(each) <= BigInt(value)),
        );
      }
    }
  }
  await expectSelected('has:arg.delta', ({ args }) => args?.delta !== undefined);
});

test.each(['who', 'delta', 'done', 'selector', 'key', 'text', 'blob', 'value', 'order.state.memo'])(
  'arg.%s as the case names and groups events by the value that they show',
  async (name) => {
    const field = `arg.${name}`;
    const caseOf = (event: EvmEvent) => valuesAt(event, field)[0] ?? '';
    const { cases, total } = await store.call('cases', { dataset, case: field, limit: 1000 });
    expect(new Set(cases.map((each) => each.case))).toEqual(new Set(events.map(caseOf).filter(Boolean)));
    expect(total).toBeGreaterThan(1);
    for (const each of cases.slice(0, 8))
      await expectSelected(termText('case', each.case), (event) => caseOf(event) === each.case, {
        case: field,
      });
  },
);

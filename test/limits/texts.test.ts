import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseAbis } from '../../src/main/sources/abi/parse-abi';
import { parseQuery } from '../../src/shared/query/parse';
import { TestStore } from '../support/store';
import { jsonEvent, many } from './inputs';

let store: TestStore;
beforeAll(async () => {
  store = await TestStore.open();
  await store.call('append', { dataset: 'log', lines: jsonEvent() });
});
afterAll(() => store.remove());

test.each<[string, number, (size: number) => string]>([
  ['1000000 characters', 1e6, (size) => `type:${'a'.repeat(size - 5)}`],
  ['64 deep', 64, (size) => `${'('.repeat(size)}a${')'.repeat(size)}`],
  ['10000 terms', 10_000, (size) => many(size, (at) => `type:a${at}`).join(' OR ')],
  ['1000 ranges and prefixes', 1000, (size) => many(size, (at) => `type:a${at}*`).join(' OR ')],
  ['100 words and phrases', 100, (size) => many(size, (at) => `a${at}`).join(' OR ')],
  [
    '100 tests of whole cases',
    100,
    (size) => many(size, () => `variant(${many(9, () => '"a"').join(' -> ')})`).join(' '),
  ],
  ['1000 characters', 1000, (size) => `"${'a '.repeat(size).slice(0, size)}"`],
])('a query may come to %s', async (limit, size, make) => {
  expect(await store.call('count', { dataset: 'log', query: make(size) })).toMatchObject({
    count: expect.any(Number),
  });
  expect(() => parseQuery(make(size + 1), ['type'])).toThrow(`at most ${limit}`);
});

test.each<[string, number, (size: number) => string]>([
  [
    'over 1000 arguments',
    1000,
    (size) => JSON.stringify({ type: 'event', name: 'E', inputs: many(size, () => ({ type: 'bool' })) }),
  ],
  ['nest over 32 deep', 32, (size) => `E(bool${'[]'.repeat(size)})`],
  ['nest over 32 deep', 32, (size) => `E(${'('.repeat(size)}bool${')'.repeat(size)})`],
])('an ABI is refused for "%s"', (cause, size, make) => {
  expect(parseAbis(make(size))[0].events).toHaveLength(1);
  expect(() => parseAbis(make(size + 1))).toThrow(cause);
});

test('structs that double with each step are refused before they are written out', () => {
  const structs = many(99, (at) => `struct S${at + 1} { S${at} a; S${at} b; }`).join('\n');
  const text = (used: number) => `struct S0 { bool a; }\n${structs}\nevent E(S${used} s);`;
  expect(parseAbis(text(5))[0].events).toHaveLength(1);
  expect(() => parseAbis(text(99))).toThrow('over 1000000 words');
});

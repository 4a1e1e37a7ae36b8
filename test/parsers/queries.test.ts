// That any filter survives printing is tested in test/explorer/filter-text.test.ts. Here the text is arbitrary.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { filterText } from '../../src/shared/query/filter';
import { parseQuery } from '../../src/shared/query/parse';
import { HEADER, many } from '../limits/inputs';
import { header, log } from '../support/records';
import { TestStore } from '../support/store';
import { manglings, resultOf, runs } from './mangle';

const FIELDS = [
  'type',
  'time',
  'case',
  'n',
  'case.duration',
  'case.events',
  'block',
  'address',
  'topic0',
  'tx',
];
const VALUES = [
  'a',
  '1',
  '-1',
  '1.5',
  '1e999',
  '9'.repeat(400),
  '0x',
  '0x7',
  '2024',
  '2024-02-30',
  '9999-12-31',
  '1d',
  '""',
  '"\\',
  '\ud800',
  '__proto__',
];
const MARKS = [
  ' ',
  ' ',
  ' OR ',
  ' AND ',
  'NOT ',
  '-',
  '(',
  ')',
  '"',
  ':',
  '..',
  '*',
  '>',
  '<=',
  ' -> ',
  'has:',
  'with(',
  'follows(',
  'variant(',
];
const term = fc
  .tuple(
    fc.constantFrom(...FIELDS),
    fc.constantFrom('', '', '>', '<=', '1..'),
    fc.constantFrom(...VALUES),
    fc.constantFrom('', '', '*'),
  )
  .map(([field, ...rest]) => `${field}:${rest.join('')} `);
const texts = fc
  .array(fc.oneof(term, term, fc.constantFrom(...VALUES), fc.constantFrom(...MARKS)), { maxLength: 4 })
  .map((parts) => parts.join(''));

let store: TestStore;
beforeAll(async () => {
  store = await TestStore.open();
  const rows = many(20, (at) => `c${at % 3},a,${new Date((at - 10) * 1e9).toISOString()},${at}\n`);
  await store.call('import', { dataset: 'log', paths: [store.textFile(`${HEADER},n\n${rows.join('')}`)] });
  await store.import('chain', many(10, (at) => [header(at + 1), log(at + 1, 0), log(at + 1, 1)]).flat());
});
afterAll(() => store.remove());

/** The result, or undefined after an error of that code. Any other error fails the test. */
async function unlessRefused<T>(expected: string, work: () => T | Promise<T>) {
  const { value, code = expected } = await resultOf(work);
  expect(code).toBe(expected);
  return value;
}

test('any text is a bad query, or a filter that is printed with the same meaning', () =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const filter = await unlessRefused('BAD_QUERY', () => parseQuery(text, FIELDS));
      if (!filter) return;
      expect(parseQuery(filterText(filter), FIELDS)).toEqual(filter);
    }),
    runs(2000),
  ));

test('any text is a bad query, or parts the events with its negation', () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom('log', 'chain'), texts, async (dataset, query) => {
      const countOf = async (text: string) => (await store.call('count', { dataset, query: text })).count;
      fc.pre(query.trim() !== '');
      const count = await unlessRefused('BAD_QUERY', () => countOf(query));
      if (count === undefined) return;
      expect(count + (await countOf(`-(${query})`))).toBe(20);
    }),
    runs(1000),
  ));

test('a mangled cursor is refused, or goes on from some place in the listing', async () => {
  const digits = fc.constantFrom('', ...'019_-.ae'.split(''), '99999999999', '9'.repeat(30));
  for (const dataset of ['log', 'chain']) {
    const idsAfter = async (cursor?: string) =>
      (await store.call('events', { dataset, cursor })).events.map(({ id }) => id);
    const all = await idsAfter();
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 19 }), manglings(digits), async (limit, mangle) => {
        const { next } = await store.call('events', { dataset, limit });
        expect(await idsAfter(next!)).toEqual(all.slice(limit));
        const ids = await unlessRefused('BAD_CURSOR', () => idsAfter(mangle(next!).toString()));
        if (!ids) return;
        expect(ids).toEqual(all.slice(all.length - ids.length));
      }),
      runs(150),
    );
  }
});

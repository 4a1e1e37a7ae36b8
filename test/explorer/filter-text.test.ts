import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conditionsOf, queryOf, withTerm, withTermFor } from '../../src/renderer/dataset/query-text';
import { typingAt } from '../../src/renderer/filter/completion';
import { conditionOf, draftOf, withAlternative } from '../../src/renderer/filter/draft';
import { filterText } from '../../src/shared/query/filter';
import { parseQuery } from '../../src/shared/query/parse';

const FIELDS = ['type', 'time', 'case', 'case:channel', 'case.duration', 'has', 'a b', 'x"y', 'OR'];
const RUNS = { seed: 1, numRuns: 1000 };

const pieces = [
  'a',
  '1',
  '.',
  '..',
  '-',
  '->',
  '*',
  '"',
  '\\',
  ' ',
  '(',
  ')',
  ':',
  '>',
  '=',
  'OR',
  'with(',
  'channel:',
];
const text = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
  .map((parts) => parts.join(''));
const field = fc.constantFrom(...FIELDS);
const plain = { noNullPrototype: true };
const node = (op: string, members: object) => fc.record({ op: fc.constant(op), ...members }, plain);
const bound = (inclusive = fc.boolean()) => fc.record({ value: text, inclusive }, plain);
const { filter } = fc.letrec((tie) => {
  const several = fc.array(tie('filter'), { minLength: 2, maxLength: 2 });
  return {
    filter: fc.oneof(
      { maxDepth: 3 },
      node('equals', { field, value: text }),
      node('prefix', { field, value: text }),
      node('has', { field }),
      node('range', { field, from: bound() }),
      node('range', { field, to: bound() }),
      node('range', { field, from: bound(fc.constant(true)), to: bound(fc.constant(true)) }),
      node('words', { text }),
      node('not', { operand: tie('filter') }),
      node('and', { operands: several }),
      node('or', { operands: several }),
      node('case', { test: fc.constant('with'), steps: fc.tuple(tie('filter')) }),
      node('case', { test: fc.constant('follows'), steps: several }),
    ),
  };
});

test('any filter is written as text that parses back to it', () => {
  fc.assert(
    fc.property(filter, (one) => {
      expect(parseQuery(filterText(one), FIELDS)).toEqual(one);
    }),
    RUNS,
  );
});

test('a condition that the form can hold comes out of it unchanged', () => {
  fc.assert(
    fc.property(filter.filter(draftOf), (one) => {
      expect(conditionOf(draftOf(one))).toEqual(one);
    }),
    RUNS,
  );
});

test('a brushed time replaces the earlier one in its place, and leaves exclusions', () => {
  const query = 'time:>2024 type:A time:<2026 -time:2025-01-01';
  expect(withTermFor(query, 'time', 'time:2025', FIELDS)).toBe('time:2025 type:A -time:2025-01-01');
  expect(withTermFor('type:A OR type:B', 'time', 'time:2025', FIELDS)).toBe('(type:A OR type:B) time:2025');
  expect(withTermFor('time:2025', 'time', '', FIELDS)).toBe('');
});

test('a field that is set once per case is tested first, on whole cases', () => {
  const add = (query: string, term: string) => withTerm(query, term, FIELDS, ['case:channel']);
  expect(add('type:A', '-case:channel:web')).toBe('-with("case:channel":web) type:A');
  expect(add('with(case:channel:web) type:A', 'case:channel:web')).toBe('with(case:channel:web) type:A');
});

test('a second value for a field is an alternative', () => {
  const add = (query: string, term: string) =>
    queryOf(withAlternative(conditionsOf(query, FIELDS), parseQuery(term, FIELDS)));
  expect(add('type:A time:2025', 'type:B')).toBe('(type:A OR type:B) time:2025');
  expect(add('type:A OR type:B', 'type:B')).toBe('type:A OR type:B');
  expect(add('-type:A', 'type:B')).toBe('-type:A type:B');
});

test.each([
  ['type:A -ti', { start: 8, prefix: 'ti' }],
  ['with(type:"Send F', { start: 5, field: 'type', prefix: 'Send F' }],
  ['case:channel:w', { start: 0, field: 'case:channel', prefix: 'w' }],
  ['"a b":', { start: 0, field: 'a b', prefix: '' }],
  ['type:"a b" ', { start: 11, prefix: '' }],
])('completion knows what is being typed at the end of %s', (typed, typing) => {
  expect(typingAt(typed, typed.length, FIELDS)).toEqual(typing);
});

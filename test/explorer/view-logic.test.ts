import { describe, expect, test } from 'vitest';
import {
  conditionsOf,
  forSingleEvents,
  forWholeCases,
  queryOf,
  withScopeSwitched,
  withTerm,
} from '../../src/renderer/dataset/query-text';
import { biggestJump } from '../../src/renderer/days/periods';
import { colourRanks } from '../../src/renderer/days/series';
import { formatUnits } from '../../src/renderer/format';
import { latestComparison, periodsIn, sidesOf } from '../../src/renderer/graph/comparison';
import { wrap } from '../../src/renderer/graph/wrap';
import { formatTime } from '../../src/renderer/time';
import { distinctLabels } from '../../src/renderer/values/distinct-labels';

test.each([
  ['', 'block:1'],
  ['type:A', 'type:A block:1'],
  ['type:A OR type:B', '(type:A OR type:B) block:1'],
  ['(type:A OR type:B) type:C', '(type:A OR type:B) type:C block:1'],
  ['type:"A OR B"', 'type:"A OR B" block:1'],
  ['block:1 type:A', 'block:1 type:A'],
  ['type:(', 'block:1'],
])('a click narrows the query %j to %j', (query, narrowed) => {
  expect(withTerm(query, 'block:1', ['type', 'block'])).toBe(narrowed);
});

test.each([
  ['a spike', [10, 11, 9, 40, 10, 12], 3],
  ['the taller of two', [10, 20, 10, 10, 10, 50, 10], 5],
  ['no day of an even week with a weekend off', [10, 11, 0, 0, 10, 12, 9], undefined],
  ['no day before a log peters out', [10, 10, 10, 10, 3, 1, 1], undefined],
  ['no lone day', [0, 5, 0], undefined],
])('the biggest jump is %s', (_, counts, at) => {
  const slots = counts.map((count, place) => ({ name: `${place}`, first: '', last: '', count, counts: [] }));
  expect(biggestJump(slots)?.name).toBe(at?.toString());
});

test('a type keeps its colour when others come and go', () => {
  const first = colourRanks(['a', 'b', 'c'], new Map());
  expect(Object.fromEntries(colourRanks(['d', 'c', 'e'], first))).toEqual({ c: 2, d: 0, e: 1 });
});

describe('a comparison', () => {
  const dataset = {
    fields: ['time', 'type', 'case.start'],
    zone: 'Asia/Tokyo',
    lastTime: '2023-12-31T16:00:00Z',
  };

  test.each([
    ['month', 'time:2023-12', 'time:2024-01'],
    ['week', 'time:2023-12-25..2023-12-31', 'time:2024-01-01..2024-01-07'],
    ['day', 'time:2023-12-31', 'time:2024-01-01'],
    ['year', 'time:2023', 'time:2024'],
  ])('of the last %s goes by the zone, and steps back', (period, before, now) => {
    expect(latestComparison(period, dataset)).toEqual({ before, now });
    expect(periodsIn({ before, now }).shifted(-1, true).now).toBe(before.replace('time', 'case.start'));
  });

  test.each([
    ['2023-01-01', '2024-01-03', 'time:2023-12'],
    ['2023-01-01', '2024-01-12', 'time:2024-01'],
    ['2023-12-05', '2024-01-03', 'time:2024-01'],
  ])('of a log from %s to %s ends with %s', (firstTime, lastTime, now) => {
    expect(latestComparison('month', { zone: 'UTC', firstTime, lastTime }).now).toBe(now);
  });

  test("replaces the filter's time only where it has one of its own", () => {
    const selection = { dataset, query: 'time:2020 type:A', perspective: {} };
    const [now, against] = sidesOf(selection, { before: 'time:2019', now: '-type:B' });
    expect([now.query, against]).toEqual(['time:2020 type:A -type:B', 'time:2019 type:A']);
  });
});

test('a whole-case test is added again once other terms have changed what it sees', () => {
  const narrow = (query: string) => withTerm(query, 'starts(type:A)', ['type']);
  expect(narrow('type:B starts(type:A)')).toBe('type:B starts(type:A)');
  expect(narrow('starts(type:A) -type:B')).toBe('starts(type:A) -type:B starts(type:A)');
});

test.each([
  ['who:Bob type:A', 1, 'with(type:A) who:Bob'],
  ['with(type:B) who:Bob -type:A', 2, 'with(type:B) -with(type:A) who:Bob'],
  ['type:A who:Bob', 0, 'with(type:A) who:Bob'],
  ['with(type:A) with(type:B)', 0, 'with(type:B) type:A'],
  ['with(type:A) who:Bob', 0, 'type:A who:Bob'],
  ['who:Bob with(type:A)', 1, 'who:Bob type:A'],
])('a switch of scope in %j at %i narrows no test of cases: %j', (query, index, expected) => {
  const conditions = conditionsOf(query, ['type', 'who']);
  const switched = forSingleEvents(conditions[index]) ?? forWholeCases(conditions[index]);
  expect(queryOf(withScopeSwitched(conditions, index, switched))).toBe(expected);
});

test('a time is shown in the zone, with every digit of its second', () => {
  expect(formatTime('2024-03-31T23:30:00.000000250Z', 'Europe/Berlin')).toBe('2024-04-01 01:30:00.000000250');
  expect(formatTime('1969-12-31T23:30:00.000Z', 'UTC')).toBe('1969-12-31 23:30:00');
});

test('a long name is broken into lines without losing a word', () => {
  const name = 'Create Request for Quotation Requester Manager after the second reminder was ignored';
  expect(wrap(name).join(' ')).toBe(name);
  expect(wrap(name).length).toBeGreaterThan(2);
});

test('types that share a label are told apart by their ids', () => {
  const labelOf = distinctLabels([
    ['0xd78ad95f', 'Swap'],
    ['0xc42079f9', 'Swap'],
    ['0x1c411e9a', 'Sync'],
  ]);
  expect(['0xd78ad95f', '0xc42079f9', '0x1c411e9a'].map(labelOf)).toEqual([
    'Swap 0xd78a',
    'Swap 0xc420',
    'Sync',
  ]);
});

test('amounts keep every digit', () => {
  expect(formatUnits('123456789012345678901234567', 18)).toBe('123,456,789.012345678901234567');
});

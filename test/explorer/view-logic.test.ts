import { describe, expect, test } from 'vitest';
import { withTerm } from '../../src/renderer/dataset/query-text';
import { timelineOf } from '../../src/renderer/days/timeline';
import { formatUnits } from '../../src/renderer/format';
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

describe('the time axis', () => {
  const day = (name: string) => ({ day: name, events: 2, types: { a: 2 } });

  test('keeps quiet days, and cuts the decades after a stray 1970', () => {
    const { slots } = timelineOf(['1970-01-01', '2024-02-28', '2024-03-01'].map(day));
    expect(slots.map(({ name, events }) => [name, events])).toEqual([
      ['1970-01-01', 2],
      ['1970-01-02 to 2024-02-27', 0],
      ['2024-02-28', 2],
      ['2024-02-29', 0],
      ['2024-03-01', 2],
    ]);
  });

  test('adds days up to months over years', () => {
    const quarters = ['2022', '2023'].flatMap((year) =>
      ['01', '04', '07', '10'].map((month) => `${year}-${month}`),
    );
    const { unit, slots } = timelineOf(quarters.flatMap((month) => [day(`${month}-05`), day(`${month}-09`)]));
    expect([unit, slots.length]).toEqual(['month', 22]);
    expect(slots[3]).toEqual({
      name: '2022-04',
      span: ['2022-04-05', '2022-04-09'],
      events: 4,
      types: new Map([['a', 4]]),
    });
  });
});

test('a whole-case test is added again once other terms have changed what it sees', () => {
  const narrow = (query: string) => withTerm(query, 'starts(type:A)', ['type']);
  expect(narrow('type:B starts(type:A)')).toBe('type:B starts(type:A)');
  expect(narrow('starts(type:A) -type:B')).toBe('starts(type:A) -type:B starts(type:A)');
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

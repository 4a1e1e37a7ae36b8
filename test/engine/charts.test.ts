import fc from 'fast-check';
import { DateTime } from 'luxon';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TIME_UNITS } from '../../src/shared/charts';
import { termText } from '../../src/shared/query/filter';
import { address, header, log, times, word } from '../support/records';
import { MODEL_RUN, TestStore } from '../support/store';

const TYPES = ['A', 'B', 'C', '__proto__', 'a"->b'];
const HOUR = 3600;
const secondsOf = (iso: string) => Date.parse(iso) / 1000;
const isoOf = (seconds: number) => new Date(seconds * 1000).toISOString();
const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);

function countBy<T>(items: T[], keyOf: (item: T) => string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return counts;
}
const ranked = (counts: Map<string, number>) =>
  [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));

interface Row {
  case: string;
  activity: string;
  seconds: number;
  team?: string;
}

/** Each event that has one before it in its case, with that one. */
function stepsOf(rows: Row[]): (Row & { previous: Row })[] {
  const last = new Map<string, Row>();
  return rows
    .toSorted((a, b) => a.seconds - b.seconds)
    .flatMap((row) => {
      const previous = last.get(row.case);
      last.set(row.case, row);
      return previous ? [{ ...row, previous }] : [];
    });
}

let store: TestStore;
let datasets = 0;
// So little room that top values spill.
beforeAll(
  async () => void (store = await TestStore.open({ segmentRows: 16, pageRows: 4, segmentBytes: 1024 })),
);
afterAll(() => store.remove());

async function importLog(rows: Row[], options = {}): Promise<string> {
  const dataset = `log${++datasets}`;
  const records = rows.map(({ seconds, ...row }) => ({ ...row, time: isoOf(seconds) }));
  await store.import(dataset, records, options);
  return dataset;
}

/** Just before clocks go back, go forward at midnight, go back by half an hour, and before 1970. */
const PLACES = [
  ['Europe/Berlin', '2024-10-26T23:10:00Z'],
  ['America/Sao_Paulo', '2018-11-04T01:20:00Z'],
  ['Australia/Lord_Howe', '2024-04-06T13:40:00Z'],
  ['Asia/Kathmandu', '2023-12-31T17:00:00Z'],
  ['UTC', '1969-12-31T22:30:00Z'],
];

const someLog = fc
  .record({
    place: fc.constantFrom(...PLACES),
    span: fc.constantFrom(...[2.5, 60, 24 * 40, 24 * 600, 24 * 4000].map((hours) => hours * HOUR)),
    rows: fc.array(
      fc.record({
        case: fc.nat(8).map((id) => `c${id}`),
        activity: fc.constantFrom(...TYPES),
        at: fc.nat(997),
        team: fc.option(
          fc.nat(40).map((id) => `team ${id}`),
          { nil: undefined, freq: 8 },
        ),
      }),
      { minLength: 30, maxLength: 70 },
    ),
  })
  .map(({ place: [zone, start], span, rows }) => ({
    zone,
    rows: rows.map(({ at, ...row }) => ({
      ...row,
      seconds: secondsOf(start) + Math.floor((at / 997) * span),
    })),
  }));
const someFilter = fc.constantFrom<[string, (row: Row) => boolean]>(
  ['', () => true],
  ['-type:B', ({ activity }) => activity !== 'B'],
  ['-case:c1', (row) => row.case !== 'c1'],
);
const RUNS = { ...MODEL_RUN, numRuns: Math.ceil(MODEL_RUN.numRuns / 2) };

describe('against a naive model', () => {
  test('a timeline puts each event or step in its period, which its term selects', async () => {
    const someUnit = fc.option(fc.constantFrom(...TIME_UNITS), { nil: undefined, freq: 2 });
    const property = fc.asyncProperty(
      someLog,
      someFilter,
      someUnit,
      async ({ zone, rows }, [query, keeps], unit) => {
        const dataset = await importLog(rows, { zone });
        const selected = rows.filter(keeps);
        const steps = stepsOf(selected).filter(
          (step) => step.previous.activity === 'A' && step.activity === 'C',
        );
        for (const [relation, expected] of [
          [undefined, selected],
          [{ from: 'A', to: 'C' }, steps],
        ] as const) {
          const reply = await store.call('timeline', { dataset, query, unit, relation, series: 2 });
          const top = ranked(countBy(expected, ({ activity }) => activity));
          expect(reply.series.map(({ value, count }) => [value, count])).toEqual(top.slice(0, 2));
          expect(reply.types).toBe(top.length);

          const periodOf = ({ seconds }: Row) => {
            const time = DateTime.fromSeconds(seconds, { zone });
            if (reply.unit === 'week') return time.startOf('week').toISODate();
            const format = {
              minute: 'yyyy-MM-dd HH:mmZZ',
              hour: 'yyyy-MM-dd HHZZ',
              day: 'yyyy-MM-dd',
              month: 'yyyy-MM',
              year: 'yyyy',
            };
            return time.toFormat(format[reply.unit]);
          };
          const inOrder = expected.toSorted((a, b) => a.seconds - b.seconds);
          const periods = [...countBy(inOrder, periodOf)].map(([period, count]) => ({
            day: period.slice(0, 10),
            count,
            counts: top
              .slice(0, 2)
              .map(
                ([type]) => inOrder.filter((row) => row.activity === type && periodOf(row) === period).length,
              ),
          }));
          const busy = reply.slots.filter(({ count }) => count > 0);
          expect(busy.map(({ name, count, counts }) => ({ day: name.slice(0, 10), count, counts }))).toEqual(
            periods,
          );
          expect(new Set(reply.slots.map(({ name }) => name)).size).toBe(reply.slots.length);
          for (const { first, last, count } of relation ? [] : busy)
            expect(
              (await store.call('count', { dataset, query: `${query} time:${first}..${last}` })).count,
            ).toBe(count);
        }
      },
    );
    await fc.assert(property, RUNS);
  });

  test('top values and what changed are exact, spilled or not', async () => {
    const property = fc.asyncProperty(someLog, someFilter, async ({ zone, rows }, [query, keeps]) => {
      const dataset = await importLog(rows, { zone });
      const dayOf = ({ seconds }: Row) => DateTime.fromSeconds(seconds, { zone }).toISODate()!;
      const day = dayOf(rows[0]);
      const isNear = (row: Row) =>
        dayOf(row) !== day && Math.abs(secondsOf(dayOf(row)) - secondsOf(day)) <= 72 * HOUR;
      const neighbours = new Set(rows.filter(isNear).map(dayOf)).size;
      const selected = rows.filter(keeps);

      for (const field of ['team', 'case', 'activity'] as const) {
        const countsIn = (some: Row[]) =>
          countBy(
            some.filter((row) => row[field]),
            (row) => row[field]!,
          );
        const counts = countsIn(selected);
        const top = await store.call('topValues', { dataset, query, field, limit: 3 });
        expect(top.values.map(({ value, count }) => [value, count])).toEqual(ranked(counts).slice(0, 3));
        expect(top).toMatchObject({
          distinct: counts.size,
          missing: selected.length - total([...counts.values()]),
        });

        const sides = [selected.filter((row) => dayOf(row) === day), selected.filter(isNear)];
        const [within, around] = sides.map(countsIn);
        const usual = (count = 0) => count / (neighbours || 1);
        const sign = sides[0].length < usual(sides[1].length) ? -1 : 1;
        const values = [...new Set([...within.keys(), ...around.keys()])];
        const moved = ranked(
          new Map(
            values.map((value) => [value, sign * ((within.get(value) ?? 0) - usual(around.get(value)))]),
          ),
        );
        expect(
          await store.call('changes', { dataset, query, field, period: `time:${day}`, limit: 3 }),
        ).toMatchObject({
          neighbours,
          events: sides[0].length,
          usual: usual(sides[1].length),
          values: moved
            .slice(0, 3)
            .map(([value]) => ({ value, count: within.get(value) ?? 0, usual: usual(around.get(value)) })),
        });
      }
    });
    await fc.assert(property, RUNS);
  });

  test('the map, the matrix and the relations of a comparison hold both sides', async () => {
    const property = fc.asyncProperty(
      someLog,
      someFilter,
      someFilter,
      async ({ rows }, [query, keeps], [against, kept]) => {
        const request = { dataset: await importLog(rows), query, against };
        const sides = [keeps, kept].map((side) => stepsOf(rows.filter(side)));
        const [now, before] = sides.map((steps) =>
          countBy(steps, (step) => `${step.previous.activity} ${step.activity}`),
        );
        const expected = [...new Set([...now.keys(), ...before.keys()])].sort().map((key) => {
          const counts = [now, before].map((side) => side.get(key) ?? 0);
          return [key, ...counts, ...counts.map((count, side) => count / sides[side].length)];
        });
        const map = await store.call('map', { ...request, activities: 100, paths: 100, measure: 'share' });
        for (const { links } of [
          map,
          await store.call('matrix', request),
          await store.call('relations', request),
        ]) {
          const found = links
            .filter(({ from, to }) => from !== null && to !== null)
            .map((link) => [
              `${link.from} ${link.to}`,
              link.count,
              link.before!.count,
              link.share,
              link.before!.share,
            ]);
          expect(found.sort((a, b) => (a[0] < b[0] ? -1 : 1))).toEqual(expected);
        }
        const moves = expected.map((row) => Math.abs(row[3] - row[4])).filter(Boolean);
        expect(map.highlights.links.map((link) => Math.abs(link.share - link.before!.share))).toEqual(
          moves.sort((a, b) => b - a).slice(0, 8),
        );
      },
    );
    await fc.assert(property, RUNS);
  });
});

const at = (iso: string, activity = 'A', id = 'c'): Row => ({ case: id, activity, seconds: secondsOf(iso) });
const slotsOf = async (dataset: string, query = '') =>
  (await store.call('timeline', { dataset, query })).slots.map(({ name, count }) => `${name}: ${count}`);

test('the axis keeps quiet days, cuts the decades after a stray 1970, and follows the filter', async () => {
  const days = ['1970-01-01', '2024-02-26', '2024-02-28', '2024-03-02'];
  const dataset = await importLog(days.map((day) => at(`${day}T12:00:00Z`)));
  expect(await slotsOf(dataset)).toEqual([
    '1970-01-01: 1',
    'between 1970-01-01 and 2024-02-26: 0',
    ...['02-26: 1', '02-27: 0', '02-28: 1', '02-29: 0', '03-01: 0', '03-02: 1'].map((rest) => `2024-${rest}`),
  ]);
  expect(await slotsOf(dataset, 'time:2024-02-28')).toHaveLength(24);
  expect(await slotsOf(dataset, 'time:2024-02-28T12')).toHaveLength(60);
});

test('a day has 25 hours when the clocks go back', async () => {
  const rows = ['26T00:00', '27T00:30', '27T01:30', '27T01:40', '29T00:00'].map((time) =>
    at(`2024-10-${time}Z`),
  );
  const slots = await slotsOf(await importLog(rows, { zone: 'Europe/Berlin' }), 'time:2024-10-27');
  expect(slots).toHaveLength(25);
  expect(slots.slice(2, 4)).toEqual(['2024-10-27 02:00 +02:00: 1', '2024-10-27 02:00 +01:00: 2']);
});

test('the last instant of a day stays in that day', async () => {
  const lines = ['c,A,2024-01-01T00:00:00Z', 'c,B,2024-01-09T23:59:59.9999999Z'];
  const dataset = 'late';
  await store.call('import', {
    dataset,
    paths: [store.textFile(['case,activity,time', ...lines].join('\n'))],
  });
  const { slots } = await store.call('timeline', { dataset, relation: { from: 'A', to: 'B' } });
  expect(slots.at(-1)).toMatchObject({ name: '2024-01-09', count: 1 });
  expect((await store.call('relationDays', { dataset })).days).toMatchObject([{ day: '2024-01-09' }]);
});

describe('where a period has thousands of events', () => {
  let large: TestStore;
  beforeAll(async () => void (large = await TestStore.open()));
  afterAll(() => large.remove());
  const START = secondsOf('2024-10-25T22:00Z');

  async function expectCounted(dataset: string, query: string, seconds: number[], zone = 'UTC') {
    for (const [unit, format] of [
      ['day', 'yyyy-MM-dd'],
      ['hour', 'yyyy-MM-dd HHZZ'],
    ] as const) {
      const { slots } = await large.call('timeline', { dataset, query, unit });
      const expected = countBy(
        seconds.toSorted((a, b) => a - b),
        (each) => DateTime.fromSeconds(each, { zone }).toFormat(format),
      );
      expect(slots.map(({ count }) => count).filter(Boolean)).toEqual([...expected.values()]);
    }
  }

  test.each([
    ['rising', (block: number) => START + block * HOUR],
    ['unordered', (block: number) => START + (block === 5 ? 60 : block) * HOUR],
  ])('a chain with %s times has each counted in its own', async (dataset, timeOf) => {
    const blocks = times(73, (block) => ({
      block: header(block, { timestamp: timeOf(block) }),
      logs: times(60, (index) => log(block, index, { address: address(index % 6) })),
    }));
    await large.import(dataset, blocks);
    const selected = times(73, (block) => times(50, () => timeOf(block))).flat();
    await expectCounted(dataset, `-address:${address(0)}`, selected);
  });

  test('so has a log', async () => {
    const rows = times(4000, (id) => ({
      case: `c${id % 7}`,
      activity: 'A',
      time: isoOf(START + id * 3 - HOUR),
    }));
    const zone = 'Europe/Berlin';
    await large.import('log', rows, { zone });
    const selected = rows.filter((row) => row.case !== 'c1').map(({ time }) => secondsOf(time));
    await expectCounted('log', '-case:c1', selected, zone);
  });
});

test('counters alone give days, a relation, types and what changed, and say why not more', async () => {
  const rows = [at('2024-01-01T10:00Z'), at('2024-01-02T10:00Z', 'B'), at('2024-01-02T11:00Z', 'B')];
  const dataset = await importLog(rows, { keepEvents: false });
  expect(await slotsOf(dataset)).toEqual(['2024-01-01: 1', '2024-01-02: 2']);
  const { slots } = await store.call('timeline', { dataset, relation: { from: 'A', to: 'B' } });
  expect(slots.map(({ count }) => count)).toEqual([0, 1]);
  expect(await store.call('changes', { dataset, field: 'type', period: 'time:2024-01-02' })).toMatchObject({
    values: [
      { value: 'B', count: 2, usual: 0 },
      { value: 'A', count: 0, usual: 1 },
    ],
  });
  await expect(store.call('topValues', { dataset, field: 'case' })).rejects.toMatchObject({
    code: 'NO_EVENTS',
  });
});

test('the longest waits leave out rare paths unless asked', async () => {
  const rows = times(150, (id) => [
    at('2024-01-01T00:00Z', 'A', `c${id}`),
    at(`2024-01-0${id ? 2 : 9}T00:00Z`, id ? 'B' : 'C', `c${id}`),
  ]);
  const dataset = await importLog(rows.flat());
  const slowest = async (rare: boolean) =>
    (await store.call('map', { dataset, measure: 'medianSeconds', rare })).highlights.links.map(
      ({ to }) => to,
    );
  expect([await slowest(false), await slowest(true)]).toEqual([['B'], ['C', 'B']]);
});

test('spellings of one number are one value, and a bad field or period is named', async () => {
  const lines = ['1.0', '1', '2.5', 'NA'].map((amount, id) => `c${id},A,2024-01-01T00:00:00Z,${amount}`);
  const dataset = 'amounts';
  await store.call('import', {
    dataset,
    paths: [store.textFile(['case,activity,time,amount', ...lines].join('\n'))],
  });
  expect(await store.call('topValues', { dataset, field: 'amount' })).toMatchObject({
    values: [
      { value: '1', count: 2 },
      { value: '2.5', count: 1 },
    ],
    missing: 1,
  });
  await expect(store.call('topValues', { dataset, field: 'amont' })).rejects.toThrow(/amount/);
  await expect(store.call('changes', { dataset, field: 'type', period: 'time:>2024' })).rejects.toThrow(
    /two ends/,
  );
});

describe('on a chain with a block every six hours, some missing and some quiet', () => {
  const dataset = 'chain';
  const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
  const isMissing = (block: number) => block >= 9 && block <= 14;
  const isQuiet = (block: number) => block >= 20 && block < 24;

  beforeAll(async () => {
    const blocks = times(32, (block) => ({
      block: header(block, { timestamp: secondsOf('2024-01-01T01:00Z') + block * 6 * HOUR }),
      logs: times(isQuiet(block) ? 0 : 3, (index) =>
        log(block, index, {
          address: address(1 + (index % 2)),
          topics: index ? [TRANSFER, word(block % 3), word(5)] : [],
          data: word(block % 4),
        }),
      ),
    }));
    await store.import(
      dataset,
      blocks.filter((_, block) => !isMissing(block)),
    );
  });

  test('a gap differs from a quiet day, and is no neighbour', async () => {
    const { slots } = await store.call('timeline', { dataset });
    expect(slots.map(({ count, gap }) => `${count}${gap ? '?' : ''}`).join(' ')).toBe(
      '12 12 3? 3? 12 0 12 12',
    );
    const changes = await store.call('changes', { dataset, field: 'address', period: 'time:2024-01-05' });
    expect(changes).toMatchObject({ neighbours: 3, usual: 12 });
  });

  test('every top value of every field selects what it counted', async () => {
    const { fields } = await store.call('topValues', { dataset, field: 'type' });
    expect(fields).toEqual(expect.arrayContaining(['address', 'topic1', 'tx', 'block', 'data', 'arg.value']));
    for (const field of fields) {
      for (const { value, count } of (await store.call('topValues', { dataset, field, limit: 2 })).values) {
        const query = termText(field, value);
        expect([query, (await store.call('count', { dataset, query })).count]).toEqual([query, count]);
      }
    }
  });
});

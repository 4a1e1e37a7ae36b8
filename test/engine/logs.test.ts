import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { LogEvent } from '../../src/shared/log';
import { log, times } from '../support/records';
import { TestStore } from '../support/store';

const dataset = 'log';
const TICKETS = `case,activity,time,amount,code,urgent,type,case:channel,due
007,Open,2024-01-05T09:00:00Z,10,001,true,bug,web,2024-02-01T00:00:00+01:00
007,Check twice,2024-01-05T10:00:00.000000002Z,2.5,NA,FALSE,bug,web,NA
007,Close,2024-01-06T09:00:00Z,NA,12345678901234567890123,,bug,web,
NA,Open,1969-12-31T23:59:59.5Z,-3,12345678901234567890124,false,task,phone,2024-03-01T00:00:00Z
na,Open,2150-01-01T00:00:00Z,100,x,,task,phone,`;
/** For `NA` and `na`. */
const FOLD_OFFER = { message: expect.stringMatching(/^1 of \d+ case ids differ/) };
let store: TestStore;

const load = (text: string, options = {}) =>
  store.call('import', { dataset, paths: [store.textFile(text)], ...options });
const events = async (query = '', more = {}) =>
  (await store.call('events', { dataset, query, oldestFirst: true, ...more })).events as LogEvent[];
const edges = async (more = {}) =>
  (await store.call('dfg', { dataset, ...more })).edges.map(
    ({ from, to, count }) => `${from}>${to} ${count}`,
  );
const summary = async () => (await store.call('datasets', {})).datasets[0];
const dataFiles = () => readdirSync(join(store.directory, 'data'));

beforeEach(async () => {
  store = await TestStore.open({ tailBatchBytes: 0 });
  await load(TICKETS);
});
afterEach(() => store.remove());

describe('attributes', () => {
  test('are typed by all their values, and ids stay text', async () => {
    expect((await summary()).attributes.map(({ field, type }) => `${field} ${type}`)).toEqual([
      'amount number',
      'code text',
      'urgent boolean',
      'attr.type text',
      'case:channel text',
      'due time',
    ]);
    expect((await events('case:007')).map(({ attributes }) => attributes)).toEqual([
      {
        amount: 10,
        code: '001',
        urgent: true,
        type: 'bug',
        'case:channel': 'web',
        due: '2024-01-31T23:00:00.000Z',
      },
      { amount: 2.5, code: 'NA', urgent: false, type: 'bug', 'case:channel': 'web' },
      { code: '12345678901234567890123', type: 'bug', 'case:channel': 'web' },
    ]);
  });

  test('commas in numbers are read by the whole column', async () => {
    await load(
      'case;activity;time;euro;dollar;either\n9;A;2024-01-01;1.234,5;1,234.5;1,234\n9;B;2024-01-02;-1 007;n/a;7',
      { decimal: 'comma' },
    );
    expect((await events('euro:>1000 dollar:1234.5')).map(({ attributes }) => attributes)).toEqual([
      { euro: 1234.5, dollar: 1234.5, either: 1.234 },
    ]);
  });

  test('a later import widens a type to text, and undoing it narrows it again', async () => {
    await load('case,activity,time,amount\n9,Open,2024-01-01,lots');
    expect((await events('amount:10'))[0].attributes.amount).toBe('10');
    await store.call('undo', { dataset });
    expect((await events('amount:10.0'))[0].attributes.amount).toBe(10);
  });

  test.each([
    ['amount:>2', 3],
    ['amount:-3..2.5', 2],
    ['has:amount', 4],
    ['code:1', 0],
    ['code:>12345678901234567890123', 1],
    ['urgent:false', 2],
    ['attr.type:bug', 3],
    ['type:bug', 0],
    ['case:channel:web', 3],
    ['"case:channel":ph*', 2],
    ['due:2024-01-31', 1],
    ['twice', 1],
    ['twi', 0],
    ['"check  TWICE"', 1],
    ['case:NA', 1],
    ['case:7', 0],
    ['time:<1970', 1],
    ['time:2024-01-05T10:00:00.000000002', 1],
    ['time:2024-01-05T10:00:00.000000001', 0],
  ])('%s selects %i', async (query, count) => {
    expect((await store.call('count', { dataset, query })).count).toBe(count);
  });
});

test('every ULID resolves, whole or by its start, and names its time', async () => {
  const all = await events();
  expect(new Set(all.map(({ id }) => id)).size).toBe(5);
  // 1,704,445,200,000 ms in base 32, and 1969 clamped.
  expect(all.slice(0, 2).map(({ id }) => id.slice(0, 10))).toEqual(['0000000000', '01HKCDKHM0']);
  for (const { id, time } of all) {
    for (const text of [id, ` ${id.toLowerCase()} `, id.slice(0, 13), id.slice(0, 8)]) {
      expect((await store.call('resolve', { text })).matches).toMatchObject([{ kind: 'event', id, time }]);
    }
    expect(await events(`id:${id}`)).toMatchObject([{ id }]);
  }
  expect((await store.call('resolve', { text: `${all[1].id.slice(0, 25)}Z` })).matches).toEqual([]);
  expect((await store.call('resolve', { text: '007' })).matches).toEqual([
    { dataset, kind: 'case', case: '007' },
  ]);
});

test('a late event repairs its case, and charts are then read from counters alone', async () => {
  await load(`case,activity,time\n${times(40, (n) => `c${n},A,2024-02-01\nc${n},C,2024-02-03`).join('\n')}`);
  await store.finishIndexing(dataset);
  await load('case,activity,time\nc1,B,2024-02-02');
  const repaired = ['A>C 39', 'A>B 1', 'B>C 1', 'Check twice>Close 1', 'Open>Check twice 1'];
  expect(await edges()).toEqual(repaired);
  await store.finishIndexing(dataset);
  await store.restart();
  expect(await edges()).toEqual(repaired);
  expect(await store.call('stats', { dataset })).toMatchObject({
    events: 86,
    cases: 43,
    types: 6,
    relations: 5,
    directlyFollows: 43,
  });
  expect((await store.call('days', { dataset })).days).toHaveLength(7);
  expect((await store.call('relationDays', { dataset, from: 'A', to: 'C' })).days).toEqual([
    { day: '2024-02-03', relations: [{ from: 'A', to: 'C', count: 39 }] },
  ]);
  expect(store.host.engine.storage.reads.segment.count).toBe(0);
});

test('`cases` keeps whole cases, and the query selects among their events', async () => {
  expect(await edges({ cases: 'amount:2.5', query: '-type:"Check twice"' })).toEqual(['Open>Close 1']);
  expect(await edges({ query: '-type:"Check twice" with(amount:2.5)' })).toEqual([]);
});

test('any attribute can be the case or the activity, and ids can be folded', async () => {
  expect(await edges({ case: 'case:channel', activity: 'attr.type' })).toEqual(['bug>bug 2', 'task>task 1']);
  expect(await store.call('dfg', { dataset, case: 'urgent' })).toMatchObject({ events: 3, omitted: 2 });
  expect(await store.call('stats', { dataset, foldCase: true })).toMatchObject({ cases: 2 });
  expect((await events('case:Na', { foldCase: true })).map((event) => event.case)).toEqual(['na', 'na']);
  await expect(edges({ case: 'amuont' })).rejects.toThrow('Did you mean "amount"?');
});

test('rows to ignore are left out, and a bad query for them changes nothing', async () => {
  const more = 'case,activity,time,who\n1,A,2024-05-01,bot\n1,B,2024-05-02,Ann\n2,B,2024-05-02,Ann';
  const files = dataFiles();
  await expect(load(more, { ignore: 'woh:bot' })).rejects.toThrow('Did you mean "who"?');
  await vi.waitFor(() => expect(dataFiles()).toEqual(files));
  expect(await load(more, { ignore: 'who:bot OR type:Open' })).toMatchObject({
    added: { events: 2 },
    total: { events: 7 },
    notices: [{ message: expect.stringMatching(/^1 of the events matched/) }, FOLD_OFFER],
  });
});

test('an overlap is a question; replacing takes the new attributes, and can be undone after a restart', async () => {
  const again = 'case,activity,time,amount\n007,Open,2024-01-05T09:00:00Z,11\n8,Open,2024-01-07T00:00:00Z,1';
  const before = await events();
  await expect(load(again)).rejects.toMatchObject({
    code: 'OVERLAP',
    choices: ['skip', 'append', 'replace'],
    message: expect.stringMatching(/^1 of 2/),
  });
  expect(await load(again, { onOverlap: 'replace' })).toMatchObject({ added: { events: 1 } });
  expect((await events('case:007'))[0].attributes).toEqual({ amount: 11 });
  await store.call('compact', { dataset });
  await store.restart();
  expect(await store.call('undo', { dataset })).toMatchObject({ removed: 2, restored: 1 });
  expect(await events()).toEqual(before);
  await store.call('delete', { dataset });
  await vi.waitFor(() => expect(dataFiles()).toEqual([]));
});

test('a replaced event keeps its id and its place among ties', async () => {
  await load('case,activity,time\n1,A,2024-01-01\n1,B,2024-01-01');
  const before = await events('case:1');
  await load('case,activity,time,note\n1,A,2024-01-01,mended', { onOverlap: 'replace' });
  expect(await events('case:1')).toEqual([{ ...before[0], attributes: { note: 'mended' } }, before[1]]);
});

test('skipping a row with a stray quote loses no other', async () => {
  const rows = times(50, (n) => `c${n},A,2024-03-01,${n === 10 || n === 30 ? '"urgent' : 'plain'}`);
  const report = await load(`case,activity,time,note\n${rows.join('\n')}`, { skipBadRows: true });
  expect(report).toMatchObject({ added: { events: 48 }, notices: [{ count: 2 }, FOLD_OFFER] });
});

test('starts after their ends are told', async () => {
  const { notices } = await load('case,activity,began,time\n1,A,25/03/2015,23/03/2015', { start: 'began' });
  expect(notices.map(({ message }) => message)).toEqual([
    expect.stringContaining('start after they end'),
    FOLD_OFFER.message,
  ]);
});

test('digits that a double would lose are kept', async () => {
  const lines = [
    '{"case":1.10,"activity":"B","time":1706193005.123456789,"ref":"12E3","cost":2.50}',
    '{"case":1.10,"activity":"A","time":1706193005.123456701}',
    '{"case":1.1,"activity":"C","time":1706193006}',
  ];
  await load(lines.join('\n'));
  expect(await events('case:1.10')).toMatchObject([
    { type: 'A', time: '2024-01-25T14:30:05.123456701Z' },
    { type: 'B', attributes: { ref: '12E3', cost: 2.5 } },
  ]);
});

test('a log and a chain do not mix', async () => {
  await expect(store.import(dataset, [log(1, 0)])).rejects.toMatchObject({ code: 'CONFLICT' });
  await store.import('chain', [log(1, 0)]);
  await expect(
    store.call('import', { dataset: 'chain', paths: [store.textFile(TICKETS)] }),
  ).rejects.toMatchObject({ code: 'CONFLICT' });
});

describe('with the raw log off', () => {
  beforeEach(() => store.call('configure', { dataset, keepEvents: false }));

  test('the events are gone, and what needs them says so', async () => {
    await vi.waitFor(() => expect(dataFiles()).toEqual([]));
    expect(await summary()).toMatchObject({ events: 5, keepsEvents: false });
    for (const refused of [
      () => events(),
      () => store.call('variants', { dataset }),
      () => edges({ query: '-type:Open' }),
      () => edges({ durations: true }),
      () => store.call('count', { dataset, query: 'time:2024-01-05T09' }),
      () => store.call('configure', { dataset, zone: 'Asia/Tokyo' }),
      () => store.call('undo', { dataset }),
    ]) {
      await expect(refused()).rejects.toMatchObject({
        code: 'NO_EVENTS',
        message: expect.stringContaining('switched off'),
      });
    }
  });

  test('late events are reported, and a repeated file is not counted twice', async () => {
    const late = 'case,activity,time\n007,Note,2024-01-05T12:00:00Z\n007,Reopen,2024-01-09T00:00:00Z';
    await expect(load(late)).rejects.toThrow(/^1 of 2 events are not newer/);
    const report = await load(late, { onOverlap: 'append' });
    expect(report.notices).toMatchObject([{ message: expect.stringMatching(/^1 of the events came after/) }]);
    await expect(load(TICKETS)).rejects.toMatchObject({ code: 'OVERLAP', choices: ['skip', 'append'] });
    expect(await load(TICKETS, { onOverlap: 'skip' })).toMatchObject({
      added: { events: 0 },
      total: { events: 7 },
    });
    expect(await edges()).toContain('Close>Reopen 1');
  });

  test('a new dataset of the same name knows none of the old cases', async () => {
    await store.call('delete', { dataset });
    expect(await load(TICKETS, { keepEvents: false })).toMatchObject({ total: { events: 5 }, notices: [] });
  });
});

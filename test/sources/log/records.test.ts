import { DuckDBInstance } from '@duckdb/node-api';
import * as arrow from 'apache-arrow';
import { describe, expect, it } from 'vitest';
import { save } from '../support';
import { csv, EVENTS, eventsOf, expectRefusal, HEADER, readLog, readPaths, TABLE } from './support';

const lines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const [FIRST] = EVENTS;

describe('a JSON log', () => {
  it.each([
    ['lines', lines(EVENTS)],
    ['an array', JSON.stringify(EVENTS, null, 2)],
    ['a wrapper', JSON.stringify({ timestamp: 1, events: EVENTS, next: null })],
    ['two wrappers', JSON.stringify({ data: { items: EVENTS } }, null, 1)],
    ['bare long ids', lines(EVENTS).replace(/"(\d{41}|7)"/g, '$1')],
    [
      'an export',
      lines(EVENTS.map(({ owner, ...rest }) => ({ 'wakeline:id': 'x', ...rest, attributes: { owner } }))),
    ],
  ])('reads the same in chunks of any size: %s', async (_, content) => {
    for (const chunkBytes of [500, 2 ** 20]) expect(await eventsOf(content, { chunkBytes })).toEqual(EVENTS);
  });

  it('names nested fields by path, and takes no event for a wrapper', async () => {
    const record = {
      order: { id: 5, zip: '007' },
      what: { name: 'Pay' },
      ts: 1704412801,
      items: [{ n: 1 }],
      paid: true,
    };
    const { events, textNames } = await readLog(lines([{ ...record, due: FIRST.time }]), {
      case: 'order.id',
      activity: 'what.name',
    });
    expect(events).toEqual([
      {
        case: '5',
        activity: 'Pay',
        time: FIRST.time,
        'order.zip': '007',
        items: '[{"n":1}]',
        paid: 'true',
        due: FIRST.time,
      },
    ]);
    expect(textNames).toEqual(['order.zip', 'items']);
  });

  it('refuses fields that add up to too many over the chunks', async () => {
    const records = Array.from({ length: 2100 }, (_, index) => ({ ...FIRST, [`field ${index}`]: 1 }));
    await expectRefusal(
      readLog(lines([...Array<unknown>(4000).fill(FIRST), ...records]), { chunkBytes: 20_000 }),
      'BAD_FILE',
      'Taken together',
    );
  });

  it('finds the first start of an export however late it is', async () => {
    const records = [...EVENTS, ...EVENTS, { ...FIRST, 'wakeline:start': FIRST.time }];
    const events = await eventsOf(lines(records.map((record) => ({ ...record, 'wakeline:id': 'x' }))));
    expect(events.at(-1)).toEqual({ ...FIRST, start: FIRST.time });
  });

  it.each([
    ['BAD_ROW', 'line 2: the case', lines([FIRST, { ...FIRST, case: null }])],
    ['BAD_ROW', 'line 2: an event must be', lines([FIRST, 5])],
    ['BAD_ROW', 'ends in the middle', JSON.stringify({ events: EVENTS }).slice(0, -9)],
    [
      'BAD_FILE',
      'more than 2000 columns',
      lines([{ ...FIRST, ...Object.fromEntries(Array(2000).fill(1).entries()) }]),
    ],
  ])('%s: %s', (code, cause, content) => expectRefusal(readLog(content, { chunkBytes: 1000 }), code, cause));
});

describe('a Parquet log', () => {
  async function parquet(query: string) {
    const path = save('', 'log.parquet');
    const database = await DuckDBInstance.create();
    await (await database.connect()).run(`COPY (${query}) TO '${path}' (FORMAT parquet)`);
    database.closeSync();
    return path;
  }

  it('reads the same in chunks', async () => {
    const path = await parquet(`FROM read_csv('${save(csv(TABLE))}', types = {'case': 'VARCHAR'})`);
    expect((await readPaths([path], { chunkBytes: 100 })).events).toEqual(EVENTS);
  });

  it('keeps digits and nanoseconds, and applies the zone to local times', async () => {
    const path = await parquet(`SELECT 9007199254740993 AS case_id, 'a' AS activity,
      TIMESTAMP_NS '1969-07-01 12:00:00.123456789' AS time, TIMESTAMPTZ '2024-01-05 00:00:00Z' AS seen,
      DATE '2024-01-05' AS due, -0.05::DECIMAL(38, 3) AS cost, {'city': 'Oslo'} AS "to", [1, 2] AS list`);
    expect((await readPaths([path], { zone: 'Asia/Tokyo' })).events).toEqual([
      {
        case: '9007199254740993',
        activity: 'a',
        time: '1969-07-01T03:00:00.123456789Z',
        seen: '2024-01-05T00:00:00.000Z',
        due: '2024-01-04T15:00:00.000Z',
        cost: '-0.05',
        'to.city': 'Oslo',
        list: '[1,2]',
      },
    ]);
  });
});

describe('an Arrow log', () => {
  const table = new arrow.Table(
    Object.fromEntries(
      HEADER.map((name) => {
        const values = EVENTS.map((event) => event[name] ?? null);
        if (name === 'time')
          return [name, arrow.vectorFromArray(values.map(Date.parse), new arrow.TimestampMillisecond('UTC'))];
        return [
          name,
          name === 'owner' ? arrow.vectorFromArray(values, new arrow.Utf8()) : arrow.vectorFromArray(values),
        ];
      }),
    ),
  );

  it.each(['file', 'stream'] as const)('reads the same in chunks of any size: %s', async (form) => {
    const bytes = arrow.tableToIPC(table.slice(0, 7).concat(table.slice(7)), form);
    for (const chunkBytes of [500, 2 ** 20]) expect(await eventsOf(bytes, { chunkBytes })).toEqual(EVENTS);
    await expectRefusal(readLog(bytes.subarray(0, -900)), 'BAD_ROW', 'cut short');
  });

  it('reads string views in chunks', async () => {
    const owners = arrow.vectorFromArray(
      EVENTS.map(({ owner }) => owner ?? null),
      new arrow.Utf8View(),
    );
    const views = table.select(HEADER.slice(0, 3)).assign(new arrow.Table({ owner: owners }));
    expect(await eventsOf(arrow.tableToIPC(views), { chunkBytes: 500 })).toEqual(EVENTS);
  });

  it('keeps digits and nanoseconds', async () => {
    const data = BigInt64Array.of(1706193005123456789n);
    const time = arrow.makeVector(arrow.makeData({ type: new arrow.TimestampNanosecond(), data }));
    const exact = new arrow.Table({
      case: arrow.makeVector(data),
      activity: arrow.vectorFromArray(['a']),
      time,
    });
    expect(await eventsOf(arrow.tableToIPC(exact), { zone: 'Asia/Tokyo' })).toEqual([
      { case: '1706193005123456789', activity: 'a', time: '2024-01-25T05:30:05.123456789Z' },
    ]);
  });
});

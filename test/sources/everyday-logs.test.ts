import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { TestStore } from '../support/store';
import { csv, EVENTS, eventsOf, expectRefusal, HEADER, readLog, TABLE } from './log/support';
import { workbook, zip } from './log/workbook';

const clean = csv(TABLE);
const [, ...ROWS] = TABLE;
const DAY = '2024-01-05';
const quoted = (rows: string[][]) => rows.map((row) => row.map((cell) => `"${cell}"`));
const logOf = (...activities: string[]) =>
  csv([HEADER.slice(0, 3), ...activities.map((name) => [1, name, DAY])]);
const latin1 = (text: string) => Buffer.from(text, 'latin1');

describe('a table as people save it', () => {
  it.each([
    [
      'zipped',
      zip([
        ['logs/', ''],
        ['logs/a.csv', clean],
        ['__MACOSX/logs/._a.csv', 'x'],
      ]),
    ],
    ['a stated separator', `sep=^\r\n${csv(TABLE, '^')}`],
    ['a title as wide as the table', `Report,Orders,Made,2024-04-01\n${clean}`],
    ['totals', `${clean}Grand Total,,,"1,200.50"\n`],
    ['totals in a sheet', workbook({ Log: [...TABLE, ['Summe', '', '', [12, 0]]] })],
    ['psql', `${csv([HEADER], ' | ')}-----+-----\n${csv(ROWS, ' | ')}(300 rows)\n`],
    ['sqlcmd', `${csv([HEADER, HEADER.map(() => '----'), ...ROWS])}\n(300 rows affected)\n`],
    ['joined by copy', `${clean}\x1a`],
    ['spaces before quotes', csv(quoted(TABLE), ', ')],
    [
      'joined, each with its mark',
      [ROWS.slice(0, 9), ROWS.slice(9)].map((rows) => `\uFEFF${csv(quoted([HEADER, ...rows]))}`).join(''),
    ],
    ['guarded ids', csv([HEADER, ...ROWS.map(([id, ...rest]) => [`="${id}"`, ...rest])])],
    [
      'NaN in JSON',
      EVENTS.map((event) => JSON.stringify({ cost: 0, ...event }).replace(':0', ':NaN')).join('\n'),
    ],
  ])('%s', async (_, content) => {
    for (const chunkBytes of [997, 2 ** 20]) expect(await eventsOf(content, { chunkBytes })).toEqual(EVENTS);
  });

  it.each(['\n', '\r\n', '\r'])('keeps the line ends inside cells, in rows that end in %j', async (end) => {
    const notes = ['a\rb', 'a\r\nb', 'a\nb', '\r', 'plain'];
    const content = ['case,activity,time,note', ...notes.map((note) => `1,a,${DAY},"${note}"`), ''].join(end);
    for (let chunkBytes = 24; chunkBytes < 50; chunkBytes += 5)
      expect((await eventsOf(content, { chunkBytes })).map(({ note }) => note)).toEqual(notes);
  });

  it('keeps events that only look like decoration', async () => {
    const events = await eventsOf('case,activity,time,n\nTotal,1,1706193005,\n-,-,1706193005,');
    expect(events.map((event) => event.case)).toEqual(['Total', '-']);
    expect(await eventsOf(`{"case":"NaN","activity":"a","time":"${DAY}","n":NaN}`)).toMatchObject([
      { case: 'NaN' },
    ]);
  });

  it('refuses a second header in another order, even when bad rows are skipped', () =>
    expectRefusal(
      readLog(`${logOf('a')}activity,case,time\nb,1,${DAY}`, { skipBadRows: true }),
      'BAD_ROW',
      'line 3: a second header',
    ));

  it.each([
    `case,activity,time\n1.23457E+18,a,${DAY}`,
    workbook({ Log: [HEADER, [['1.23456789012346E+18' as never, 0], 'a', DAY, 'x']] }),
  ])('refuses case ids that a spreadsheet has rounded: %#', (content) =>
    expectRefusal(readLog(content), 'BAD_ROW', 'has rounded'),
  );

  it('refuses a zip archive whose content has changed', () =>
    expectRefusal(
      readLog(
        latin1(
          zip([['a.csv', clean]])
            .toString('latin1')
            .replace('Open', 'Oops'),
        ),
      ),
      'BAD_ROW',
      'checksum',
    ));

  it('asks which of two sheets with the same columns', async () => {
    const book = workbook({ Old: TABLE.slice(0, 3), Notes: [['who', 'what']], New: TABLE });
    await expectRefusal(readLog(book), 'AMBIGUOUS_SHEET', '--sheet', ['Old', 'New']);
    expect(await eventsOf(book, { sheet: 'New' })).toEqual(EVENTS);
  });
});

describe('text that is not UTF-8', () => {
  it.each([
    ['windows-1250', 'P\xf8ijet\xed', 'Přijetí'],
    ['windows-1251', '\xcf\xf0\xee\xe2\xe5\xf0\xea\xe0', 'Проверка'],
    ['shift_jis', '\x8am\x94F', '確認'],
    ['macintosh', 'Pr\x9ffen', 'Prüfen'],
  ])('is asked about in %s', async (encoding, bytes, activity) => {
    await expectRefusal(readLog(latin1(logOf(bytes))), 'AMBIGUOUS_ENCODING', `"${activity}" as ${encoding}`);
    expect(await eventsOf(latin1(logOf(bytes)), { encoding })).toMatchObject([{ activity }]);
  });

  it('is asked about when only a later chunk shows that it is not Western', () => {
    const content = logOf(...Array.from({ length: 20_000 }, () => 'J\xf3v\xe1hagy\xe1s'), 'Ellen\xf5rz\xe9s');
    return expectRefusal(
      readLog(latin1(content), { chunkBytes: 50_000 }),
      'AMBIGUOUS_ENCODING',
      'Ellenőrzés',
    );
  });

  it('is refused if it goes on as UTF-8', () => {
    const content = logOf('caf\xe9', ...Array.from({ length: 99 }, () => 'plain'), 'caf\xc3\xa9');
    return expect(readLog(latin1(content), { chunkBytes: 500 })).rejects.toThrow('--encoding');
  });

  it('does not garble a UTF-8 file beside it', () =>
    expectRefusal(readLog(clean, { encoding: 'cp1250' }), 'BAD_REQUEST', 'is UTF-8'));
});

describe('in a store', () => {
  let store: TestStore;
  let datasets = 0;
  beforeAll(async () => void (store = await TestStore.open({ chunkBytes: 64 })));
  afterAll(() => store.remove());

  async function load(amounts: string[], { separator = ';', dataset = `log${++datasets}`, ...options } = {}) {
    const rows = amounts.map((amount, row) => [`${amounts.length}-${row}`, 'a', DAY, `"${amount}"`]);
    const paths = [store.textFile(csv([['case', 'activity', 'time', 'amount'], ...rows], separator))];
    await store.call('import', { dataset, paths, ...options });
    const find = async (query = '') =>
      (await store.call('events', { dataset, query, oldestFirst: true })).events.map(
        ({ attributes }) => attributes.amount,
      );
    return { dataset, find };
  }

  it.each([
    ["1'234.5", '−7.5', '-'],
    ['1 234,5', '7,5-', '#DIV/0!'],
    ['1,234.50', '(7.50)', '\\N'],
    ['  +1234.5', ' -7.5', ' '],
    ['1,2345E+03', '-7,5', '<NA>'],
    ['１２３４．５', '－７．５', 'n.a.'],
  ])('%s and %s are numbers, and %j is none', async (...amounts) => {
    const { find } = await load(amounts);
    expect(await find()).toEqual([1234.5, -7.5, undefined]);
    expect(await find('amount:>1000')).toEqual([1234.5]);
  });

  it.each(['+4930123456', '(1)', '007'])('%s stays text', async (amount) => {
    expect(await (await load([amount])).find()).toEqual([amount]);
  });

  it.each([
    ['1.234', { point: 1.234, comma: 1234, neither: '1.234' }],
    ['1,234', { point: 1234, comma: 1.234, neither: '1,234' }],
  ])('%s is asked about', async (amount, answers) => {
    const amounts = ['5', '6', '7', amount];
    await expectRefusal(load(amounts), 'AMBIGUOUS_NUMBER', `"${amount}"`, Object.keys(answers));
    for (const [decimal, value] of Object.entries(answers))
      expect((await (await load(amounts, { decimal })).find()).at(-1)).toBe(value);
  });

  it('in a sheet, 1.234 is asked about only if it is text', async () => {
    const paths = [store.textFile('')];
    const header = ['case', 'activity', 'time', 'weight', 'items'];
    writeFileSync(paths[0], workbook({ Log: [header, ['1', 'a', DAY, [1.234, 0], '1.200']] }));
    const request = { dataset: 'sheet', paths };
    await expectRefusal(store.call('import', request), 'AMBIGUOUS_NUMBER', 'the column items');
    await store.call('import', { ...request, decimal: 'comma' });
    const { events } = await store.call('events', { dataset: 'sheet' });
    expect(events).toMatchObject([{ attributes: { weight: 1.234, items: 1200 } }]);
  });

  it('tells of cases and activities that only look alike', async () => {
    const alike = ['Prüfen ', 'Pru\u0308fen', 'Pay\u00a0now'];
    const content = `${logOf('Prüfen', 'Pay now', ' Alone', ...alike)}1 ,Prüfen,${DAY}`;
    const { notices } = await store.call('import', { dataset: 'alike', paths: [store.textFile(content)] });
    expect(notices).toEqual([
      { message: expect.stringContaining('The case "1 " differs'), count: 1 },
      { message: expect.stringContaining('The activity'), count: alike.length },
    ]);
  });

  it('a later row settles 1.234, and a later import cannot change it', async () => {
    expect(await (await load(['1.234', '5', '6', '0,5'])).find()).toEqual([1234, 5, 6, 0.5]);
    const { dataset, find } = await load(['1.234'], { separator: ',' });
    expect(await find()).toEqual([1.234]);
    await load(['0,5', '1'], { dataset });
    expect(await find()).toEqual(['1.234', '0,5', '1']);
  });

  it.each([
    [['$1,200', '5'], 'amount:>100'],
    [['12,5', 'lots'], 'amount:>10'],
    [['25.01.2024'], 'amount:>2024-02-01'],
  ])('a range that would misjudge %s is refused', async (amounts, query) => {
    await expectRefusal((await load(amounts)).find(query), 'BAD_QUERY', 'a range cannot order');
  });

  it.each([
    ['a pretty list', (events: object[]) => JSON.stringify(events, null, 2)],
    [
      'pretty objects',
      (events: object[]) => events.map((event) => JSON.stringify(event, null, 2)).join('\r\n'),
    ],
    ['lines that end in CR', (events: object[]) => events.map((event) => JSON.stringify(event)).join('\r')],
  ])('events may be posted as %s', async (_, spell) => {
    const dataset = `log${++datasets}`;
    const events = EVENTS.slice(0, 5).map((event) => ({ ...event, time: 'Jan 5, 2024 10:00' }));
    expect(await store.call('append', { dataset, lines: spell(events) })).toEqual({ appended: 5, total: 5 });
    await expectRefusal(
      store.call('append', { dataset, lines: spell([...events, {}]) }),
      'BAD_ROW',
      'Nothing was appended',
    );
  });

  it('an ABI from a PowerShell redirect is read', async () => {
    await store.import('chain', [{ blockNumber: 1, transactionIndex: 0, logIndex: 0, topics: [] }]);
    const path = store.textFile('', 'json');
    writeFileSync(
      path,
      `\uFEFF${JSON.stringify([{ type: 'event', name: 'Staked', inputs: [] }])}`,
      'utf16le',
    );
    expect(await store.call('areAbis', { paths: [path] })).toEqual({ areAbis: true });
    expect((await store.call('addAbis', { dataset: 'chain', paths: [path] })).added).toMatchObject([
      { events: ['Staked()'] },
    ]);
  });
});

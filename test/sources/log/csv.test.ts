import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { save, scratch } from '../support';
import { csv, EVENTS, eventsOf, expectRefusal, HEADER, readLog, readPaths, TABLE } from './support';

const clean = csv(TABLE);
const windows1252 = (text: string) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const DAY = '2024-01-05';
const TIME = `${DAY}T00:00:00.000Z`;

describe('a CSV log', () => {
  it.each([
    ['plain', clean],
    ['gzip', gzipSync(clean)],
    ['semicolons and CRLF', csv(TABLE, ';').replaceAll('\n', '\r\n')],
    ['tabs and CR', csv(TABLE, '\t').replaceAll('\n', '\r')],
    ['spaces after commas', csv(TABLE, ', ')],
    ['titles and empty rows', `sep=,\nExport, January\n\n${clean},,,\n`],
    ['a byte order mark', `\uFEFF${clean}`],
    ['Windows-1252', windows1252(clean)],
    ['UTF-16', utf16(`\uFEFF${clean}`)],
    ['UTF-16 BE', utf16(`\uFEFF${clean}`).swap16()],
    ['usual names', clean.replace('case,activity,time', 'Case ID,Activity_Name,Complete Timestamp')],
  ])('reads the same in chunks of any size: %s', async (_, content) => {
    for (const chunkBytes of [97, 2 ** 20]) expect(await eventsOf(content, { chunkBytes })).toEqual(EVENTS);
  });

  it('keeps to semicolons when the cells hold more commas', async () => {
    const rows = [HEADER.slice(0, 3), ...['1', '2'].map((id) => [id, 'a,b,c,d,e', DAY])];
    expect((await eventsOf(csv(rows, ';'))).map(({ activity }) => activity)).toEqual([
      'a,b,c,d,e',
      'a,b,c,d,e',
    ]);
  });

  it('keeps the spaces of ids in a file that is not padded', async () => {
    expect(await eventsOf(`case,activity,time\nA ,x,${DAY}`)).toMatchObject([{ case: 'A ' }]);
  });

  it('undoes the guards of an export, and only of an export', async () => {
    const rows = `\n'-1,'=a,${DAY},x,''b`;
    expect(await eventsOf(`case,activity,time,wakeline:id,concept:name${rows}`)).toEqual([
      { case: '-1', activity: '=a', time: TIME, 'concept:name': "'b" },
    ]);
    expect(await eventsOf(`case,activity,time,id,note${rows}`)).toMatchObject([{ case: "'-1", note: "''b" }]);
  });

  it.each([
    [`,a,${DAY}`, 'the case (case) is empty'],
    [`1, ,${DAY}`, 'the activity (activity) is empty'],
    ['1,a,', 'the time (time) is empty'],
    ['1,a,2024-02-30', 'the time (time) is "2024-02-30"'],
    ['1,a', 'the row has 2 cells'],
  ])('refuses or skips the row %s', async (row, cause) => {
    const content = `case,activity,time\n1,a,${DAY}\n${row}\n2,b,${DAY}\n`;
    await expectRefusal(readLog(content), 'BAD_ROW', `input, line 3: ${cause}`);
    const { events, notices } = await readLog(content, { skipBadRows: true });
    expect(events.map((event) => event.case)).toEqual(['1', '2']);
    expect(notices).toEqual([{ message: expect.stringContaining(cause), count: 1 }]);
  });

  it('refuses a header with no rows', () =>
    expectRefusal(readLog(csv([HEADER])), 'BAD_FILE', 'holds no events'));
});

describe('encodings', () => {
  const ascii = `case,activity,time\n${`1,plain,${DAY}\n`.repeat(20_000)}`;

  it('finds Windows-1252 late in a file, and says so once', async () => {
    const { events, notices } = await readLog(windows1252(`${ascii}2,crème €,${DAY}\n`), {
      chunkBytes: 50_000,
    });
    expect(events.at(-1)?.activity).toBe('crème €');
    expect(notices).toEqual([{ message: expect.stringContaining('windows-1252. If "crème €"'), count: 1 }]);
  });

  it('refuses a file that starts as UTF-8 and goes on otherwise', async () => {
    const mixed = Buffer.concat([Buffer.from(ascii.replace('plain', 'é')), windows1252(`2,é,${DAY}\n`)]);
    await expectRefusal(readLog(mixed), 'BAD_FILE', 'line 20002: this line is not UTF-8');
  });

  it('takes the encoding that is given', async () => {
    const content = Buffer.from(`case,activity,time\n1,\xc4\xe0,${DAY}`, 'latin1');
    expect(await readLog(content, { encoding: 'cp1251' })).toMatchObject({
      events: [{ activity: 'Да' }],
      notices: [],
    });
    await expectRefusal(readLog(content, { encoding: 'utf8' }), 'BAD_FILE', 'line 2');
    await expectRefusal(readLog(content, { encoding: 'runes' }), 'BAD_REQUEST', '"runes"');
  });

  it('refuses half a UTF-16 character', async () => {
    await expectRefusal(readLog(utf16(`\uFEFF${clean}\uD800x`)), 'BAD_FILE', '--encoding');
  });
});

describe('the mapping', () => {
  const names = ['Order', 'Step name', 'State', 'From', 'Until'];
  const content = csv([names, ['1', 'Pack', 'done', '2024-01-04', DAY]]);

  it('lists the columns when their names do not tell', async () => {
    await expectRefusal(readLog(content), 'NEEDS_MAPPING', 'Order, Step name, State, From, Until', names);
    await expectRefusal(
      readLog(clean, { start: 'begin' }),
      'NEEDS_MAPPING',
      'no column "begin" for the start',
    );
  });

  it.each(['case,Case ID,activity,time', 'case,case,activity,time'])('asks about %s', async (header) => {
    await expectRefusal(readLog(`${header}\n1,2,a,${DAY}`), 'NEEDS_MAPPING', '(--case)');
  });

  it('joins and prefixes activities, and keeps their parts', async () => {
    const options = {
      case: 'order',
      activity: ['Step name', 'State'],
      time: 'Until',
      start: 'From',
      activityPrefix: 'x:',
    };
    expect(await eventsOf(content, options)).toEqual([
      {
        case: '1',
        activity: 'x:Pack+done',
        time: TIME,
        start: '2024-01-04T00:00:00.000Z',
        'Step name': 'Pack',
        State: 'done',
      },
    ]);
  });

  it('takes NA for no start', async () => {
    const events = await eventsOf(`case,activity,time,from\n1,a,${DAY},NA\n1,b,${DAY},${DAY}`, {
      start: 'from',
    });
    expect(events.map(({ start }) => start)).toEqual([undefined, TIME]);
  });

  it('joins a date and a time of day', async () => {
    expect(await eventsOf('case,activity,Date,Time\n1,a,25.01.2024,9:30')).toEqual([
      { case: '1', activity: 'a', time: '2024-01-25T09:30:00.000Z' },
    ]);
  });
});

describe('a folder', () => {
  it('skips what is no log, and numbers each file after the one before', async () => {
    mkdirSync(join(scratch, 'logs'));
    const files = { 'a.md': '# Notes\n', 'b.csv': clean, 'c.csv': 'name,role\nAda,clerk\n', 'd.csv': clean };
    for (const [name, content] of Object.entries(files)) save(content, `logs/${name}`);
    const read = await readPaths([join(scratch, 'logs')], { chunkBytes: 10_000 });
    expect(read.events).toEqual([...EVENTS, ...EVENTS]);
    expect(read.notices.map(({ message }) => /^Skipped logs.(\w\.\w+)/.exec(message)?.[1])).toEqual([
      'a.md',
      'c.csv',
    ]);
    const span = (read.chunks / 2) * 2 ** 22;
    expect(read.files.map(({ sequences }) => sequences)).toEqual([
      [0, span - 1],
      [span, 2 * span - 1],
    ]);
  });
});

import fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, it } from 'vitest';
import { readAs } from '../../../src/main/sources/log/time-formats';
import { Zone } from '../../../src/main/sources/log/zone';
import { csv, eventsOf, expectRefusal, type Options } from './support';

async function timesOf(values: string[], options?: Options) {
  const rows = [['case', 'activity', 'time'], ...values.map((value) => ['1', 'a', value])];
  return (await eventsOf(csv(rows, '\t'), options)).map(({ time }) => time);
}

describe('a time whose format is found', () => {
  it.each([
    ['2024-01-25T14:30:05.123456789+05:30', '2024-01-25T09:00:05.123456789Z'],
    ['2024-01-25 14:30:05,5 -0100', '2024-01-25T15:30:05.500Z'],
    ['2024-01-25 14:30:05+01', '2024-01-25T13:30:05.000Z'],
    ['2024-01-25 14:30:05.000 UTC', '2024-01-25T14:30:05.000Z'],
    ['2024-01-25T14:30+01:00[Europe/Berlin]', '2024-01-25T13:30:00.000Z'],
    ['0001-01-01', '0001-01-01T00:00:00.000Z'],
    ['1969-12-31T23:59:59.25Z', '1969-12-31T23:59:59.250Z'],
    ['9999-12-31 23:59:59', '9999-12-31T23:59:59.000Z'],
    ['2024/1/5 4:03', '2024-01-05T04:03:00.000Z'],
    ['25.1.99 8:05', '1999-01-25T08:05:00.000Z'],
    ['2024年1月25日 8:05', '2024-01-25T08:05:00.000Z'],
    ['2024-01-25-14.30.05.000000', '2024-01-25T14:30:05.000Z'],
    ['/Date(1706193005123)/', '2024-01-25T14:30:05.123Z'],
    ['25. 1. 2024 8.05', '2024-01-25T08:05:00.000Z'],
    ['1/25/99 12:05 AM', '1999-01-25T00:05:00.000Z'],
    ['1/25/2024, 12:05:09\u202fp.m.', '2024-01-25T12:05:09.000Z'],
    ['25-JAN-24 02.30.05.000000 PM', '2024-01-25T14:30:05.000Z'],
    ['25JAN2024:14:30:05', '2024-01-25T14:30:05.000Z'],
    ['25. März 2024', '2024-03-25T00:00:00.000Z'],
    ['Thursday, January 25th, 2024 at 2:30 PM', '2024-01-25T14:30:00.000Z'],
    ['Thu, 25 Jan 2024 14:30:05 GMT', '2024-01-25T14:30:05.000Z'],
    ['Thu Jan 25 2024 14:30:05 GMT+0100 (Central European Time)', '2024-01-25T13:30:05.000Z'],
    ['Thu Jan 25 14:30:05 +0100 2024', '2024-01-25T13:30:05.000Z'],
    ['25/Jan/2024:14:30:05 -0700', '2024-01-25T21:30:05.000Z'],
    ['20240125', '2024-01-25T00:00:00.000Z'],
    ['20240125143005', '2024-01-25T14:30:05.000Z'],
    ['20240125143005123', '2024-01-25T14:30:05.123Z'],
    ['25012024143005', '2024-01-25T14:30:05.000Z'],
    ['946684799000', '1999-12-31T23:59:59.000Z'],
    ['20240125T143005Z', '2024-01-25T14:30:05.000Z'],
    ['-100000001.25', '1966-10-31T14:13:18.750Z'],
    ['1706193005.5', '2024-01-25T14:30:05.500Z'],
    ['1706193005123', '2024-01-25T14:30:05.123Z'],
    ['1706193005123456', '2024-01-25T14:30:05.123456Z'],
    ['1706193005123456789', '2024-01-25T14:30:05.123456789Z'],
  ])('%s', async (text, time) => expect(await timesOf([text])).toEqual([time]));

  it.each([
    '2024-01-25 25:00',
    '2024-01-25 13:00 PM',
    '2024-01-25 10:00 IST',
    '1.70619E+12',
    '0000-01-01',
    'soon',
  ])('is never %s', (text) => expectRefusal(timesOf([text]), 'BAD_ROW', '--time-format'));

  it('may vary in seconds, fraction and offset, but not in order', async () => {
    expect(await timesOf(['25/01/2024', '25/01/2024 1:02', '25/01/2024 01:02:03.4+01:00'])).toEqual(
      ['00:00:00.000', '01:02:00.000', '00:02:03.400'].map((clock) => `2024-01-25T${clock}Z`),
    );
    await expectRefusal(timesOf(['25/01/2024', '26/01/2024', '01/27/2024']), 'BAD_ROW', 'line 4');
  });
});

describe('day first or month first', () => {
  const open = Array.from({ length: 900 }, () => '01/02/2024 10:00');

  it.each([
    ['13/02/2024', '2024-02-01'],
    ['02/13/2024', '2024-01-02'],
  ])('is settled by a last row of %s', async (last, day) => {
    expect((await timesOf([...open, last], { chunkBytes: 1000 }))[0]).toBe(`${day}T10:00:00.000Z`);
  });

  it('is asked when nothing settles it, and takes either answer', async () => {
    const values = ['03/03/2024', ...open];
    const cause = 'line 3: "01/02/2024 10:00" is 2024-02-01 as dd/MM/yyyy but 2024-01-02 as MM/dd/yyyy';
    await expectRefusal(timesOf(values), 'AMBIGUOUS_TIME', cause, ['dd/MM/yyyy', 'MM/dd/yyyy']);
    expect((await timesOf(values, { timeFormat: 'dd/MM/yyyy' }))[1]).toBe('2024-02-01T10:00:00.000Z');
    expect((await timesOf(values, { timeFormat: 'MM/dd/yyyy' }))[1]).toBe('2024-01-02T10:00:00.000Z');
  });

  it('is not asked when it makes no difference', async () => {
    expect(await timesOf(['03/03/2024'])).toEqual(['2024-03-03T00:00:00.000Z']);
  });
});

describe('a time that can be read in two ways is asked about', () => {
  it.each([
    [
      ['15/03/24', '16/03/24'],
      { 'dd/MM/yy': '2024-03-15T00:00:00.000Z', 'yy/MM/dd': '2015-03-24T00:00:00.000Z' },
    ],
    [
      ['240125143005'],
      {
        yyMMddHHmmss: '2024-01-25T14:30:05.000Z',
        ddMMyyHHmmss: '2025-01-24T14:30:05.000Z',
        epoch: '1977-08-11T05:25:43.005Z',
      },
    ],
    [
      ['01022024143005'],
      { ddMMyyyyHHmmss: '2024-02-01T14:30:05.000Z', MMddyyyyHHmmss: '2024-01-02T14:30:05.000Z' },
    ],
    [['5/13/65'], { 'MM/dd/yy': '2065-05-13T00:00:00.000Z' }],
    [['45316,604166667'], { excel: '2024-01-25T14:30:00.000Z', 'epoch-s': '1970-01-01T12:35:16.604166667Z' }],
    [['12'], { 'epoch-s': '1970-01-01T00:00:12.000Z', 'epoch-ms': '1970-01-01T00:00:00.012Z' }],
  ])('%s', async (values, answers) => {
    await expectRefusal(timesOf(values), 'AMBIGUOUS_TIME', '--time-format', Object.keys(answers));
    for (const [timeFormat, time] of Object.entries(answers))
      expect((await timesOf(values, { timeFormat }))[0]).toBe(time);
  });

  it('but not a unit that changes within the column', async () => {
    expect(new Set(await timesOf(['1706193005000', '1706193005000', '1706193005'])).size).toBe(1);
    await expectRefusal(timesOf(['1706193005', '1706193005', '0']), 'BAD_ROW', 'line 4');
  });
});

describe('a format that is given', () => {
  it.each([
    ['dd/MM/yyyy HH:mm', '01/02/2024 15:04'],
    ['DD/MM/YYYY', '1/2/2024 15:04'],
    ['dd/mm/yyyy hh:mm:ss', '01/02/2024 15:04:00'],
    ['DD-MON-YY HH24:MI:SS', '01-FEB-24 15:04:00'],
    ['%d/%m/%Y %H:%M:%S.%f%z', '01/02/2024 16:04:00.000000+0100'],
    ['%-m/%-d/%y %I:%M %p', '2/1/24 3:04 PM'],
    ['%Y-%d-%mT%H:%M:%SZ', '2024-01-02T15:04:00Z'],
    ["yyyy-dd-MM'T'HH:mm:ss[.SSS]XXX", '2024-01-02T15:04:00Z'],
    ['YYYY-DD-MM[T]HH:mm', '2024-01-02T15:04'],
    ['HH:mm dd.MM.yyyy', '15:04 01.02.2024'],
    ["dd.MM.yyyy HH'h'mm", '01.02.2024 15h04'],
    ['ddMMyyyyHHmm', '010220241504'],
    ['dddd, MMMM Do YYYY, h:mm a', 'Thursday, February 1st 2024, 3:04 pm'],
    ['epoch-ms', '1706799840000'],
  ])('%s', async (timeFormat, text) => {
    expect(await timesOf([text], { timeFormat })).toEqual(['2024-02-01T15:04:00.000Z']);
  });

  it.each(['HH:mm', 'yyyy-ww'])('is refused: %s', (timeFormat) =>
    expectRefusal(timesOf(['2024-01-05'], { timeFormat }), 'BAD_REQUEST', `"${timeFormat}"`),
  );
});

describe('a zone', () => {
  it('applies only to times with no offset, and takes the offset from before a change', async () => {
    const values = [
      '2024-07-01 12:00',
      '2024-07-01 12:00Z',
      '2024-03-31 02:30',
      '2024-10-27 02:30',
      '2024-10-27 03:00',
    ];
    expect((await timesOf(values, { zone: 'Europe/Berlin' })).map((time) => time.slice(11, 16))).toEqual([
      '10:00',
      '12:00',
      '01:30',
      '00:30',
      '02:00',
    ]);
  });

  it('reads back what Luxon writes', () => {
    const zones = fc.constantFrom('America/New_York', 'Australia/Lord_Howe', 'Asia/Kathmandu', 'UTC');
    const formats = fc.constantFrom(
      ['iso', "yyyy-MM-dd'T'HH:mm:ss.SSS"],
      ['MMM d, yyyy', 'MMM d, yyyy h:mm:ss.SSS a'],
    );
    const instants = fc.integer({ min: Date.UTC(1930, 0), max: Date.UTC(2200, 0) });
    const property = fc.property(instants, zones, formats, (millis, zone, [format, written]) => {
      const time = DateTime.fromMillis(millis, { zone, locale: 'en-US' });
      const earliest = DateTime.min(time, ...time.getPossibleOffsets());
      expect(readAs(format, time.toFormat(written), new Zone(zone))).toBe(earliest.toUTC().toISO());
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

import { describe, expect, it } from 'vitest';
import { EVENTS, eventsOf, expectRefusal, HEADER, readLog, TABLE } from './support';
import { workbook, zip, type Cell } from './workbook';

describe('a workbook', () => {
  it('reads the first sheet that has a table, below its title', async () => {
    const content = workbook({ Cover: [['Report']], Log: [['January'], [], ...TABLE] });
    const { events, notices, chunks } = await readLog(content, { chunkBytes: 1000 });
    expect(events).toEqual(EVENTS);
    expect(chunks).toBeGreaterThan(1);
    expect(notices).toEqual([{ message: expect.stringContaining('only the sheet "Log"'), count: 1 }]);
  });

  it('reads the sheet that is named', async () => {
    const content = workbook({ Staff: [['name', 'role']], Log: TABLE });
    await expectRefusal(readLog(content), 'NEEDS_MAPPING', '(--sheet) of: Staff, Log');
    await expectRefusal(readLog(content, { sheet: 'May' }), 'BAD_FILE', 'no sheet "May"', ['Staff', 'Log']);
    expect(await eventsOf(content, { sheet: 'Log' })).toEqual(EVENTS);
  });

  it.each([0, 1462])('knows dates by their format, %i days after the 1900 system', async (shift) => {
    const row: Cell[] = [[7, 0], 'a', [45316.604166666664 - shift, 1], [45316 - shift, 2], [45316, 3]];
    const content = workbook({ Log: [['case', 'activity', 'time', 'due', 'wait'], row] }, shift > 0);
    expect(await eventsOf(content, { zone: 'Europe/Berlin' })).toEqual([
      {
        case: '7',
        activity: 'a',
        time: '2024-01-25T13:30:00.000Z',
        due: '2024-01-24T23:00:00.000Z',
        wait: '45316',
      },
    ]);
  });

  it('joins a date cell and a time of day', async () => {
    const content = workbook({
      Log: [
        ['case', 'activity', 'Date', 'Time'],
        ['1', 'a', [45316, 1], '14:30'],
      ],
    });
    expect(await eventsOf(content)).toEqual([{ case: '1', activity: 'a', time: '2024-01-25T14:30:00.000Z' }]);
  });

  // A spreadsheet that expects month first makes dates of some day-first texts, and swaps their day and month.
  it('refuses a time column of both dates and texts', async () => {
    const dated: Cell[] = ['1', 'a', [45316, 1]];
    const content = workbook({ Log: [HEADER, dated, dated, ['1', 'b', '25/01/2024']] });
    await expectRefusal(readLog(content), 'BAD_ROW', 'input, row 4');
  });

  it('refuses other and damaged archives', async () => {
    await expectRefusal(
      readLog(
        zip([
          ['a.csv', 'a,b'],
          ['b.csv', 'a,b'],
        ]),
      ),
      'BAD_FILE',
      'no xlsx workbook',
    );
    await expectRefusal(readLog(workbook({ Log: TABLE }).subarray(0, -50)), 'BAD_ROW', 'cut short');
  });
});

import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { TestStore } from '../support/store';
import { expectRefusal } from './log/support';
import { workbook, zip } from './log/workbook';
import { address, csv, logs, rowsOf, tableLog } from './records';
import { read } from './support';

const table = logs.map(tableLog);
const clean = csv(table);
const cells = [Object.keys(table[0]), ...table.map((row) => Object.values(row).map(String))];
const transaction = (fields: object) =>
  csv([{ block_number: 7, transaction_index: 0, from_address: address(1), ...fields }], ';');

describe('chain data as people save it', () => {
  it.each([
    ['zipped', zip([['logs.csv', clean]])],
    ['a workbook with totals', workbook({ Logs: [...cells, ['Total', '', [3, 0]]] })],
    [
      'psql',
      `${cells
        .map((row) => row.join(' | '))
        .join('\n')
        .replace('\n', '\n---+---\n')}\n(12 rows)\n`,
    ],
    ['totals of every column', `${clean}${cells[0].map((_name, at) => (at ? 99 : 'Total')).join(',')}\n`],
    ['COPY as text', csv(table, '\t').replaceAll('0x', '\\\\x')],
  ])('%s', async (_, content) => {
    for (const chunkBytes of [700, 2 ** 20])
      expect((await read(content, { chunkBytes })).rows).toEqual(rowsOf(logs));
  });

  it.each([
    '21.01.2024 10:00',
    '1/21/2024 10:00:00 AM',
    'Jan-21-2024 10:00:00 AM +UTC',
    'Sun, 21 Jan 2024 10:00:00 GMT',
    '21-JAN-24 10.00.00 AM',
    '20240121100000',
    '202401211000',
    '20240121T110000+0100',
    '45312.41666666',
    '1705831200000000',
    '1705831200000000000',
  ])('reads the time %s', async (time) => {
    const json = JSON.stringify({
      block_number: 7,
      transaction_index: 0,
      from: address(1),
      block_time: time,
    });
    for (const content of [transaction({ block_time: time }), json])
      expect((await read(content)).rows.blocks).toEqual({ 7: { time: 1705831200 } });
  });

  it("knows a spreadsheet's midnight from the days above it", async () => {
    const content = 'block_number,transaction_index,from,time\n7,0,,45312.5\n8,0,,45313';
    expect((await read(content)).rows.blocks).toEqual({ 7: { time: 1705838400 }, 8: { time: 1705881600 } });
  });

  it('asks about a date without marks that would pass for a count', async () => {
    const content = transaction({ block_time: '25012024143005' });
    await expectRefusal(read(content), 'AMBIGUOUS_TIME', 'line 2', ['ddMMyyyyHHmmss', 'epoch']);
    const { rows } = await read(content, { timeFormat: 'ddMMyyyyHHmmss' });
    expect(rows.blocks).toEqual({ 7: { time: 1706193005 } });
  });

  it('asks about a whole day with nothing above it, unless smaller times show it to be seconds', async () => {
    const header = 'block_number,transaction_index,from,time\n';
    await expectRefusal(read(`${header}8,0,,45313`), 'AMBIGUOUS_TIME', 'line 2', ['excel', 'epoch-s']);
    await expectRefusal(read(`${header}8,0,,20240125`), 'AMBIGUOUS_TIME', 'line 2', ['yyyyMMdd', 'epoch-s']);
    const { rows } = await read(`${header}7,0,,12\n8,0,,45313`);
    expect(rows.blocks).toEqual({ 7: { time: 12 }, 8: { time: 45313 } });
  });

  it.each([
    [
      { block_number: '18,937,547', gas_used: '21.000', nonce: '47.0' },
      { '18937547-0': { gasUsed: 21000, nonce: '2f' } },
    ],
    [
      { value: '1.000.000.000', gas_price: '1000000000.0' },
      { '7-0': { value: '3b9aca00', gasPrice: '3b9aca00' } },
    ],
  ])('reads the numbers of %j', async (fields, rows) => {
    expect(await read(transaction(fields))).toMatchObject({ rows: { transactions: rows }, notices: [] });
  });

  it.each([{ nonce: '21.000' }, { value: '1.234' }, { value: '2.0' }, { value: '1.23457E+18' }])(
    'stores no guess for %j',
    async (fields) => {
      const { rows, notices } = await read(transaction(fields));
      expect(Object.keys(rows.transactions['7-0'])).toEqual(['from']);
      expect(notices).toEqual([{ count: 1, message: expect.stringContaining(Object.values(fields)[0]) }]);
    },
  );

  it('takes the encoding and the time format that it asks for', async () => {
    const store = await TestStore.open();
    try {
      const paths = [store.textFile('')];
      writeFileSync(paths[0], transaction({ block_time: '01/02/2024 10:00' }), 'utf16le');
      const load = (options: object) => store.call('import', { dataset: 'chain', paths, ...options });
      await expectRefusal(load({}), 'BAD_FILE', '--encoding');
      await expectRefusal(load({ encoding: 'utf-16le' }), 'AMBIGUOUS_TIME', 'line 2', [
        'dd/MM/yyyy',
        'MM/dd/yyyy',
      ]);
      await load({ encoding: 'utf-16le', timeFormat: 'dd/MM/yyyy' });
      expect((await store.call('block', { dataset: 'chain', number: 7 })).block.time).toBe(
        '2024-02-01T10:00:00.000Z',
      );
    } finally {
      await store.remove();
    }
  });
});

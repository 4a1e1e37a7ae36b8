import { describe, expect, it } from 'vitest';
import { address, csv, logs, plain, rowsOf, tableLog, topic, type Log } from './records';
import { read } from './support';

const CHUNK_SIZES = [1, 333, 1000, 2 ** 20];
const table = logs.map(tableLog);
const clean = csv(table);
const respell = (change: (each: Log) => object, separator?: string) =>
  csv(
    logs.map((each) => ({ ...tableLog(each), ...change(each) })),
    separator,
  );
const iso = (each: Log) => new Date(Number(each.blockTimestamp) * 1000).toISOString();

const dune = (first: number) =>
  csv(
    logs.map((each) => ({
      block_time: iso(each).replace('T', ' ').replace('Z', ' UTC'),
      block_number: Number(each.blockNumber),
      block_hash: each.blockHash,
      contract_address: each.address,
      ...Object.fromEntries(
        [0, 1, 2, 3].map((position) => [`topic${position + first}`, each.topics[position]]),
      ),
      data: each.data,
      tx_hash: each.transactionHash,
      index: Number(each.logIndex),
      tx_index: Number(each.transactionIndex),
    })),
  );

const SPELLINGS: Record<string, string> = {
  'ethereum-etl': clean,
  Dune: dune(0),
  'Dune with topics from 1 and \\x hex': dune(1).replaceAll('0x', '\\x'),
  'NULL for no topic': dune(0).replace(/,(?=,)/g, ',NULL'),
  semicolons: csv(table, ';'),
  tabs: csv(table, '\t'),
  CRLF: clean.replaceAll('\n', '\r\n'),
  CR: clean.replaceAll('\n', '\r'),
  'a byte order mark and no last line end': `\uFEFF${clean.trimEnd()}`,
  'empty rows': clean.replaceAll('\n', '\n\n,,,,,,,,\n'),
  'title rows': `Pool logs,,,,,,,,\nExported,"5 January, 2024"\n\n${clean}`,
  'joined files': csv(table.slice(0, 5)) + csv(table.slice(5)),
  'a separator after every row': clean.replaceAll('\n', ',\n'),
  'headers as words': clean.replace(/^.*/, (header) => header.replaceAll('_', ' ').toUpperCase()),
  'an index column': csv(table.map((row, index) => ({ '': index, ...row }))),
  'upper-case hex': clean.replace(/0x\w+/g, (digits) => digits.toUpperCase()),
  'bare hex': clean.replace(/0x(?=\w)/g, ''),
  'padded cells': respell((each) => ({
    address: ` ${each.address} `,
    log_index: ` ${Number(each.logIndex)}`,
  })),
  'whole numbers as floats': respell((each) => ({ block_number: `${Number(each.blockNumber)}.0` })),
  'topics as JSON': respell(({ topics }) => ({ topics })),
  'topics as a Python list': respell(
    ({ topics }) => ({ topics: `[${topics.map((t) => `'${t}'`).join(', ')}]` }),
    ';',
  ),
  'topics as a PostgreSQL array': respell(({ topics }) => ({
    topics: `{${topics.map((t) => `"\\\\x${plain(t)}"`).join()}}`,
  })),
  'topics joined by spaces': respell(({ topics }) => ({ topics: topics.join(' ') })),
  'ISO times': respell((each) => ({ block_timestamp: iso(each) })),
  'times in milliseconds': respell((each) => ({ block_timestamp: Number(each.blockTimestamp) * 1000 })),
  'line ends and quotes in cells': respell(() => ({ note: 'one\n"two",\nthree' })),
  'a stray quote in a cell': respell(() => ({ note: 'INCH' })).replace('INCH', '5" disk'),
};

describe('logs in CSV', () => {
  it.each(Object.entries(SPELLINGS))('%s: same rows and lines however it is cut', async (_, text) => {
    const whole = await read(text);
    expect(whole.rows).toEqual(rowsOf(logs));
    expect(whole.notices).toEqual([]);
    for (const chunkBytes of CHUNK_SIZES) expect(await read(text, { chunkBytes })).toEqual(whole);
  });

  it('counts title rows, empty rows and line ends inside cells as lines', async () => {
    const text = `Title\n\n${respell(() => ({ note: 'a\nb' }))}`;
    expect((await read(text)).lines).toMatchObject({ '7-0-0': 4, '7-0-1': 6, '9-1-3': 26 });
  });

  it('fills in the address only where there is none', async () => {
    const text = csv(table.map((row, index) => ({ ...row, address: index === 1 ? '' : row.address })));
    expect((await read(text)).notices).toEqual([
      { count: 1, message: expect.stringMatching(/line 3: .*--address/) },
    ]);
    const { rows, notices } = await read(text, { address: address(77) });
    expect(rows).toEqual(rowsOf(logs.with(1, { ...logs[1], address: address(77) })));
    expect(notices).toEqual([]);
  });
});

describe('bad rows in CSV', () => {
  const withRow = (change: object) => csv(table.with(3, { ...table[3], ...change }));
  const withLine = (change: (line: string) => string) =>
    clean
      .split('\n')
      .map((line, index) => (index === 4 ? change(line) : line))
      .join('\n');

  it.each([
    ['block_number "1.89E+07" is not a whole number', withRow({ block_number: '1.89E+07' })],
    ['the log has no log index', withRow({ log_index: '' })],
    ['block_hash "0x12" is not 32 bytes', withRow({ block_hash: '0x12' })],
    ['address "0x1234" is not an address', withRow({ address: '0x1234' })],
    ['data "0x123" is not whole bytes', withRow({ data: '0x123' })],
    ['the log has 5 topics', withRow({ topics: [1, 2, 3, 4, 5].map(topic).join() })],
    ['the log has topic 1 but not the one before it', withRow({ topics: [null, topic(1)] })],
    ['the row has 2 cells but the header has 9', withLine((line) => line.slice(0, 30))],
    ['the row has 10 cells but the header has 9', withLine((line) => `${line},more`)],
  ])('%s', async (cause, text) => {
    for (const chunkBytes of CHUNK_SIZES) {
      await expect(read(text, { chunkBytes })).rejects.toMatchObject({
        code: 'BAD_ROW',
        message: expect.stringContaining(`input, line 5: ${cause}`),
      });
      const { rows, notices } = await read(text, { chunkBytes, skipBadRows: true });
      expect(rows).toEqual(rowsOf(logs.toSpliced(3, 1)));
      expect(notices).toEqual([{ count: 1, message: expect.stringContaining(cause) }]);
    }
  });

  it('refuses a file that ends inside quotes', async () => {
    await expect(read(clean.slice(0, clean.lastIndexOf('"')))).rejects.toThrow(/line 13: a quoted cell/);
  });

  it('refuses two columns of one name', async () => {
    await expect(read(respell(() => ({ blockNumber: 1 })))).rejects.toThrow(
      /two columns are named block_number/,
    );
  });
});

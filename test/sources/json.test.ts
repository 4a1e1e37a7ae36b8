import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { block, call, log, logs, ndjson, pretty, receipts, reply, rowsOf, tableLog } from './records';
import { read } from './support';

const CHUNK_SIZES = [1, 7, 100, 700, 1500, 5000, 2 ** 20];
const halves = [logs.slice(0, 5), logs.slice(5)];
const tricky = logs.map((each) => ({ note: '"}]\n{[ é \\', ...each, extra: { list: [{}, '}'] } }));

const SPELLINGS: Record<string, string> = {
  'one a line': ndjson(logs),
  'no last line end': ndjson(logs).trimEnd(),
  'CRLF, blank lines and a byte order mark': `\uFEFF\r\n${ndjson(logs).replaceAll('\n', '\r\n\r\n')}`,
  'CR line ends': pretty(logs).replaceAll('\n', '\r'),
  'run together': logs.map((each) => JSON.stringify(each)).join(''),
  'pretty-printed one after another': logs.map(pretty).join('\n'),
  'one array on one line': JSON.stringify(logs),
  'a pretty array': pretty(logs),
  'a pretty array with CRLF': pretty(logs).replaceAll('\n', '\r\n'),
  'an array with one element a line': `[\n${logs.map((each) => JSON.stringify(each)).join(',\n')}\n]\n`,
  'an array a line': ndjson(halves),
  'arrays in an array': pretty(halves),
  'a reply': pretty(reply(logs)),
  'a reply with its id last': JSON.stringify({ result: logs, id: 1 }),
  'a batch of replies': pretty([...halves.map(reply), reply(null), reply([])]),
  'saved calls': halves.map((half) => pretty(call('eth_getLogs', [{}], half))).join('\n'),
  'subscription messages': ndjson(logs.map((result) => ({ method: 'eth_subscription', params: { result } }))),
  "Dune's API": pretty({
    execution_id: 'x',
    result: { rows: logs.map(tableLog), metadata: { row_count: 12 } },
  }),
  'brackets and quotes inside strings': pretty(tricky),
  'keys in changing order': ndjson(
    logs.map((each, index) => (index % 4 === 3 ? Object.fromEntries(Object.entries(each).reverse()) : each)),
  ),
};

describe('logs in JSON', () => {
  it.each(Object.entries(SPELLINGS))('%s: same rows and lines however it is cut', async (_, text) => {
    const whole = await read(text);
    expect(whole.rows).toEqual(rowsOf(logs));
    expect(whole.notices).toEqual([]);
    for (const chunkBytes of CHUNK_SIZES) expect(await read(text, { chunkBytes })).toEqual(whole);
    expect(await read(gzipSync(text), { chunkBytes: 700 })).toEqual(whole);
  });

  it('reads data of any length', async () => {
    const long = [1023, 1024, 1025, 70_000, 3].map((size, i) => ({
      ...log(7, 0, i),
      data: `0x${'aB'.repeat(size)}`,
    }));
    const lower = long.map((each) => ({ ...each, data: each.data.toLowerCase() }));
    expect((await read(ndjson(long))).rows).toEqual(rowsOf(lower));
  });

  it.each([
    ['a reply', reply(logs)],
    [
      'blocks with receipts',
      [7, 8, 9].map((number) => ({ block: block(number), receipts: receipts(number) })),
    ],
  ])('knows the line of each log in %s', async (_, value) => {
    const text = pretty(value);
    // A log opens on the line before its address.
    const expected = text.split('\n').flatMap((line, index) => (line.includes('"address"') ? [index] : []));
    for (const chunkBytes of CHUNK_SIZES) {
      const { lines } = await read(text, { chunkBytes });
      expect(Object.keys(rowsOf(logs).events).map((key) => lines[key])).toEqual(expected);
    }
  });
});

describe('damaged JSON', () => {
  it.each([
    ['lines', ndjson(logs)],
    ['an array', pretty(logs)],
    ['a reply', pretty(reply(logs))],
  ])('names the line of a syntax error in %s', async (_, text) => {
    const at = text.lastIndexOf('"logIndex"', text.length / 2);
    const line = text.slice(0, at).split('\n').length;
    for (const chunkBytes of CHUNK_SIZES) {
      await expect(read(`${text.slice(0, at)}oops${text.slice(at)}`, { chunkBytes })).rejects.toMatchObject({
        code: 'BAD_ROW',
        message: expect.stringContaining(`input, line ${line}: broken JSON`),
      });
    }
  });

  it('refuses a file that is cut short at any point', async () => {
    const text = pretty(call('eth_getLogs', [{}], logs.slice(0, 2)));
    for (let length = 1; length < text.length; length += text.length - length > 30 ? 23 : 1) {
      for (const chunkBytes of [50, 2 ** 20]) {
        await expect(read(text.slice(0, length), { chunkBytes })).rejects.toMatchObject({ code: 'BAD_ROW' });
      }
    }
  });

  it.each([1, 12, 40, 61])('skips only a line that stops after %i characters', async (length) => {
    const lines = ndjson(logs).split('\n');
    lines[4] = lines[4].slice(0, length);
    for (const chunkBytes of CHUNK_SIZES) {
      const { rows, notices } = await read(lines.join('\n'), { chunkBytes, skipBadRows: true });
      expect(rows).toEqual(rowsOf(logs.toSpliced(4, 1)));
      expect(notices).toEqual([{ count: 1, message: expect.stringContaining('input, line 5: skipped') }]);
    }
  });
});

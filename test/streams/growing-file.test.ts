import {
  appendFileSync,
  copyFileSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cutLines, recordAt } from '../../src/main/sources/stream/records';
import { CSV_HEADER, csvLines, csvOf, eventOf, jsonLines, jsonOf, liveStore, numbers } from './steps';

const live = liveStore();
const { expectEvents, expectStatus } = live;

async function followed(text: string | Buffer, options = {}) {
  const path = live.store.textFile('', 'log');
  writeFileSync(path, text);
  await live.follow(path, options);
  return path;
}

const rename = (path: string, to: string) => renameSync(path, to);
function copyAndTruncate(path: string, to: string) {
  copyFileSync(path, to);
  truncateSync(path);
}
function compress(path: string, to: string) {
  writeFileSync(`${to}.gz`, gzipSync(readFileSync(path)));
  rmSync(path);
}

test('a half-written line waits for its end, also across a restart', async () => {
  const [start, rest] = [jsonOf(2).slice(0, 30), jsonOf(2).slice(30)];
  const path = await followed(`\uFEFF${jsonLines(0, 2)}${start}`);
  await expectStatus({ phase: 'live', lag: 30, tally: { events: 2 } });
  await live.restart();
  appendFileSync(path, `${rest}\r\n`);
  await expectEvents([0, 1, 2]);
  await expectStatus({ lag: 0, tally: { events: 3, setAside: 0 } });
});

test('a whole JSON object needs no line end', async () => {
  const path = await followed(jsonOf(0));
  await expectEvents([0]);
  appendFileSync(path, `\n${jsonOf(1)}`);
  await expectEvents([0, 1]);
  const nested = JSON.stringify({ to: {}, ...eventOf(2) });
  await live.restart(() => appendFileSync(path, `\n${nested.slice(0, 8)}`));
  await expectStatus({ phase: 'live', lag: 8 });
  appendFileSync(path, `${nested.slice(8)}\n?\n`);
  await expectStatus({ tally: { events: 3, latestSetAside: [{ where: expect.stringMatching(/line 4$/) }] } });
});

test('a file is not followed a second time through a link', async () => {
  const path = await followed(jsonLines(0, 2));
  symlinkSync(path, `${path}-link`);
  await expect(live.follow(`${path}-link`)).rejects.toThrow(`follows this file already, as ${path}`);
});

describe.each([
  ['JSON', '', jsonLines],
  ['CSV', `${CSV_HEADER}\n`, csvLines],
])('%s', (_, header, lines) => {
  test.each([[rename], [copyAndTruncate]])('survives %o while it runs', async (rotate) => {
    const path = await followed(header + lines(0, 3));
    await expectEvents(numbers(0, 3));
    // The old file ends without a line end, and the new one is longer than it ever was.
    appendFileSync(path, lines(3, 5).trimEnd());
    rotate(path, `${path}.1`);
    appendFileSync(path, header + lines(5, 20));
    await expectEvents(numbers(0, 20));
    expect(await live.status()).toMatchObject({ lastError: null, tally: { setAside: 0 } });
  });

  test.each([[rename], [copyAndTruncate], [compress]])(
    'survives %o twice while it is stopped',
    async (rotate) => {
      const path = live.store.textFile(header + lines(100, 103), 'log');
      rotate(path, `${path}.3`);
      appendFileSync(path, header + lines(0, 3));
      await live.follow(path);
      await expectEvents(numbers(0, 3));
      await live.restart(() => {
        appendFileSync(path, lines(3, 5));
        rotate(path, `${path}.2`);
        appendFileSync(path, header + lines(5, 9));
        rotate(path, `${path}.1`);
        appendFileSync(path, header + lines(9, 12));
      });
      await expectEvents(numbers(0, 12));
      expect(await live.status()).toMatchObject({ lastError: null, tally: { setAside: 0 } });
    },
  );
});

test('a file that held only its header is known to have been rotated', async () => {
  const path = await followed(`${CSV_HEADER}\n${csvLines(0, 2)}`);
  await expectEvents([0, 1]);
  rename(path, `${path}.2`);
  writeFileSync(path, `${CSV_HEADER}\n`);
  const position = () => Object.values(live.store.host.engine.dataset('live').version.record.positions!)[0];
  await expect.poll(position, { timeout: 60_000 }).toMatchObject({ place: { lines: 1 } });
  await live.restart(() => {
    appendFileSync(path, csvLines(2, 4));
    copyAndTruncate(path, `${path}.1`);
    appendFileSync(path, `${CSV_HEADER}\n${csvLines(4, 6)}`);
  });
  await expectEvents(numbers(0, 6));
});

test('a file that is saved anew with more lines is not read twice', async () => {
  const path = await followed(jsonLines(0, 3));
  await expectEvents([0, 1, 2]);
  writeFileSync(`${path}.tmp`, jsonLines(0, 5));
  rename(`${path}.tmp`, path);
  await expectEvents(numbers(0, 5));
});

test('truncation with no copy is reported, and the CSV header is kept', async () => {
  const path = await followed(`${CSV_HEADER}\n${csvLines(0, 3)}`);
  await expectEvents([0, 1, 2]);
  await live.restart(() => writeFileSync(path, csvLines(3, 9)));
  await expectEvents(numbers(0, 9));
  expect((await live.status()).lastError?.message).toContain('no rotated copy');
});

test('lines may end in CR alone', async () => {
  const withCr = (text: string) => text.replaceAll('\n', '\r');
  const path = await followed(withCr(`${CSV_HEADER}\n${csvLines(0, 2)}`));
  await expectEvents([0, 1]);
  appendFileSync(path, withCr(`"c9",Pay,never,2\n${csvLines(3, 4)}`));
  await expectEvents([0, 1, 3]);
  expect((await live.status()).tally?.latestSetAside).toMatchObject([
    { where: expect.stringMatching(/line 4$/) },
  ]);
});

test('the next file may have other columns', async () => {
  const path = await followed(`${CSV_HEADER}\n${csvLines(0, 2)}`);
  await expectEvents([0, 1]);
  rename(path, path.replace('.log', '-2024-01-05.log'));
  writeFileSync(path, 'n;time;clerk;activity;case\n2;2024-02-01;Ann;Pay;c9\n');
  await expectEvents([0, 1, 2]);
  expect((await live.events())[2]).toMatchObject({ case: 'c9', type: 'Pay', attributes: { clerk: 'Ann' } });
});

test('bad rows are set aside with their lines, and cost no others', async () => {
  const rows = [
    `${CSV_HEADER},note`,
    `${csvOf(0)},"two\nlines"`,
    `${csvOf(1)},"stray`,
    `${csvOf(2)},"fine"`,
    'c,Pay,never,3,',
    'x'.repeat(5 * 2 ** 20),
    `${csvOf(4)},K\xf6ln`,
  ];
  await followed(Buffer.from(`${rows.join('\n')}\n`, 'latin1'), { encoding: 'latin1' });
  await expectEvents([0, 2, 4]);
  expect((await live.events()).map(({ attributes }) => attributes.note)).toEqual([
    'two\nlines',
    'fine',
    'Köln',
  ]);
  const { setAside, latestSetAside } = (await live.status()).tally!;
  expect(setAside).toBe(3);
  expect(
    latestSetAside.map(({ where, reason }) => `${where.split(', ')[1]}: ${reason.slice(0, 20)}`).sort(),
  ).toEqual(['line 4: a quoted cell is not', 'line 6: the time (time) is "', 'line 7: it is longer than 4 ']);
});

test('a record with too many fields, or a bad item in a list, spoils no other event', async () => {
  const wide = { ...eventOf(9), wide: Object.fromEntries(numbers(0, 2001).entries()) };
  const lines = [[{ ...eventOf(0), first: 'a' }, 5], wide, { ...eventOf(1), second: 'b' }];
  await followed(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  await expectStatus({ tally: { events: 2, setAside: 2 } });
  expect((await live.events()).map(({ attributes }) => attributes)).toEqual([
    { n: 0, first: 'a' },
    { n: 1, second: 'b' },
  ]);
});

test('columns that are not found stop the source before it has read anything', async () => {
  const path = await followed(Buffer.from('Nr;Was;Wann;n\n1;Pr\xfcfen;13.01.2024 09:00;0\n', 'latin1'));
  await expectStatus({ state: 'failed', lastError: { code: 'NEEDS_MAPPING' }, tally: null });
  await live.follow(path, { case: 'Nr', activity: 'Was', time: 'Wann' });
  await expectEvents([0]);
  // The columns, the encoding and the time format are remembered.
  await live.follow(path);
  appendFileSync(path, Buffer.from('1;Z\xe4hlen;01.02.2024 09:00;1\n', 'latin1'));
  await expectEvents([0, 1]);
  expect(await live.events()).toMatchObject([
    { type: 'Prüfen' },
    { type: 'Zählen', time: '2024-02-01T09:00:00.000Z' },
  ]);
});

test('an open time format is asked once, and then holds', async () => {
  const path = await followed(`${CSV_HEADER}\na,Open,03/04/2024,0\n`);
  const { id, question } = await expectStatus({ state: 'asking', tally: null });
  expect(question?.choices).toEqual(['dd/MM/yyyy', 'MM/dd/yyyy']);
  await expect(live.store.call('answerSource', { id, choice: 'yes' })).rejects.toThrow('one of');
  await live.store.call('answerSource', { id, choice: 'MM/dd/yyyy' });
  await expectEvents([0]);
  await live.restart(() => appendFileSync(path, 'a,Pay,13/04/2024,1\na,Close,05/06/2024,2\n'));
  await expectEvents([0, 2]);
  expect((await live.events()).map(({ time }) => time.slice(0, 10))).toEqual(['2024-03-04', '2024-05-06']);
});

test('rows are cut alike however the bytes arrive', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ',', '"', '\n'), maxLength: 40 });
  const rows = (bytes: Buffer, isComplete: boolean) => {
    const records = cutLines(bytes, isComplete, ',');
    return Array.from(records.ends, (_, at) => recordAt(records, at).toString());
  };
  const property = fc.property(text, text, (first, second) => {
    const early = rows(Buffer.from(first), false);
    const rest = Buffer.from(first + second).subarray(early.join('').length);
    expect([...early, ...rows(rest, true)]).toEqual(rows(Buffer.from(first + second), true));
    expect(early.join('') + rows(rest, true).join('')).toBe(first + second);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

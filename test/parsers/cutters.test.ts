// A file that is cut into chunks of any size gives what a library finds in the whole of it.
import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { readChunks } from '../../src/main/sources/files/chunks';
import { readJsonValues } from '../../src/main/sources/files/json-values';
import { MAX_NESTING } from '../../src/shared/limits';
import { shapeFault } from '../../src/shared/json-shape';
import { TIME } from '../limits/inputs';
import { sheetOf, xlsx } from '../limits/packing';
import { eventsOf, inputsOf, signal } from '../sources/log/support';
import { save, scratch } from '../sources/support';
import { awkwardText, manglings, resultOf, runs } from './mangle';

const chunkSizes = fc.integer({ min: 8, max: 400 });
const HEADER = ['case', 'activity', 'time', 'note'];
/** No cell is blank or padded, which the readers would tidy. */
const cell = awkwardText.map((text) => `x${text}x`);
const tables = fc.array(fc.tuple(cell, cell, fc.constant(TIME), cell), { minLength: 1, maxLength: 12 });
const escaped = (text: string) => text.replace(/[<>&"'\n\t]/g, (mark) => `&#${mark.charCodeAt(0)};`);

async function rowsOf(file: string | Buffer, chunkBytes: number) {
  const events = await eventsOf(file, { chunkBytes });
  return events.map((event) => [event.case, event.activity, event.time.replace('.000', ''), event.note]);
}

/** Whether it is read or refused, the size of the chunks must not matter. */
async function expectOneOutcome(file: Buffer, chunkBytes: number) {
  const cut = await resultOf(() => rowsOf(file, chunkBytes));
  const whole = await resultOf(() => rowsOf(file, 2 ** 20));
  expect(cut.value).toEqual(whole.value);
  return cut.value;
}

describe('CSV', () => {
  const files = fc
    .record({
      rows: tables,
      delimiter: fc.constantFrom(',', ';', '\t'),
      newline: fc.constantFrom('\n', '\r\n'),
      quotes: fc.boolean(),
      isEnded: fc.boolean(),
    })
    .map(({ rows, isEnded, ...style }) => ({
      style,
      text: Papa.unparse([HEADER, ...rows], style) + (isEnded ? style.newline : ''),
    }));

  test('gives the rows that Papa Parse finds', () =>
    fc.assert(
      fc.asyncProperty(files, chunkSizes, async ({ text, style }, size) => {
        const { data } = Papa.parse(text, { ...style, skipEmptyLines: true });
        expect(await rowsOf(text, size)).toEqual(data.slice(1));
      }),
      runs(80),
    ));

  test('reads or refuses a mangled file alike at any chunk size', () =>
    fc.assert(
      fc.asyncProperty(files, manglings(awkwardText), chunkSizes, async ({ text }, mangle, size) => {
        await expectOneOutcome(mangle(text), size);
      }),
      runs(80),
    ));
});

describe('JSON', () => {
  const member = fc.oneof(awkwardText, fc.jsonValue({ maxDepth: 2 }));
  const records = fc.array(fc.record({ a: member, b: fc.array(member, { maxLength: 2 }) }), { minLength: 1 });
  const LAYOUTS = [
    (all: unknown[]) => all.map((each) => JSON.stringify(each)).join('\n'),
    (all: unknown[]) => all.map((each) => JSON.stringify(each, null, 2)).join('\r\n'),
    (all: unknown[]) => all.map((each) => JSON.stringify(each)).join(''),
    (all: unknown[]) => JSON.stringify(all),
    (all: unknown[]) => JSON.stringify(all, null, '\t'),
    (all: unknown[]) => JSON.stringify({ id: 1, result: all, more: {} }, null, 1),
    (all: unknown[]) => JSON.stringify([{ response: { rows: all } }]),
  ];
  const unwrapped = (value: any): unknown[] =>
    Array.isArray(value) ? value.flatMap(unwrapped) : (value?.result ?? value?.response?.rows ?? [value]);

  async function recordsOf(file: string | Buffer, chunkBytes: number) {
    const [input] = await inputsOf(save(file));
    const found: unknown[] = [];
    for await (const { chunk } of readChunks(input, { chunkBytes, scratch, signal })) {
      if (chunk.format !== 'json') return undefined;
      let isBroken = false;
      readJsonValues(chunk, {
        document: ({ value }) => chunk.holds !== 'outline' && found.push(...unwrapped(value)),
        broken: () => (isBroken = true),
      });
      if (isBroken) return undefined;
    }
    return found;
  }

  test('gives the records that JSON.parse finds, in every layout', () =>
    fc.assert(
      fc.asyncProperty(records, fc.constantFrom(...LAYOUTS), chunkSizes, async (all, write, size) => {
        expect(await recordsOf(write(all), size)).toEqual(JSON.parse(JSON.stringify(all)));
      }),
      runs(150),
    ));

  test('gives for a mangled log what JSON.parse finds in it, or a typed error', () =>
    fc.assert(
      fc.asyncProperty(
        tables,
        fc.nat(4),
        manglings(awkwardText),
        chunkSizes,
        async (rows, layout, mangle, size) => {
          const events = rows.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));
          const file = mangle(LAYOUTS[layout](events));
          const { value } = await resultOf(() => rowsOf(file, size));
          // Other bytes are read in a legacy encoding.
          for (const [id, activity] of (isUtf8(file) && value) || []) {
            const literals = file
              .toString()
              .match(/"(?:[^"\\]|\\.)*"/g)!
              .map((text) => JSON.parse(text));
            expect(literals).toEqual(expect.arrayContaining([id, activity]));
          }
          // A file that lost its end must not pass for a whole list.
          const text = file.toString().trimEnd();
          if (layout < 3 || !text.startsWith('[') || text.endsWith(']')) return;
          expect(value).toBeUndefined();
        },
      ),
      runs(100),
    ));

  test('finds the nesting of a value, whatever its strings hold', () =>
    fc.assert(
      fc.property(fc.array(awkwardText), fc.integer({ min: -3, max: 3 }), (texts, more) => {
        let value: unknown = [];
        for (let depth = 1; depth < MAX_NESTING + more; depth++)
          value = depth % 2 ? [texts[depth % 7] ?? '', value] : { [texts[depth % 5] ?? '']: value };
        expect(shapeFault(JSON.stringify(value)) !== undefined).toBe(more > 0);
      }),
      runs(50),
    ));
});

describe('XES', () => {
  const filler = fc.constantFrom(
    '',
    '',
    '\n  ',
    '<!-- </trace> -->',
    '<?note </trace> ?>',
    '<![CDATA[</trace><!--]]>',
    '<!-- <![CDATA[ -->',
  );
  const files = fc
    .tuple(tables, fc.infiniteStream(filler), fc.constantFrom('"', "'"))
    .map(([rows, fillers, quote]) => {
      const attribute = (type: string, key: string, value: string) =>
        `<${type} key="${key}" value=${quote}${escaped(value)}${quote}/>${fillers.next().value}`;
      const traces = rows.map(
        ([id, activity, time, note]) =>
          `<trace>${attribute('string', 'concept:name', id)}<event>${attribute('string', 'concept:name', activity)}` +
          `${attribute('date', 'time:timestamp', time)}${attribute('string', 'note', note)}</event></trace>${fillers.next().value}`,
      );
      return { rows, text: `<?xml version="1.0"?>\n<log>${traces.join('')}</log>` };
    });

  function isWellFormed(text: string) {
    let isBroken = false;
    const parser = new SaxesParser();
    parser.on('error', () => (isBroken = true));
    parser.write(text.trimStart()).close();
    return !isBroken;
  }

  test('gives the events that were written, whatever comments hold', () =>
    fc.assert(
      fc.asyncProperty(files, chunkSizes, async ({ rows, text }, size) => {
        expect(isWellFormed(text)).toBe(true);
        expect(await rowsOf(text, size)).toEqual(rows);
      }),
      runs(60),
    ));

  test('refuses at any chunk size a mangled file that saxes refuses', () =>
    fc.assert(
      fc.asyncProperty(files, manglings(awkwardText), chunkSizes, async ({ text }, mangle, size) => {
        const file = mangle(text);
        const rows = await expectOneOutcome(file, size);
        if (isWellFormed(file.toString())) return;
        expect(rows).toBeUndefined();
      }),
      runs(80),
    ));
});

describe('a sheet', () => {
  const books = fc.tuple(tables, fc.infiniteStream(fc.nat(2))).map(([rows, forms]) => {
    const shared: string[] = [];
    const cellOf = (text: string) =>
      [
        () => `<c t="inlineStr"><is><t>${escaped(text)}</t></is></c>`,
        () => `<c t="str"><v>${escaped(text)}</v></c>`,
        () => `<c t="s"><v>${shared.push(`<si><t>${escaped(text)}</t></si>`) - 1}</v></c>`,
      ][forms.next().value]();
    const sheet = sheetOf([HEADER, ...rows].map((row) => `<row>${row.map(cellOf).join('')}</row>`).join(''));
    return { rows, sheet, strings: `<sst>${shared.join('')}</sst>` };
  });

  test('gives the cells that were written', () =>
    fc.assert(
      fc.asyncProperty(books, chunkSizes, async ({ rows, ...parts }, size) => {
        expect(await rowsOf(xlsx(parts), size)).toEqual(rows);
      }),
      runs(30),
    ));

  test('gives them for a mangled archive too, or else a typed error', () =>
    fc.assert(
      fc.asyncProperty(books, manglings(), async ({ rows, ...parts }, mangle) => {
        const { value = rows } = await resultOf(() => rowsOf(mangle(xlsx(parts)), 100));
        expect(value).toEqual(rows);
      }),
      runs(100),
    ));
});

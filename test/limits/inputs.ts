// Files on both sides of each limit, for the tests and for bench/limits.ts.
import { gzipSync } from 'node:zlib';
import { tableFromArrays } from 'apache-arrow';
import { MIB } from '../../src/shared/sizes';
import {
  arrow,
  deflatedZip,
  gzipRun,
  inlineRow,
  packZstd,
  parquet,
  parquetClaiming,
  sheetOf,
  xlsx,
  zstdZeros,
} from './packing';

export const TIME = '2024-01-05T10:00:00Z';
export const HEADER = 'case,activity,time';
export const many = <T>(length: number, make: (at: number) => T) =>
  Array.from({ length }, (_, at) => make(at));
export const jsonEvent = (more = '') => `{"case":"c","activity":"a","time":"${TIME}"${more}}\n`;
export const xesEvent = (more = '') =>
  `<event><string key="concept:name" value="a"/><date key="time:timestamp" value="${TIME}"/>${more}</event>`;
export const xesTrace = (inside = xesEvent()) =>
  `<trace><string key="concept:name" value="c"/>${inside}</trace>`;
export const xes = (traces: string, prolog = '') => `<?xml version="1.0"?>${prolog}<log>${traces}</log>`;
export const sheetEvents = (more = '') =>
  sheetOf(inlineRow('case', 'activity', 'time', 'note') + inlineRow('c', 'a', TIME, 'n') + more);

const nested = (open: string, close: string, depth: number) => open.repeat(depth) + close.repeat(depth);
const deepJson = (depth: number) => jsonEvent(`,"deep":${nested('[', ']', depth - 1)}`);
const deepXes = (depth: number) => xes(xesTrace(xesEvent(nested('<list key="l">', '</list>', depth - 3))));
const wideCsv = (columns: number) =>
  `${HEADER},${many(columns - 3, (at) => `c${at}`).join()}\nc,a,${TIME}${',1'.repeat(columns - 3)}\n`;
const sharedRow =
  '<row><c t="s"><v>1</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="s"><v>0</v></c></row>';
const sharing = (length: number, rows: number) =>
  xlsx({
    sheet: sheetEvents(sharedRow.repeat(rows)),
    strings: `<sst>${['x'.repeat(length), 'a', TIME].map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  });
const LAUGHS = `<!DOCTYPE log [<!ENTITY e0 "ha">${many(30, (at) => `<!ENTITY e${at + 1} "&e${at};&e${at};">`).join('')}]>`;

/** The writer keeps a packed buffer only if it is shorter than the plain one, and tries its codec first. */
const arrowOf = (bomb: Buffer) =>
  arrow(tableFromArrays({ case: new Uint8Array(MIB) }), 'ZSTD', (plain) =>
    plain.length === MIB ? bomb : packZstd(plain),
  );

/** The file's last page ends with the codes of its values, which are all different from their neighbours. */
function endlessRun(): Buffer {
  const file = parquet([{ name: 'case', data: many(800, (at) => 'ab'[at % 2]) }]);
  file.set([0xfe, 0xff, 0xff, 0xff, 0x0f], file.indexOf(Buffer.alloc(8, 0xaa)) - 2);
  return file;
}

type Make = () => string | Buffer;

/** Each with what its refusal says. */
export const BEYOND: Record<string, [make: Make, cause: string]> = {
  'a CSV quote that stays open for 1 GiB': [
    () => gzipRun(`${HEADER}\nc,a,${TIME}\nc,"`, 'some words ', 1024),
    'within 64 MiB',
  ],
  'a JSON string of 1 GiB': [() => gzipRun('{"case":"', 'some words ', 1024), 'within 64 MiB'],
  'JSON that nests 513 deep': [() => deepJson(513), 'nests more than 512 deep'],
  'a million open lists': [() => '['.repeat(MIB), 'nests more than 512 deep'],
  'a million open replies': [() => '{"result":'.repeat(MIB), 'nests more than 512 deep'],
  'a record of 3 million objects': [() => jsonEvent(`,"all":[${'{},'.repeat(3e6)}{}]`), 'objects and lists'],
  'XES that nests 513 deep': [() => deepXes(513), 'nests more than 512 deep'],
  'XES with a billion laughs': [
    () => xes(xesTrace(xesEvent('<string key="k" value="&e30;"/>')), LAUGHS),
    'undefined entity',
  ],
  'XES with 100,000 open comments': [
    () => xes(xesTrace() + '<!-- </trace>'.repeat(1e5)),
    'the XML is broken',
  ],
  '2,001 CSV columns': [() => wideCsv(2001), 'more than 2000 columns'],
  'a new JSON key on every line': [
    () => many(50_000, (at) => jsonEvent(`,"k${at}":1`)).join(''),
    'more than 2000 columns',
  ],
  'a column name of 4,097 characters': [
    () => jsonEvent(`,"${'k'.repeat(4097)}":1`),
    'more than 4096 characters',
  ],
  '100,000 unclosed JSON lines': [() => jsonEvent() + '{"a":1\n'.repeat(1e5), 'line 2'],
  '100,000 bare words on a JSON line': [() => jsonEvent() + 'x '.repeat(1e5), 'line 2'],
  '100,000 stray CSV quotes': [() => `${HEADER}\nc,a,${TIME}\n${'"a"b,c\n'.repeat(1e5)}`, 'line 3'],
  '200,000 CSV columns': [() => wideCsv(200_000), 'within 256 KiB'],
  'a CSV row of 1 GiB of cells': [
    () => gzipRun(`${HEADER}\nc,a,${TIME}\n`, '"a,",b,', 1024),
    'more than 16384 cells',
  ],
  'gzip of 1 GiB of one byte': [() => gzipRun('PAR1', '\0', 1024), 'more than 1000 times'],
  'a zipped CSV file that unpacks to 4 GB': [
    () => deflatedZip([['log.csv', `${HEADER}\nc,a,${TIME}\n`, 4e9]]),
    'more than 1000 times',
  ],
  'a sheet that unpacks to 4 GB': [
    () => xlsx({ sheet: sheetEvents(), statedSheetBytes: 4e9 }),
    'more than 1000 times',
  ],
  'a sheet larger than it says': [
    () => xlsx({ sheet: sheetEvents(' '.repeat(MIB)), statedSheetBytes: 1000 }),
    'too many bytes',
  ],
  'shared texts of 257 MiB': [
    () => xlsx({ sheet: sheetEvents(), statedStringBytes: 257 * MIB }),
    'more than 256 MiB',
  ],
  'a long shared text in every row': [() => sharing(100_000, 20_000), 'more than 1000 times'],
  'a workbook cell of 131,073 characters': [() => sharing(131_073, 1), 'more than 131072 characters'],
  '10,001 sheets': [() => xlsx({ sheet: sheetEvents(), sheets: 10_001 }), 'more than 10000 sheets'],
  'a sheet that nests 513 deep': [
    () => xlsx({ sheet: nested('<a>', '</a>', 513) }),
    'nests more than 512 deep',
  ],
  'a sheet with a billion laughs': [
    () => xlsx({ sheet: LAUGHS + sheetEvents(inlineRow('&e30;')) }),
    'undefined entity',
  ],
  'a Parquet page of 2 GB': [() => parquetClaiming(2e9, 1), 'more than 256 MiB'],
  'a Parquet page of 100 MB in 1 KB': [() => parquetClaiming(1e8, 1), 'more than 1000 times'],
  'a Parquet page of 2 billion values': [() => parquetClaiming(100, 2e9), 'values, the most'],
  'a zstd page that holds 8 GiB more than it says': [
    () => parquet([{ name: 'case', data: ['c'] }], 'ZSTD', () => zstdZeros(8192)),
    'bytes that it states',
  ],
  'a gzip page that holds 1 GiB more than it says': [
    () => parquet([{ name: 'case', data: ['c'] }], 'GZIP', () => gzipRun('', '\0', 1024)),
    'bytes that it states',
  ],
  'a Parquet run of 2 billion codes': [endlessRun, 'longer than any page'],
  'an Arrow buffer of 2 GiB': [() => arrowOf(zstdZeros(2048)), 'more than 1000 times'],
};

/** Each with the events that it holds. */
export const BELOW: Record<string, [make: Make, events: number]> = {
  'JSON that nests 512 deep': [() => deepJson(512), 1],
  'objects that nest 512 deep around a long number': [
    () => jsonEvent(`,"d":${'{"d":'.repeat(511)}1${'0'.repeat(30)}${'}'.repeat(511)}`),
    1,
  ],
  'XES that nests 512 deep': [() => deepXes(512), 1],
  'a CSV cell of 200,000 commas': [() => `${HEADER},note\nc,a,${TIME},"${'a,'.repeat(200_000)}"\n`, 1],
  '2,000 CSV columns': [() => wideCsv(2000), 1],
  'a column name of 4,096 characters': [() => jsonEvent(`,"${'k'.repeat(4096)}":1`), 1],
  'a workbook cell of 131,072 characters': [() => sharing(131_072, 1), 2],
  'a trace that repeats an attribute': [
    () => xes(xesTrace(`<int key="n" value="1"/>${xesEvent()}`.repeat(20_000))),
    20_000,
  ],
};

/** Too slow for a test. */
export const LARGE_BEYOND: typeof BEYOND = {
  'gzip of 1 GiB of empty lines': [
    () => gzipRun(`${HEADER}\nc,a,${TIME}\n`, '\n', 1024),
    'more than 1000 times',
  ],
  'an XES trace of 1 GiB': [
    () => gzipRun('<?xml version="1.0"?><log><trace>', xesEvent(), 1024),
    'within 256 MiB',
  ],
};

const timeAt = (second: number) => new Date(Date.parse(TIME) + second * 1000).toISOString();

/** Made at two sizes, to show how time and memory grow. Each gives a file and its events. */
export const GROWING: Record<string, [make: (size: number) => [string | Buffer, number], largest: number]> = {
  'MiB in one CSV cell': [
    (size) => [`${HEADER},note\nc,a,${TIME},n\nc,a,${TIME},${'word '.repeat((size * MIB) / 5)}\n`, 2],
    60,
  ],
  'MiB in one JSON string': [(size) => [jsonEvent(`,"note":"${'word '.repeat((size * MIB) / 5)}"`), 1], 60],
  'objects in one record': [(size) => [jsonEvent(`,"all":[${'{},'.repeat(size)}{}]`), 1], 2e6],
  'events in one XES trace': [(size) => [xes(xesTrace(xesEvent().repeat(size))), size], 1e6],
  'equal rows, gzipped 400 times over': [
    (size) => [gzipSync(`${HEADER}\n${`c,a,${TIME}\n`.repeat(size)}`), size],
    4e6,
  ],
  'event types': [
    (size) => [`${HEADER}\n${many(size, (at) => `c${at >> 3},a${at},${timeAt(at)}\n`).join('')}`, size],
    1e6,
  ],
  'rows that each fill one of 1,997 columns': [
    (size) => [many(size, (at) => jsonEvent(`,"k${at % 1997}":1`)).join(''), size],
    200_000,
  ],
};

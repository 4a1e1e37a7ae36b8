// One bloom filter for each page of events, over its (column, value) terms. The filters stand as the columns
// of a bit matrix that is stored row by row, so a term is tested against every page by reading its few rows.
// Each row with a bit set is one checksummed page; the footer lists them, and any other reads as zeros.
import { extend, firstWhere, type Range } from '../../../shared/ranges';
import { borrow, withArena } from '../store/arena';
import { gather } from '../store/batch-kernels';
import type { Dictionary } from '../store/dictionary';
import { fingerprint, mix } from '../store/fingerprint';
import { metering } from '../store/meter';
import { CHECKSUM_BYTES, PageWriter, readFooter, readPage } from '../store/paged-file';
import { consecutive } from '../store/row-numbers';
import { columnOf, eventTable, type ColumnRef, type Schema } from '../store/schema';
import type { Segment } from '../store/segment';
import type { ByteSource, Storage } from '../store/storage';
import type { IndexType } from './index-file';

export const ROWS_PER_TERM = 8;
const FALSE_POSITIVES = 0.0005;
const FEWEST_ROWS = 256;
/** A window has fewer pages where they may hold more terms than this. */
const USUAL_PAGE_TERMS = 1024;
const MOST_BITS_PER_TERM = 32;

interface Footer {
  rows: number;
  rowBytes: number;
  stored: Range[];
}

/** From the fingerprints of a column's name and of a value. */
export function termOf(column: number, print: number): number {
  return mix(print + Math.imul(column | 1, 0x7feb352d));
}

/** A log's attributes. Their numbers are searched by size rather than by spelling, and so are no terms. */
function mayBeNumbers({ measures, tables }: Schema, { table, column }: ColumnRef): boolean {
  return measures !== undefined && !Object.hasOwn(tables[table].columns, column);
}

/** Only digits, points, commas and minus signs. */
function isNumeral(bytes: Buffer, start: number, end: number): boolean {
  while (start < end && bytes[start] >= 0x2c && bytes[start] <= 0x39 && bytes[start] !== 0x2f) start++;
  return start === end;
}

export function isTerm(schema: Schema, ref: ColumnRef, value: Buffer): boolean {
  return !mayBeNumbers(schema, ref) || !isNumeral(value, 0, value.length);
}

export function columnPrint(name: string): number {
  return fingerprint(Buffer.from(name));
}

function rowOf(term: number, probe: number, rows: number): number {
  return (mix((term + Math.imul(probe, 0x9e3779b9)) | 0) * 2 ** -32 * rows) | 0;
}

class BloomWindow {
  private readonly footer: Footer;
  /** How many rows the file holds before each of the footer's ranges. */
  private readonly storedBefore = [0];
  private readonly firstKey: number;

  constructor(
    private readonly storage: Storage,
    private readonly source: ByteSource,
  ) {
    this.footer = readFooter<Footer>(source);
    this.firstKey = storage.reserveKeys(this.footer.rows);
    this.footer.stored.forEach(([from, to], at) =>
      this.storedBefore.push(this.storedBefore[at] + to - from + 1),
    );
  }

  /** A bit for each page that may hold one of the terms. */
  pagesWith(terms: number[]): Uint8Array {
    const { rows, rowBytes } = this.footer;
    const pages = new Uint8Array(rowBytes);
    const candidates = new Uint8Array(rowBytes);
    for (const term of terms) {
      candidates.fill(0xff);
      let any = 1;
      for (let probe = 0; probe < ROWS_PER_TERM && any; probe++) {
        const row = this.row(rowOf(term, probe, rows));
        any = 0;
        if (row) for (let byte = 0; byte < rowBytes; byte++) any |= candidates[byte] &= row[byte];
      }
      if (any) for (let byte = 0; byte < rowBytes; byte++) pages[byte] |= candidates[byte];
    }
    return pages;
  }

  private row(row: number): Buffer | undefined {
    const { stored, rowBytes } = this.footer;
    const at = firstWhere(stored.length, (index) => stored[index][1] >= row);
    if (at === stored.length || stored[at][0] > row) return undefined;
    if (metering.meter) metering.meter.bloomRows++;
    const slot = this.storedBefore[at] + row - stored[at][0];
    const size = rowBytes + CHECKSUM_BYTES;
    const key = this.firstKey + slot;
    return (
      this.storage.cached(key) ?? this.storage.remember(key, readPage(this.source, slot * size, size), size)
    );
  }
}

function placesOf({ schema, entry }: Segment): number {
  return Math.ceil(entry.storedRows[eventTable(schema)] / entry.pageRows);
}

/** The distinct terms of each page. */
function termsByPage(segment: Segment): Uint32Array[] {
  const { pageRows, distinct } = segment.entry;
  const table = eventTable(segment.schema);
  const reader = segment.open();
  const counts = new Uint32Array(placesOf(segment));
  const terms = borrow(Uint32Array, counts.length * distinct.pageTerms);
  const printsOf = new Map<Dictionary, Uint32Array>();
  for (const name of reader.columnNames(table)) {
    const column = reader.column(table, name);
    if (column.type !== 'coded' || columnOf(segment.schema.tables[table], name).index !== 'term') continue;
    const salt = columnPrint(name);
    const codes = gather(column.codes.all(), consecutive(0, column.codes.length), Uint32Array);
    const prints = printsOf.get(column.dictionary) ?? column.dictionary.prints();
    printsOf.set(column.dictionary, prints);
    /** The page that a code was last seen in. One that is no term counts as seen in all. */
    const lastPage = borrow(Int32Array, prints.length + 1).fill(-1);
    lastPage[0] = counts.length;
    if (mayBeNumbers(segment.schema, { table, column: name })) {
      const { offsets, data } = column.dictionary.values.all();
      for (let code = 1; code <= prints.length; code++)
        if (isNumeral(data, offsets[code - 1], offsets[code])) lastPage[code] = counts.length;
    }
    for (let page = 0, row = 0; page < counts.length; page++) {
      for (const end = Math.min(codes.length, row + pageRows); row < end; row++) {
        const code = codes[row];
        if (lastPage[code] >= page) continue;
        lastPage[code] = page;
        terms[page * distinct.pageTerms + counts[page]++] = termOf(salt, prints[code - 1]);
      }
    }
  }
  return Array.from(counts, (count, page) =>
    terms.slice(page * distinct.pageTerms, page * distinct.pageTerms + count),
  );
}

/** Eight pages make one byte of each row, which is gathered first in a column small enough for the processor's cache. */
function fillMatrix(pages: Uint32Array[], { rows, rowBytes }: Footer): Uint8Array {
  const matrix = new Uint8Array(rows * rowBytes);
  const column = new Uint8Array(rows);
  for (let byte = 0; byte < rowBytes; byte++) {
    pages.slice(byte * 8, byte * 8 + 8).forEach((terms, bit) => {
      for (let at = 0; at < terms.length; at++)
        for (let probe = 0; probe < ROWS_PER_TERM; probe++) column[rowOf(terms[at], probe, rows)] |= 1 << bit;
    });
    for (let row = 0; row < rows; row++) matrix[row * rowBytes + byte] = column[row];
    column.fill(0);
  }
  return matrix;
}

/** Enough rows to hold the expected share of falsely matching pages under the target, unless that takes more than `most`. */
function rowsFor(pages: Uint32Array[], most: number): number {
  const falsePages = (rows: number): number =>
    pages.reduce(
      (sum, { length }) => sum + (1 - Math.exp((-ROWS_PER_TERM * length) / rows)) ** ROWS_PER_TERM,
      0,
    );
  let rows = FEWEST_ROWS;
  while (rows < most && falsePages(rows) > FALSE_POSITIVES * pages.length) rows = Math.ceil(rows * 1.05);
  return rows;
}

export const bloomWindows: IndexType<BloomWindow> = {
  type: 'bloom',
  format: 3,
  fillOf: (segment, { windowPages }) =>
    (placesOf(segment) / windowPages) * Math.max(1, segment.entry.distinct.pageTerms / USUAL_PAGE_TERMS),
  placesOf,
  open: (storage, source) => new BloomWindow(storage, source),

  build(segments, { windowPages }) {
    const pages = segments.flatMap((segment) => withArena(() => termsByPage(segment)));
    // A few wide pages among many narrow ones would otherwise make every filter as large as theirs.
    const mostRows = (USUAL_PAGE_TERMS * MOST_BITS_PER_TERM * windowPages) / pages.length;
    const footer: Footer = {
      rows: rowsFor(pages, mostRows),
      rowBytes: Math.ceil(pages.length / 8),
      stored: [],
    };
    const { rows, rowBytes } = footer;
    const matrix = fillMatrix(pages, footer);
    const writer = new PageWriter();
    for (let row = 0; row < rows; row++) {
      const bits = matrix.subarray(row * rowBytes, (row + 1) * rowBytes);
      if (bits.every((byte) => byte === 0)) continue;
      writer.copy(bits);
      extend(footer.stored, row);
    }
    return writer.finish(footer);
  },
};

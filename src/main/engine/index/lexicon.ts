// A lexicon is the companion of up to 32 segments, and names them by the bits of a mask. For each column with a
// dictionary of its own it holds the distinct values in byte order, each with its mask. Where values are text it also
// holds the fingerprints of their words, and for each segment the least and greatest number that they can be read as.
import { firstWhere, type Range } from '../../../shared/ranges';
import type { BytesColumn } from '../store/batch';
import { gatherBytes } from '../store/batch-kernels';
import { BytesReader, writeBytes, type BytesLayout } from '../store/bytes-column';
import { sortByFingerprint } from '../store/fingerprint';
import { NumberReader, writeNumbers, type NumberLayout } from '../store/number-column';
import { PageWriter, readFooter } from '../store/paged-file';
import { eventTable, ownsDictionary, type Schema } from '../store/schema';
import type { SegmentReader } from '../store/segment-reader';
import type { ByteSource, Storage } from '../store/storage';
import { ValueSet } from '../store/value-set';
import type { IndexType } from './index-file';
import { PrintTable, writePrintTable, type PrintTableLayout } from './print-table';
import { wordPrints } from './words';

const MASK_BITS = 32;
export const EVERY_SEGMENT = -1;
/** Longer values are not listed. */
export const LONGEST_VALUE = 256;
/** A range with more values than this is taken to reach every segment that has the column. */
const MOST_MASKS = 4096;

/** From the first up to, but without, the second. */
export interface ValueRange {
  from: Buffer;
  before?: Buffer;
}

export function startingWith(prefix: Buffer): ValueRange {
  const before = Buffer.from(prefix.subarray(0, prefix.findLastIndex((byte) => byte < 0xff) + 1));
  before[before.length - 1]++;
  return { from: prefix, before: before.length > 0 ? before : undefined };
}

export function exactly(value: Buffer): ValueRange {
  return { from: value, before: Buffer.concat([value], value.length + 1) };
}

interface ColumnLayout {
  values: BytesLayout;
  masks: NumberLayout;
  /** The segments that have the column, and those that have a value too long to list. */
  present: number;
  long: number;
  /** By measure and segment. */
  bounds: Record<string, (Range | null)[]>;
}

interface Footer {
  columns: [name: string, ColumnLayout][];
  words: PrintTableLayout;
}

class Lexicon {
  private readonly columns: Map<string, ColumnLayout>;
  private readonly readers = new Map<string, { values: BytesReader; masks: NumberReader<Uint32Array> }>();
  private readonly words: PrintTable;

  constructor(
    private readonly storage: Storage,
    private readonly source: ByteSource,
  ) {
    const footer = readFooter<Footer>(source);
    this.columns = new Map(footer.columns);
    this.words = new PrintTable(storage, source, footer.words);
  }

  having(column: string): number {
    return this.columns.get(column)?.present ?? 0;
  }

  withWords(text: string): number {
    return wordPrints(text).reduce((all, print) => {
      let mask = 0;
      this.words.each(print, print, (_, segments) => (mask |= segments));
      return all & mask;
    }, EVERY_SEGMENT);
  }

  withNumbers(column: string, measure: string, [min, max]: Range): number {
    const bounds = this.columns.get(column)?.bounds[measure] ?? [];
    return bounds.reduce(
      (mask, each, at) => (each && each[0] <= max && each[1] >= min ? mask | (1 << at) : mask),
      0,
    );
  }

  withValues(column: string, range: ValueRange): number {
    let mask = this.columns.get(column)?.long ?? 0;
    let count = 0;
    for (const [, segments] of this.list(column, range)) {
      if (++count > MOST_MASKS) return this.having(column);
      mask |= segments;
    }
    return mask;
  }

  *list(column: string, { from, before }: ValueRange): Generator<[value: Buffer, mask: number]> {
    const layout = this.columns.get(column);
    if (!layout) return;
    const { storage, source } = this;
    const reader = this.readers.get(column) ?? {
      values: new BytesReader(storage, source, layout.values),
      masks: new NumberReader(storage, source, layout.masks, Uint32Array),
    };
    this.readers.set(column, reader);
    const { length } = layout.values;
    const valueAt = (row: number): Buffer => reader.values.at(row) ?? Buffer.alloc(0);
    for (let row = firstWhere(length, (at) => valueAt(at).compare(from) >= 0); row < length; row++) {
      const value = valueAt(row);
      if (before && value.compare(before) >= 0) return;
      yield [value, reader.masks.at(row)];
    }
  }
}

interface Distinct {
  values: BytesColumn;
  masks: number[];
}

function distinctValues(readers: SegmentReader[], table: number, name: string): Distinct {
  const set = new ValueSet();
  const masks: number[] = [];
  readers.forEach((reader, at) => {
    const column = reader.column(table, name);
    if (column.type !== 'coded') return;
    for (const code of set.codesOf(column.dictionary.values.all())) masks[code - 1] |= 1 << at;
  });
  return { values: set.values, masks };
}

function byteOrder({ offsets, data, valid }: BytesColumn): number[] {
  return Array.from(valid.keys()).sort((a, b) => {
    let i = offsets[a];
    let j = offsets[b];
    const endA = offsets[a + 1];
    const endB = offsets[b + 1];
    for (; i < endA && j < endB; i++, j++) if (data[i] !== data[j]) return data[i] - data[j];
    return endA - i - (endB - j);
  });
}

/** A number of very many digits, as bounds hold it: JSON has no infinity. */
export function finite(number: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, number));
}

function widen(bounds: (Range | null)[], mask: number, number: number): void {
  const value = finite(number);
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const each = (bounds[31 - Math.clz32(rest & -rest)] ??= [value, value]);
    if (value < each[0]) each[0] = value;
    if (value > each[1]) each[1] = value;
  }
}

function writeColumn(
  writer: PageWriter,
  { measures }: Schema,
  { values, masks }: Distinct,
  words: Map<number, number>,
  pageRows: number,
): ColumnLayout {
  const bounds: ColumnLayout['bounds'] = {};
  const { offsets, data } = values;
  const listed: number[] = [];
  const measured = Object.entries(measures ?? {});
  let [present, long] = [0, 0];
  for (const id of byteOrder(values)) {
    const mask = masks[id];
    present |= mask;
    if (offsets[id + 1] - offsets[id] > LONGEST_VALUE) long |= mask;
    else listed.push(id);
    if (!measures) continue;
    const text = data.toString('utf8', offsets[id], offsets[id + 1]);
    for (const print of wordPrints(text)) words.set(print | 0, (words.get(print | 0) ?? 0) | mask);
    for (const [name, measure] of measured) {
      const number = measure(text);
      if (number !== undefined) widen((bounds[name] ??= []), mask, number);
    }
  }
  return {
    values: writeBytes(writer, gatherBytes(values, Uint32Array.from(listed)), pageRows),
    masks: writeNumbers(
      writer,
      Uint32Array.from(listed, (id) => masks[id]),
      pageRows,
    ),
    present,
    long,
    bounds,
  };
}

export const lexicons: IndexType<Lexicon> = {
  type: 'lexicon',
  format: 1,
  fillOf: ({ entry }, { lexiconValues }) => Math.max(1 / MASK_BITS, entry.distinct.values / lexiconValues),
  placesOf: () => 1,
  open: (storage, source) => new Lexicon(storage, source),

  build(segments, { pageRows }) {
    const { schema } = segments[0];
    const table = eventTable(schema);
    // Held here, since the cache has no room for the footers of many wide segments.
    const readers = segments.map((segment) => segment.open());
    const names = [...new Set(readers.flatMap((reader) => reader.columnNames(table)))];
    const writer = new PageWriter();
    const words = new Map<number, number>();
    const columns = names
      .filter((column) => ownsDictionary(schema, { table, column }))
      .map((name): [string, ColumnLayout] => [
        name,
        writeColumn(writer, schema, distinctValues(readers, table, name), words, pageRows),
      ]);
    const sorted = sortByFingerprint(Uint32Array.from(words.keys()), Uint32Array.from(words.values()));
    return writer.finish({ columns, words: writePrintTable(writer, sorted, pageRows) } satisfies Footer);
  },
};

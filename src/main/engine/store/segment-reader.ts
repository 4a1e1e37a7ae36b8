import { extend, firstWhere, type Range } from '../../../shared/ranges';
import { BytesReader } from './bytes-column';
import { Dictionary } from './dictionary';
import { NumberReader } from './number-column';
import { readFooter } from './paged-file';
import { columnOf, KEY, type Schema } from './schema';
import { PARENT, type SegmentFooter } from './segment-writer';
import type { ByteSource, Storage } from './storage';

/** A column's part of the footer, its reader, and its current page. */
const COLUMN_BYTES = 3 * 1024;

export interface CodedColumn {
  type: 'coded';
  codes: NumberReader<Uint32Array>;
  dictionary: Dictionary;
}

export type Column =
  | { type: 'null' }
  | { type: 'number'; values: NumberReader<Float64Array> }
  | { type: 'bytes'; values: BytesReader }
  | CodedColumn;

/** The columns of one segment, hidden rows included. Nothing is read until it is asked for. */
export class SegmentReader {
  /** For each table, its own part of the order key. */
  readonly keys: NumberReader<Float64Array>[];
  /** At `n`, for each row of table `n + 1`, its parent's row. */
  private readonly parents: NumberReader<Uint32Array>[];
  private readonly footer: SegmentFooter;
  private readonly columns: Map<string, Column>[];
  private readonly dictionaries = new Map<string, Dictionary>();

  constructor(
    readonly schema: Schema,
    private readonly storage: Storage,
    private readonly source: ByteSource,
  ) {
    this.footer = readFooter<SegmentFooter>(source);
    const { tables } = this.footer;
    this.keys = tables.map(({ numbers }) => new NumberReader(storage, source, numbers[KEY], Float64Array));
    this.parents = tables
      .slice(1)
      .map(({ numbers }) => new NumberReader(storage, source, numbers[PARENT], Uint32Array));
    this.columns = this.keys.map((values) => new Map([[KEY, { type: 'number', values }]]));
  }

  /** About what it holds once it is in use. */
  get bytes(): number {
    const counts = this.footer.tables.map(
      ({ numbers, bytes }) => Object.keys({ ...numbers, ...bytes }).length,
    );
    return counts.reduce((sum, count) => sum + count * COLUMN_BYTES, 0);
  }

  column(table: number, name: string): Column {
    let column = this.columns[table].get(name);
    if (!column) this.columns[table].set(name, (column = this.openColumn(table, name)));
    return column;
  }

  /** The columns of a table that have a value here. */
  columnNames(table: number): string[] {
    const { numbers, bytes } = this.footer.tables[table];
    return Object.keys({ ...numbers, ...bytes }).filter((name) => name !== KEY && name !== PARENT);
  }

  parentOf(table: number, row: number): number {
    return this.parents[table - 1].at(row);
  }

  keyOf(table: number, row: number): number[] {
    const key = table === 0 ? [] : this.keyOf(table - 1, this.parentOf(table, row));
    key.push(this.keys[table].at(row));
    return key;
  }

  /** For each of `rows` in `table`, the row above it in `ancestor`. */
  ancestors(table: number, rows: Uint32Array, ancestor: number): Uint32Array {
    return table === ancestor
      ? rows
      : this.ancestors(table - 1, this.parents[table - 1].gather(rows), ancestor);
  }

  /** The rows of `descendant` below `ranges` of rows in `table`. */
  descendants(table: number, ranges: Range[], descendant: number): Range[] {
    if (table === descendant) return ranges;
    return this.descendants(table + 1, rowsBetween(this.parents[table], ranges), descendant);
  }

  /** The rows of `table` that belong to the `groups`. */
  rowsOfGroups(table: number, groups: Range[]): Range[] {
    return this.descendants(0, rowsBetween(this.keys[0], groups), table);
  }

  private openColumn(table: number, name: string): Column {
    const { storage, source } = this;
    const { numbers, bytes } = this.footer.tables[table];
    if (name in bytes) return { type: 'bytes', values: new BytesReader(storage, source, bytes[name]) };
    if (!(name in numbers)) return { type: 'null' };
    const shared = columnOf(this.schema.tables[table], name).dictionary;
    if (!shared)
      return { type: 'number', values: new NumberReader(storage, source, numbers[name], Float64Array) };
    const dictionary =
      this.dictionaries.get(shared) ?? new Dictionary(storage, source, this.footer.dictionaries[shared]);
    this.dictionaries.set(shared, dictionary);
    return {
      type: 'coded',
      codes: new NumberReader(storage, source, numbers[name], Uint32Array),
      dictionary,
    };
  }
}

/** The rows of a sorted column whose values lie in `ranges`. */
function rowsBetween(sorted: NumberReader<Float64Array | Uint32Array>, ranges: Range[]): Range[] {
  const rows: Range[] = [];
  const all = ranges.length > 8 ? sorted.all() : undefined;
  const firstAbove = (value: number): number =>
    firstWhere(sorted.length, (row) => (all ? all[row] : sorted.at(row)) > value);
  for (const [from, to] of ranges) extend(rows, firstAbove(from - 1), firstAbove(to) - 1);
  return rows;
}

export function bytesOf(column: Column, row: number): Buffer | null {
  if (column.type === 'coded') return column.dictionary.valueOf(column.codes.at(row));
  return column.type === 'bytes' ? column.values.at(row) : null;
}

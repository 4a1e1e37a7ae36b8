// A segment holds whole groups: each table's columns one after another, the dictionaries, and a footer that
// finds them. In place of its parent's key, a row holds its parent's row number.
import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { extend, type Range } from '../../../shared/ranges';
import { borrow } from './arena';
import { byteSize, type Batch, type BytesColumn, type Rows } from './batch';
import { pick } from './batch-kernels';
import { writeBytes, type BytesLayout } from './bytes-column';
import { codeTogether, writeDictionary, type DictionaryLayout } from './dictionary';
import { writeNumbers, type NumberLayout } from './number-column';
import { markOf, PageWriter } from './paged-file';
import { consecutive } from './row-numbers';
import {
  columnOf,
  eventTable,
  KEY,
  nameOf,
  ownsDictionary,
  routingColumn,
  type ColumnRef,
  type Schema,
} from './schema';

export const PARENT = 'parent';

/** A column with no value in it is left out. */
export interface SegmentFooter {
  tables: { numbers: Record<string, NumberLayout>; bytes: Record<string, BytesLayout> }[];
  dictionaries: Record<string, DictionaryLayout>;
}

/** What the catalog knows of a segment. Ranges are of groups. */
export interface SegmentEntry {
  id: string;
  /** As stored, and as a batch in memory. */
  bytes: number;
  batchBytes: number;
  pageRows: number;
  /** For each table: the rows in the file, and those that are not hidden. */
  storedRows: number[];
  rows: number[];
  /** Groups that a later segment replaces. All that follows leaves them out. */
  hidden: Range[];
  first: number;
  last: number;
  /** For each table, the groups known to be whole. */
  complete: Range[][];
  /** For each column whose values may be unknown: ranges that hold every group with an event that lacks it. */
  unknown: Record<string, Range[]>;
  /** Bounds on the times, if any is known, and whether all are. */
  times: Range | null;
  isDated: boolean;
  /** Bounds on the last part of the events' keys. In a log that is the order of arrival. */
  lastKeys: Range;
  /** What sizes its indexes: its routing keys, the values that it adds to a lexicon, and at most how many terms a page has. */
  distinct: { keys: number; values: number; pageTerms: number };
  /** Of the whole file, to check a copy of it. */
  checksum: number;
  /** Tells its file from another of the same layout. */
  mark: number;
  /** In milliseconds since 1970. */
  madeAt: number;
  /** If it was rewritten from others: when the first of those was made. */
  firstMadeAt?: number;
  /** How often its rows have been rewritten to end an overlap. */
  untangled?: number;
}

/** `batch` is sorted, merged and not empty. */
export function encodeSegment(
  schema: Schema,
  batch: Batch,
  pageRows: number,
): { entry: SegmentEntry; bytes: Buffer } {
  const writer = new PageWriter();
  const footer: SegmentFooter = { tables: [], dictionaries: {} };
  const coded = new Map<string, (ColumnRef & { values: BytesColumn; codes?: Uint32Array })[]>();

  batch.forEach((rows, table) => {
    const numbers: Record<string, NumberLayout> = { [KEY]: writeNumbers(writer, rows.keys[table], pageRows) };
    const bytes: Record<string, BytesLayout> = {};
    if (table > 0) numbers[PARENT] = writeNumbers(writer, parentRows(batch[table - 1], rows), pageRows);
    for (const [column, values] of Object.entries(rows.numbers)) {
      if (values.some((value) => !Number.isNaN(value)))
        numbers[column] = writeNumbers(writer, values, pageRows);
    }
    const plain = Object.entries(rows.bytes).map(([column, values]) => [column, { values }] as const);
    for (const [column, given] of [...plain, ...Object.entries(rows.coded ?? {})]) {
      if (!given.values.valid.includes(1)) continue;
      const { dictionary } = columnOf(schema.tables[table], column);
      if (dictionary) coded.set(dictionary, [...(coded.get(dictionary) ?? []), { table, column, ...given }]);
      else bytes[column] = writeBytes(writer, given.values, pageRows);
    }
    footer.tables.push({ numbers, bytes });
  });

  for (const [name, members] of coded) {
    const [{ values: own, codes: given }] = members;
    const { values, codes } = given
      ? { values: own, codes: [given] }
      : codeTogether(members.map((each) => each.values));
    const { layout, codeOf } = writeDictionary(writer, values, pageRows);
    footer.dictionaries[name] = layout;
    members.forEach(({ table, column }, index) => {
      const stored = pick(codeOf, codes[index], borrow(Uint32Array, codes[index].length));
      footer.tables[table].numbers[column] = writeNumbers(writer, stored, pageRows);
    });
  }
  const bytes = writer.finish(footer);
  const entry = {
    ...describe(schema, batch, bytes, pageRows),
    distinct: distinctIn(schema, footer, pageRows),
  };
  return { entry, bytes };
}

function distinctIn(schema: Schema, footer: SegmentFooter, pageRows: number): SegmentEntry['distinct'] {
  const distinct = { keys: 0, values: 0, pageTerms: 0 };
  const table = eventTable(schema);
  for (const column of Object.keys(footer.tables[table].numbers)) {
    const { dictionary = '', index } = columnOf(schema.tables[table], column);
    const values = footer.dictionaries[dictionary]?.values.length ?? 0;
    if (column === routingColumn(schema)?.column) distinct.keys = values;
    if (ownsDictionary(schema, { table, column })) distinct.values += values;
    if (index === 'term') distinct.pageTerms += Math.min(values, pageRows);
  }
  return distinct;
}

/** For each child, its row among `parents`, which may be of any table above it or its own. */
function parentRows(parents: Rows, children: Rows): Uint32Array {
  if (parents === children) return consecutive(0, children.length);
  const rows = borrow(Uint32Array, children.length);
  const depth = parents.keys.length;
  const [own, theirs] = [children.keys, parents.keys];
  let parent = 0;
  for (let child = 0; child < rows.length; child++) {
    // The last part of a key is the likeliest to differ.
    for (let level = depth - 1; level >= 0; level--) {
      if (theirs[level][parent] === own[level][child]) continue;
      if (++parent >= parents.length)
        throw new Error(`Row ${own.map((key) => key[child]).join('-')} has no parent in its batch.`);
      level = depth;
    }
    rows[child] = parent;
  }
  return rows;
}

function unknownValues(schema: Schema, batch: Batch): SegmentEntry['unknown'] {
  const events = batch[eventTable(schema)];
  const [groups] = batch[0].keys;
  const unknown: SegmentEntry['unknown'] = {};
  const holders: Uint32Array[] = [];
  const holdersIn = (table: number): Uint32Array => (holders[table] ??= parentRows(batch[table], events));
  schema.tables.forEach(({ columns }, table) => {
    const { numbers, bytes } = batch[table];
    for (const [column, { knownBy }] of Object.entries(columns)) {
      if (!knownBy || !(bytes[knownBy]?.valid.includes(0) ?? numbers[knownBy]?.includes(NaN) ?? true))
        continue;
      const groupRows: Range[] = [];
      holdersIn(table).forEach((row, event) => {
        const isKnown = bytes[knownBy]?.valid[row] ?? !Number.isNaN(numbers[knownBy]?.[row] ?? NaN);
        if (!isKnown) extend(groupRows, holdersIn(0)[event]);
      });
      unknown[nameOf({ table, column })] = groupRows.map(([from, to]) => [groups[from], groups[to]]);
    }
  });
  return unknown;
}

function boundsOf(values: Float64Array): { min: number; max: number; hasNulls: boolean } {
  let [min, max, hasNulls] = [Infinity, -Infinity, false];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) hasNulls = true;
  }
  return { min, max, hasNulls };
}

function describe(
  schema: Schema,
  batch: Batch,
  bytes: Buffer,
  pageRows: number,
): Omit<SegmentEntry, 'distinct'> {
  const [groups] = batch[0].keys;
  const times: Float64Array | undefined =
    schema.time.column === KEY ? groups : batch[0].numbers[schema.time.column];
  const bounds = times ? boundsOf(times) : { min: Infinity, max: -Infinity, hasNulls: true };
  const lastKeys = boundsOf(batch[eventTable(schema)].keys[eventTable(schema)]);
  const rows = batch.map(({ length }) => length);
  return {
    id: randomUUID(),
    bytes: bytes.length,
    checksum: crc32(bytes),
    mark: markOf(bytes),
    madeAt: Date.now(),
    batchBytes: byteSize(batch),
    pageRows,
    storedRows: rows,
    rows,
    hidden: [],
    first: groups[0],
    last: groups[groups.length - 1],
    complete: schema.provenComplete?.(batch) ?? [],
    times: bounds.min <= bounds.max ? [bounds.min, bounds.max] : null,
    isDated: !bounds.hasNulls,
    unknown: unknownValues(schema, batch),
    lastKeys: [Math.min(Number.MAX_SAFE_INTEGER, lastKeys.min), Math.max(0, lastKeys.max)],
  };
}

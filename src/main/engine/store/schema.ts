import type { Range } from '../../../shared/ranges';
import type { Batch } from './batch';

export interface ColumnSchema {
  type: 'number' | 'bytes';
  /** Values go in the segment dictionary of this name, and pages hold their codes. */
  dictionary?: string;
  /** `key`: found through the key index. `term`: in the bloom rows (event columns with a dictionary). */
  index?: 'key' | 'term';
  /**
   * How two records of one identity combine. By default a known value fills a null and different values
   * conflict. `strict`: null is a value too. `greatest`: the larger number wins.
   */
  merge?: 'strict' | 'greatest';
  /** Where this other column of the row (or this one) is null, the value is not known, rather than absent. */
  knownBy?: string;
  /** A value as a conflict message shows it, where hex or digits would not do. */
  show?: (value: Buffer) => string;
}

export interface TableSchema {
  name: string;
  /** One row, in messages. */
  noun: string;
  /** Any other name is a column of bytes with a dictionary of its own, whose values are terms. */
  columns: Record<string, ColumnSchema>;
}

export interface ColumnRef {
  table: number;
  column: string;
}

/** The name under which a table's own part of the order key is read like any number column. */
export const KEY = 'key';

/**
 * Tables nest: a row of table `n` has an order key of `n + 1` whole numbers, the first `n` of which name its
 * parent. The last table holds the events. A row of the first table with all below it is a *group*: on a chain a
 * block, in a log a second. Where rows merge by their key, as on a chain, a group lives whole in one segment.
 */
export interface Schema {
  name: string;
  tables: TableSchema[];
  /** Whole seconds since 1970, in the first table. They never fall as the key rises. */
  time: ColumnRef;
  /** The nanoseconds after them. */
  nanos?: ColumnRef;
  /** When an event's activity began, in seconds. */
  start?: ColumnRef;
  /** An event column with a dictionary of its own. */
  type: ColumnRef;
  /** The table whose rows are the cases, or an event column with a dictionary that names them. */
  cases: number | ColumnRef;
  /** Set if the values in dictionaries are text: the ways, by name, in which one may be read as a number. */
  measures?: Record<string, (text: string) => number | undefined>;
  /** Columns of the first table: the `previous` of group n + 1 must equal the `own` of group n. */
  link?: { own: string; previous: string };
  /** For each table, the groups that the rows themselves prove to be complete. Absent if none can be missing. */
  provenComplete?(batch: Batch): Range[][];
}

export function columnOf({ columns }: TableSchema, name: string): ColumnSchema {
  if (name === KEY) return { type: 'number' };
  return columns[name] ?? { type: 'bytes', dictionary: name, index: 'term' };
}

export function nameOf({ table, column }: ColumnRef): string {
  return `${table}.${column}`;
}

export function eventTable(schema: Schema): number {
  return schema.tables.length - 1;
}

const keyColumnsBySchema = new WeakMap<Schema, ColumnRef[]>();

export function keyColumns(schema: Schema): ColumnRef[] {
  const known = keyColumnsBySchema.get(schema);
  if (known) return known;
  const refs = schema.tables.flatMap(({ columns }, table) =>
    Object.keys(columns)
      .filter((column) => columns[column].index === 'key')
      .map((column) => ({ table, column })),
  );
  keyColumnsBySchema.set(schema, refs);
  return refs;
}

/** The column whose values the key index maps to their segments. */
export function routingColumn({ cases }: Schema): ColumnRef | undefined {
  return typeof cases === 'number' ? undefined : cases;
}

/** An event column whose dictionary holds its values and no others. The lexicon lists those. */
export function ownsDictionary(schema: Schema, { table, column }: ColumnRef): boolean {
  const { dictionary } = columnOf(schema.tables[table], column);
  const isShared = schema.tables.some(({ columns }) =>
    Object.entries(columns).some(([name, other]) => name !== column && other.dictionary === dictionary),
  );
  return table === eventTable(schema) && dictionary !== undefined && !isShared;
}

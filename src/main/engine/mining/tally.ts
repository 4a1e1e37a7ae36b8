import type { Numbers } from '../store/batch';
import { readNumbers, writeNumbers, type NumberLayout } from '../store/number-column';
import type { PageWriter } from '../store/paged-file';
import type { ByteSource } from '../store/storage';
import { PairTable } from './pair-table';
import { TypeTable } from './type-table';

/** In place of a type: what precedes a case's first event and follows its last. */
export const BOUNDARY = -1;
/** In place of the first type: the row is about the events of the second, and not a relation. */
export const EVENTS = -2;

// The columns of both tables. TIMED says how many of the COUNT have a duration, and SECONDS adds those up.
export const COUNT = 0;
export const CASES = 1;
export const TIMED = 2;
export const SECONDS = 3;
const COLUMNS = [COUNT, CASES, TIMED, SECONDS];
const PAGE_ROWS = 4096;

export interface TallyLayout {
  types: string[];
  tables: NumberLayout[][];
}

/** Counts that add up over cases. Every chart and counter is one of these, filled more or less. */
export class Tally extends TypeTable {
  /** By (type, next type), where the first may be `EVENTS` and either may be `BOUNDARY`. */
  readonly pairs = new PairTable(COLUMNS.length);
  /** By (day, row of `pairs`). A relation is dated by its later event. */
  readonly daily = new PairTable(COLUMNS.length);
  /** For each type, its `EVENTS` row. */
  readonly eventRows: number[] = [];

  override idOf(type: string): number {
    const id = super.idOf(type);
    this.eventRows[id] ??= this.pairs.rowOf(EVENTS, id);
    return id;
  }

  add(other: Tally, sign = 1): this {
    const { pairs, daily } = other;
    this.addColumns(other.types, [pairs, daily].map(columnsOf), sign);
    return this;
  }

  write(writer: PageWriter): TallyLayout {
    const tables = [this.pairs, this.daily].map((table) =>
      columnsOf(table).map((column) => writeNumbers(writer, column, PAGE_ROWS)),
    );
    return { types: this.types, tables };
  }

  /** Adds one that was written. Nothing is added if it cannot all be read. */
  addStored(source: ByteSource, { types, tables }: TallyLayout): this {
    const columns = tables.map((table) => table.map((layout) => readNumbers(source, layout)));
    this.addColumns(types, columns, 1);
    return this;
  }

  private addColumns(types: string[], [pairs, daily]: Numbers[][], sign: number): void {
    const ids = types.map((type) => this.idOf(type));
    const idOf = (type: number): number => (type < 0 ? type : ids[type]);
    const addRows = (
      table: PairTable,
      columns: Numbers[],
      rowOf: (first: number, second: number) => number,
    ): Int32Array => {
      const rows = new Int32Array(columns[0].length);
      for (let at = 0; at < rows.length; at++) {
        rows[at] = rowOf(columns[0][at] | 0, columns[1][at] | 0);
        for (let column = 0; column < COLUMNS.length; column++)
          table.add(rows[at], column, columns[2 + column][at] * sign);
      }
      return rows;
    };
    const pairRows = addRows(this.pairs, pairs, (first, second) =>
      this.pairs.rowOf(idOf(first), idOf(second)),
    );
    if (daily) addRows(this.daily, daily, (day, pair) => this.daily.rowOf(day, pairRows[pair]));
  }
}

/** Both keys, then the values. */
function columnsOf(table: PairTable): Float64Array[] {
  const keys = [table.firsts, table.seconds].map((key) => new Float64Array(key.subarray(0, table.length)));
  return [
    ...keys,
    ...COLUMNS.map((column) => new Float64Array(table.length).map((_, row) => table.get(row, column))),
  ];
}

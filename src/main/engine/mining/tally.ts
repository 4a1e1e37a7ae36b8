import type { Numbers } from '../store/batch';
import { readNumbers, writeNumbers, type NumberLayout } from '../store/number-column';
import type { PageWriter } from '../store/paged-file';
import type { ByteSource } from '../store/storage';
import { PairGrid } from './pair-grid';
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
export const WIDTH = 4;
const PAGE_ROWS = 4096;

export interface TallyLayout {
  types: string[];
  tables: NumberLayout[][];
}

/** Counts that add up over cases. Every chart and counter is one of these, filled more or less. */
export class Tally extends TypeTable {
  /** By (type, next type), where the first may be `EVENTS` and either may be `BOUNDARY`. */
  readonly pairs = new PairTable(WIDTH);
  /** By (day, row of `pairs`). A relation is dated by its later event. */
  readonly daily = new PairTable(WIDTH);
  /** For each type, its `EVENTS` row. */
  readonly eventRows: number[] = [];

  /** While cases are counted: how many so far, and for each row of `pairs` the last that took it. */
  casesMet = 0;
  lastCases = new Int32Array(0);
  private pairGrid: PairGrid | undefined;

  /** A quicker way to the rows of `pairs`, for the types so far. */
  grid(): PairGrid {
    if (!this.pairGrid?.suits(this.types.length)) this.pairGrid = new PairGrid(this.pairs, this.types.length);
    return this.pairGrid;
  }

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
    const ids = Int32Array.from(types, (type) => this.idOf(type));
    const grid = this.grid();
    const idOf = (type: number): number => (type < 0 ? type : ids[type]);
    const pairRows = new Int32Array(pairs[0].length);
    this.pairs.reserve(pairRows.length);
    for (let at = 0; at < pairRows.length; at++)
      pairRows[at] = grid.rowOf(idOf(pairs[0][at] | 0), idOf(pairs[1][at] | 0));
    addValues(this.pairs, pairRows, pairs, sign);
    if (!daily) return;
    const dayRows = new Int32Array(daily[0].length);
    this.daily.reserve(dayRows.length);
    for (let at = 0; at < dayRows.length; at++)
      dayRows[at] = this.daily.rowOf(daily[0][at] | 0, pairRows[daily[1][at] | 0]);
    addValues(this.daily, dayRows, daily, sign);
  }
}

function addValues({ values, width }: PairTable, rows: Int32Array, columns: Numbers[], sign: number): void {
  for (const column of COLUMNS) {
    const amounts = columns[2 + column];
    for (let at = 0; at < rows.length; at++) values[rows[at] * width + column] += amounts[at] * sign;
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

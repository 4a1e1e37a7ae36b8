import { sizeOf, type Range } from '../../../shared/ranges';
import type { Segment } from './segment';
import { bytesOf } from './segment-reader';

/** One row of a segment. Its values are read as they are asked for. */
export class StoredRow {
  readonly key: number[];

  constructor(
    readonly segment: Segment,
    readonly table: number,
    readonly row: number,
    private readonly reader = segment.open(),
  ) {
    this.key = reader.keyOf(table, row);
  }

  number(name: string): number | null {
    const column = this.reader.column(this.table, name);
    const value = column.type === 'number' ? column.values.at(this.row) : NaN;
    return Number.isNaN(value) ? null : value;
  }

  bytes(name: string): Buffer | null {
    return bytesOf(this.reader.column(this.table, name), this.row);
  }

  parent(): StoredRow {
    return new StoredRow(
      this.segment,
      this.table - 1,
      this.reader.parentOf(this.table, this.row),
      this.reader,
    );
  }

  /** The rows of `table` below this one. */
  rowsBelow(table: number): Range[] {
    return this.reader.descendants(this.table, [[this.row, this.row]], table);
  }

  countBelow(table: number): number {
    return sizeOf(this.rowsBelow(table));
  }

  children(offset: number, limit: number): StoredRow[] {
    const [[first, last] = [0, -1]] = this.rowsBelow(this.table + 1);
    const length = Math.min(limit, last - first + 1 - offset);
    return Array.from(
      { length },
      (_, index) => new StoredRow(this.segment, this.table + 1, first + offset + index, this.reader),
    );
  }
}

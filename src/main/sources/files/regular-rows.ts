// The fast path for machine-written files, in which all rows are spelled alike. It reads cells straight from
// the bytes, making no strings or objects, and stops at the first row that holds any surprise. The general
// readers take over from there, so this changes no result.
import { ByteCursor, HexSlot } from './byte-cursor';
import { CR, LF } from './byte-window';
import type { RowSink } from './chunk';

/** `count`: a whole number. `hex`: `0x` digits, given as bytes. `hex list`: a few of those. */
export type CellType = 'count' | 'hex' | 'hex list' | 'other';

/** What is left for the general reader. */
export interface Rest {
  bytes: Uint8Array;
  line: number;
}

export const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const MAX_LIST_ITEMS = 4;

export class Column {
  /** For `other` cells: where the value last seen is spelled, with the byte that ends it. */
  start = 0;
  length = 0;
  readonly slots: HexSlot[];
  /** One reusable list for each length. */
  readonly lists: unknown[][];

  constructor(readonly type: CellType) {
    const items = type === 'hex list' ? MAX_LIST_ITEMS : 0;
    this.slots = Array.from({ length: items }, () => new HexSlot());
    this.lists = Array.from({ length: items + 1 }, (_, length) => Array.from({ length }));
    if (type === 'hex') this.slots.push(new HexSlot());
  }
}

/** A cell reader returns undefined for a surprise. */
export abstract class RegularRows {
  protected readonly cursor: ByteCursor;
  private readonly columns: Column[];
  private readonly cells: unknown[];
  private readonly items: unknown[] = [];

  constructor(
    bytes: Uint8Array,
    protected line: number,
    types: CellType[],
  ) {
    this.cursor = new ByteCursor(bytes);
    this.columns = types.map((type) => new Column(type));
    this.cells = types.map(() => null);
  }

  /** Cells are valid only until the next row. */
  read(sink: Pick<RowSink, 'row'>): Rest {
    let done = 0;
    let doneLine = this.line;
    while (this.skipToRow()) {
      const { line } = this;
      if (!this.readRow()) break;
      sink.row(this.cells, line);
      done = this.cursor.at;
      doneLine = this.line;
    }
    return { bytes: this.cursor.bytes.subarray(done), line: doneLine };
  }

  protected abstract skipToRow(): boolean;
  /** Passes over what comes before cell `index`. The index after the last cell means the row's end. */
  protected abstract skipToCell(index: number): boolean;
  protected abstract skipNull(): boolean;
  protected abstract endsBareCell(code: number): boolean;
  protected abstract bareValue(text: string): unknown;
  protected abstract readList(column: Column): unknown[] | undefined;

  protected skipLineEnd(): boolean {
    const { cursor } = this;
    if (cursor.bytes[cursor.at] === CR && cursor.bytes[cursor.at + 1] === LF) cursor.at++;
    if (!cursor.skip(LF)) return false;
    this.line++;
    return true;
  }

  protected readItem({ slots }: Column, index: number): boolean {
    return index < slots.length && (this.items[index] = this.cursor.hex(slots[index])) !== undefined;
  }

  protected listOf({ lists }: Column, length: number): unknown[] {
    for (let index = 0; index < length; index++) lists[length][index] = this.items[index];
    return lists[length];
  }

  private readRow(): boolean {
    const { columns, cells } = this;
    for (let index = 0; index < columns.length; index++) {
      if (!this.skipToCell(index)) return false;
      const cell = this.readCell(columns[index], cells[index]);
      if (cell === undefined) return false;
      cells[index] = cell;
    }
    return this.skipToCell(columns.length);
  }

  private readCell(column: Column, previous: unknown): unknown {
    const { cursor } = this;
    if (column.type === 'other') return this.readOther(column, previous);
    if (column.type === 'hex list') return this.readList(column);
    const isQuoted = cursor.skip(QUOTE);
    let cell: unknown;
    if (column.type === 'count') {
      const count = cursor.count(cursor.skipHexPrefix() ? 16 : 10);
      if (count >= 0) cell = count;
    } else {
      cell = cursor.hex(column.slots[0]) ?? (!isQuoted && this.skipNull() ? null : undefined);
    }
    return !isQuoted || cursor.skip(QUOTE) ? cell : undefined;
  }

  private readOther(column: Column, previous: unknown): unknown {
    const { cursor } = this;
    const { bytes, at: start } = cursor;
    if (column.length > 0 && cursor.skipRepeat(column.start, column.length)) {
      cursor.at--;
      return previous;
    }
    let cell: unknown;
    let at = start;
    if (bytes[at] === QUOTE) {
      at++;
      while (bytes[at] >= 0x20 && bytes[at] !== QUOTE && bytes[at] !== BACKSLASH) at++;
      if (bytes[at] !== QUOTE) return undefined;
      cell = bytes.toString('utf8', start + 1, at++);
    } else {
      while (at < bytes.length && !this.endsBareCell(bytes[at])) at++;
      cell = this.bareValue(bytes.toString('utf8', start, at));
    }
    cursor.at = at;
    column.start = start;
    column.length = at - start + 1;
    return cell;
  }
}

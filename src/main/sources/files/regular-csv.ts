import { CR, LF } from './byte-window';
import type { CsvPiece, Piece } from './chunk';
import { QUOTE, RegularRows, type CellType, type Column } from './regular-rows';

const ZERO = 0x30;
const LIST_PUNCTUATION = new Set(Buffer.from("[]', "));

export class RegularCsv extends RegularRows {
  private readonly separator: number;
  private readonly headerLine: number;
  private readonly width: number;

  constructor(piece: Piece<CsvPiece>, types: CellType[]) {
    super(piece.bytes, piece.line, types);
    this.separator = piece.separator.charCodeAt(0);
    this.headerLine = piece.headerLine;
    this.width = types.length;
  }

  protected skipToRow(): boolean {
    const { cursor } = this;
    while (this.line <= this.headerLine && cursor.at < cursor.bytes.length) {
      // A lone CR ends a line too, which only the general reader knows.
      if (!this.skipLineEnd() && cursor.bytes[cursor.at++] === CR) return false;
    }
    return cursor.at < cursor.bytes.length;
  }

  protected skipToCell(index: number): boolean {
    return index === 0 || (index < this.width ? this.cursor.skip(this.separator) : this.skipLineEnd());
  }

  protected skipNull(): boolean {
    return this.endsBareCell(this.cursor.bytes[this.cursor.at]);
  }

  protected endsBareCell(code: number): boolean {
    return code === this.separator || code === LF || code === CR;
  }

  protected bareValue(text: string): string {
    return text;
  }

  protected readList(column: Column): unknown[] | undefined {
    const { cursor } = this;
    const isQuoted = cursor.skip(QUOTE);
    for (let length = 0; ;) {
      const code = cursor.bytes[cursor.at];
      if (code === ZERO) {
        // After an odd digit, `0x` must not pass for the start of another item.
        if (!this.readItem(column, length++) || cursor.bytes[cursor.at] === ZERO) return undefined;
      } else if (isQuoted && cursor.skip(QUOTE)) {
        if (!cursor.skip(QUOTE)) return this.listOf(column, length);
      } else if (!isQuoted && this.endsBareCell(code)) {
        return this.listOf(column, length);
      } else if (LIST_PUNCTUATION.has(code)) {
        cursor.at++;
      } else {
        return undefined;
      }
    }
  }
}

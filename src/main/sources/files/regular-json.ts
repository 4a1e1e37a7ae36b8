import { asBuffer } from '../../engine/store/batch';
import type { JsonPiece, Piece } from './chunk';
import { closes, skipGap, UNFINISHED, valueEnd } from './json-scan';
import { QUOTE, RegularRows, type CellType, type Column } from './regular-rows';

const [SPACE, TAB, COMMA, OPEN_LIST, CLOSE_LIST] = Buffer.from(' \t,[]');
const NULL = Buffer.from('null');
const SAMPLE_BYTES = 64 * 1024;

/** The keys of an object, and where the text before, between and after its values is. */
export interface ObjectPattern {
  keys: string[];
  gaps: { start: number; length: number; lineEnds: number }[];
}

/** The pattern of the piece's first value, if that is an object of a usual size. */
export function firstPattern({ bytes }: JsonPiece): ObjectPattern | undefined {
  const text = asBuffer(bytes).toString('latin1', 0, SAMPLE_BYTES);
  const start = skipGap(text, 0);
  const end = text[start] === '{' ? valueEnd(text, start) : UNFINISHED;
  const object = end === UNFINISHED ? undefined : parseOrNothing(text.slice(start, end));
  if (!object || /\r(?!\n)/.test(text)) return undefined;

  const pattern: ObjectPattern = { keys: [], gaps: [] };
  const addGap = (from: number, to: number): void => {
    pattern.gaps.push({
      start: from,
      length: to - from,
      lineEnds: text.slice(from, to).split('\n').length - 1,
    });
  };
  let gapStart = start;
  for (let at = skipGap(text, start + 1); at < end - 1; at = skipGap(text, gapStart)) {
    const keyEnd = valueEnd(text, at);
    const valueStart = skipGap(text, text.indexOf(':', keyEnd) + 1);
    pattern.keys.push(JSON.parse(text.slice(at, keyEnd)) as string);
    addGap(gapStart, valueStart);
    gapStart = valueEnd(text, valueStart);
  }
  addGap(gapStart, end);
  return new Set(pattern.keys).size === pattern.keys.length ? pattern : undefined;
}

export class RegularJson extends RegularRows {
  constructor(
    piece: Piece<JsonPiece>,
    private readonly pattern: ObjectPattern,
    types: CellType[],
  ) {
    super(piece.bytes, piece.line, types);
  }

  protected skipToRow(): boolean {
    this.skipSpace();
    if (this.cursor.skip(COMMA)) this.skipSpace();
    return true;
  }

  protected skipToCell(index: number): boolean {
    const { start, length, lineEnds } = this.pattern.gaps[index];
    this.line += lineEnds;
    return this.cursor.skipRepeat(start, length);
  }

  protected skipNull(): boolean {
    return NULL.every((code) => this.cursor.skip(code));
  }

  protected endsBareCell(code: number): boolean {
    return code <= SPACE || code === COMMA || closes(code);
  }

  protected bareValue(text: string): unknown {
    return parseOrNothing(text);
  }

  protected readList(column: Column): unknown[] | undefined {
    const { cursor } = this;
    if (!cursor.skip(OPEN_LIST)) return undefined;
    for (let length = 0; ; length++) {
      this.skipSpace();
      if (cursor.skip(CLOSE_LIST)) return this.listOf(column, length);
      if (length > 0 && !cursor.skip(COMMA)) return undefined;
      this.skipSpace();
      if (!cursor.skip(QUOTE) || !this.readItem(column, length) || !cursor.skip(QUOTE)) return undefined;
    }
  }

  private skipSpace(): void {
    const { cursor } = this;
    while (cursor.bytes[cursor.at] <= SPACE) {
      if (!cursor.skip(SPACE) && !cursor.skip(TAB) && !this.skipLineEnd()) return;
    }
  }
}

function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

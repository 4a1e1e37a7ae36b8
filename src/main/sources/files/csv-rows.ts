import Papa from 'papaparse';
import { asBuffer } from '../../engine/store/batch';
import type { CsvPiece, Piece, RowSink } from './chunk';
import { isDecoration, isFiller, unpadded } from './header';
import { isBlank, LineCounter, withLfRows } from './text';

const BAD_QUOTES = 'a quoted cell is not closed properly. Mend its quotes, or export the file again.';
/** `="007"` is how exports keep a spreadsheet from taking text for a number. */
const GUARDED = /^="([^"]*)"$/;
const EQUALS = 0x3d;
/** A stray quote takes the parser over all that follows. After so many such passes, each line is read alone. */
const SPARE_PASSES = 8;

/** The rows of so much text are gone again before the collector has to move them. */
const STRETCH = 16 * 1024;

/** Gives the rows below the header, less empty rows and the repeated headers of joined files. */
export function readCsvRows(piece: Piece<CsvPiece>, sink: RowSink<string>): void {
  const { headerLine, separator } = piece;
  const text = withLfRows(asBuffer(piece.bytes).toString(), separator);
  // Despite its name, the other mode is slower.
  const dialect = { delimiter: separator, newline: '\n', fastMode: false } as const;
  const lineEndAfter = (position: number): number => text.indexOf('\n', position) + 1 || text.length;
  let [start, line] = [0, piece.line];
  let spare = text.length * SPARE_PASSES;

  /** Takes half the time of reading row by row. It does nothing unless each line is one row. */
  function readAtOnce(end: number): boolean {
    const stretch = text.slice(start, end);
    const parsed = new Papa.Parser(dialect).parse(stretch, 0, false) as Papa.ParseResult<string[]>;
    const { data: rows, errors } = parsed;
    if (stretch.includes('"') && (errors.length > 0 || rows.length !== lineEndsIn(stretch) + 1)) return false;
    for (let row = 0; row < rows.length; row++)
      if (line + row > headerLine) takeRow(rows[row], false, piece, sink, line + row);
    [start, line] = [end, line + rows.length - 1];
    return true;
  }

  /** Stops after the row that reaches `end`, or sooner. */
  function readOneByOne(end: number): void {
    const from = start;
    const parser = new Papa.Parser({
      ...dialect,
      step({ data: [cells], errors, meta }: Papa.ParseStepResult<string[][]>) {
        const rowEnd = from + meta.cursor;
        const isWhole = line <= headerLine || takeRow(cells, errors.length > 0, piece, sink, line);
        // A stray quote swallows the rows after it, and only its own line is to be skipped.
        const next = isWhole ? rowEnd : Math.min(rowEnd, lineEndAfter(start));
        spare -= rowEnd - next;
        [start, line] = [next, line + lineEndsIn(text.slice(start, next))];
        if (next < rowEnd || next >= end) parser.abort();
      },
    });
    parser.parse(text.slice(from, spare >= 0 ? text.length : lineEndAfter(from)), 0, false);
  }

  while (start < text.length) {
    const end = lineEndAfter(start + STRETCH);
    if (!readAtOnce(end)) while (start < end) readOneByOne(end);
  }
}

function lineEndsIn(text: string): number {
  return new LineCounter(text, 0).lineAt(text.length);
}

/** Returns false if the row is broken. */
export function takeRow(
  cells: string[],
  hasBadQuotes: boolean,
  { header, isPadded }: Pick<CsvPiece, 'header' | 'isPadded'>,
  sink: RowSink<string>,
  line: number,
): boolean {
  if (isFiller(cells, header)) return true;
  const isWhole = !hasBadQuotes && (cells.length === header.length || hasBlankExtras(cells, header.length));
  if (isWhole) sink.row(isPadded ? cells.map(unpadded) : withoutGuards(cells), line);
  else if (!hasBadQuotes && isDecoration(cells)) return true;
  else sink.broken(hasBadQuotes ? BAD_QUOTES : wrongWidth(cells, header), line);
  return isWhole;
}

function withoutGuards(cells: string[]): string[] {
  for (let at = 0; at < cells.length; at++) {
    if (cells[at].length > 0 && cells[at].charCodeAt(0) === EQUALS)
      cells[at] = GUARDED.exec(cells[at])?.[1] ?? cells[at];
  }
  return cells;
}

function wrongWidth(cells: string[], header: string[]): string {
  const fix =
    'Look for a row that was cut short or a cell that needs quotes, or skip such rows (--skip-bad-rows).';
  return `the row has ${cells.length} cells but the header has ${header.length}. ${fix}`;
}

function hasBlankExtras(cells: string[], width: number): boolean {
  return cells.length > width && cells.slice(width).every(isBlank);
}

import Papa from 'papaparse';
import { asBuffer } from '../../engine/store/batch';
import type { CsvPiece, Piece, RowSink } from './chunk';
import { isDecoration, isFiller, unpadded } from './header';
import { isBlank, LineCounter, withLfRows } from './text';

const BAD_QUOTES = 'a quoted cell is not closed properly. Mend its quotes, or export the file again.';
/** `="007"` is how exports keep a spreadsheet from taking text for a number. */
const GUARDED = /^="([^"]*)"$/;
/** A stray quote takes the parser over all that follows. After so many such passes, each line is read alone. */
const SPARE_PASSES = 8;

/** Gives the rows below the header, less empty rows and the repeated headers of joined files. */
export function readCsvRows(piece: Piece<CsvPiece>, sink: RowSink<string>): void {
  const { headerLine, separator } = piece;
  const text = withLfRows(asBuffer(piece.bytes).toString(), separator);
  const lines = new LineCounter(text, piece.line);
  let start = 0;
  let spare = text.length * SPARE_PASSES;

  /** Reads from `from` on. Returns where to go on, if it stopped early. */
  function readFrom(from: number): number | undefined {
    const end = spare >= 0 ? text.length : text.indexOf('\n', from) + 1 || text.length;
    let resumeAt = end < text.length ? end : undefined;
    start = from;
    Papa.parse<string[]>(text.slice(from, end), {
      delimiter: separator,
      newline: '\n',
      // Despite its name, the other mode is slower: it splits the whole text before the first row.
      fastMode: false,
      step({ data: cells, errors, meta }, parser) {
        const rowStart = start;
        const line = lines.lineAt(start);
        start = from + meta.cursor;
        if (line <= headerLine || takeRow(cells, errors.length > 0, piece, sink, line)) return;
        // A stray quote swallows the rows after it, and only its own line is to be skipped.
        const nextLine = text.indexOf('\n', rowStart) + 1;
        if (nextLine === 0 || nextLine >= start) return;
        resumeAt = nextLine;
        spare -= start - nextLine;
        parser.abort();
      },
    });
    return resumeAt;
  }
  for (let from: number | undefined = 0; from !== undefined;) from = readFrom(from);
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
    if (cells[at].startsWith('=')) cells[at] = GUARDED.exec(cells[at])?.[1] ?? cells[at];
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

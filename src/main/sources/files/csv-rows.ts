import Papa from 'papaparse';
import type { CsvPiece, Piece, RowSink } from './chunk';
import { isFiller } from './header';
import { isBlank, LineCounter, toText } from './text';

/** Gives the rows below the header, less empty rows and the repeated headers of joined files. */
export function readCsvRows(piece: Piece<CsvPiece>, sink: RowSink<string>): void {
  const { header, headerLine, separator } = piece;
  const text = toText(piece.bytes);
  const lines = new LineCounter(text, piece.line);
  let start = 0;

  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // Despite its name, the other mode is slower: it splits the whole text before the first row.
    fastMode: false,
    step({ data: cells, errors, meta }) {
      const line = lines.lineAt(start);
      start = meta.cursor;
      if (line <= headerLine || isFiller(cells, header)) return;
      if (errors.length > 0) {
        sink.broken('a quoted cell is not closed properly. Mend its quotes, or export the file again.', line);
      } else if (cells.length !== header.length && !hasBlankExtras(cells, header.length)) {
        const fix = 'Look for a row that was cut short, or a cell that needs quotes.';
        sink.broken(`the row has ${cells.length} cells but the header has ${header.length}. ${fix}`, line);
      } else {
        sink.row(cells, line);
      }
    },
  });
}

function hasBlankExtras(cells: string[], width: number): boolean {
  return cells.length > width && cells.slice(width).every(isBlank);
}

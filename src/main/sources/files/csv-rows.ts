import Papa from 'papaparse';
import type { CsvPiece, Piece, RowSink } from './chunk';
import { LineCounter, toText } from './text';

/** Gives the rows below the header, less empty rows and the repeated headers of joined files. */
export function readCsvRows(piece: Piece<CsvPiece>, sink: RowSink): void {
  const { header, headerLine, separator } = piece;
  const text = toText(piece.bytes);
  const lines = new LineCounter(text, piece.line);
  const isHeaderCell = (cell: string, column: number): boolean => cell.trim() === (header[column] ?? '');
  let start = 0;

  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // Despite its name, the other mode is slower: it splits the whole text before the first row.
    fastMode: false,
    step({ data: cells, errors, meta }) {
      const line = lines.lineAt(start);
      start = meta.cursor;
      if (line <= headerLine || cells.every(isBlank) || cells.every(isHeaderCell)) return;
      if (errors.length > 0) {
        sink.broken('a quoted cell is not closed properly. Mend its quotes, or export the file again.', line);
      } else if (cells.length < header.length || !cells.slice(header.length).every(isBlank)) {
        const fix = 'Look for a row that was cut short, or a cell that needs quotes.';
        sink.broken(`the row has ${cells.length} cells but the header has ${header.length}. ${fix}`, line);
      } else {
        sink.row(cells, line);
      }
    },
  });
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

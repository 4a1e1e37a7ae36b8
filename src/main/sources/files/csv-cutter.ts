import Papa from 'papaparse';
import type { ByteWindow } from './byte-window';
import { errorAt, type CsvPiece, type Piece, type TableRow } from './chunk';
import { findHeader, HEADER_SAMPLE_ROWS } from './header';
import { isBlank, LineCounter, toText } from './text';

export type CsvHeader = Pick<CsvPiece, 'separator' | 'header' | 'headerLine' | 'isPadded'>;

export const SEPARATORS = [',', ';', '\t', '|'];

/** Cuts CSV at line ends outside quotes. `sample` is the start of the file. */
export async function* cutCsv(
  window: ByteWindow,
  chunkBytes: number,
  sample: Uint8Array,
): AsyncGenerator<Piece<CsvPiece>> {
  const header = findCsvHeader(toText(sample));
  if (!header) {
    throw errorAt(
      'BAD_FILE',
      window.place,
      1,
      'the file is text, but not JSON or XES, and has no table with a header row.',
    );
  }
  for (let size = chunkBytes; ;) {
    const { bytes, isLast } = await window.peek(size);
    const cut = isLast ? bytes.length : lastRowEnd(bytes.toString('latin1'), header.separator);
    const { line } = window;
    if (cut > 0) yield { format: 'csv', ...header, line, bytes: window.take(cut) };
    if (isLast) return;
    size = cut > 0 ? chunkBytes : window.widen(size);
  }
}

export function findCsvHeader(text: string): CsvHeader | undefined {
  // Commas in the cells of a semicolon file can make wider rows, but not as many alike.
  return SEPARATORS.flatMap((separator) => tryHeader(text, separator) ?? [])
    .sort((a, b) => b.fit - a.fit || b.header.length - a.header.length)
    .at(0);
}

/** `fit` counts the rows that the separator makes as wide as the header. */
function tryHeader(text: string, separator: string): (CsvHeader & { fit: number }) | undefined {
  const rows: TableRow[] = [];
  const lines = new LineCounter(text, 1);
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, meta }, parser) {
      if (!data.every(isBlank)) rows.push({ cells: data, line: lines.lineAt(start) });
      if (rows.length === HEADER_SAMPLE_ROWS) parser.abort();
      start = meta.cursor;
    },
  });
  const found = findHeader(rows);
  if (!found) return undefined;
  const { header, row } = found;
  const fit = rows.filter(({ cells, line }) => line >= row.line && cells.length >= header.length).length;
  const isPadded = header.filter((name, column) => name !== row.cells[column]).length >= header.length / 2;
  return { separator, header, headerLine: row.line, isPadded, fit };
}

/** The position after the last line end that is outside quotes, or 0. */
function lastRowEnd(text: string, separator: string): number {
  // A CR in the last place may be half of a CRLF.
  const lineEndBefore = (limit: number): number => {
    let at = limit - 1;
    while (at >= 0 && text[at] !== '\n' && (text[at] !== '\r' || at === text.length - 1)) at--;
    return at + 1;
  };
  const quoted: number[] = [];
  for (let open = text.indexOf('"'); open >= 0; open = text.indexOf('"', open + 1)) {
    const before = text[open - 1] ?? separator;
    // A quote in the middle of a cell is an ordinary character.
    if (before !== separator && before !== '\n' && before !== '\r') continue;
    let close = text.indexOf('"', open + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    if (close < 0) close = text.length;
    quoted.push(open, close);
    open = close;
  }
  let cut = lineEndBefore(text.length);
  for (let i = quoted.length - 2; i >= 0 && cut <= quoted[i + 1]; i -= 2) {
    if (cut > quoted[i]) cut = lineEndBefore(quoted[i]);
  }
  return cut;
}

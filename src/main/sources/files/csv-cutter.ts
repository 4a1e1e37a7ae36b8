import Papa from 'papaparse';
import { asBuffer } from '../../engine/store/batch';
import type { ByteWindow } from './byte-window';
import { errorAt, type CsvPiece, type Piece, type TableRow } from './chunk';
import { findHeader, HEADER_SAMPLE_ROWS } from './header';
import { isBlank, LineCounter, quotedCells, withLfRows } from './text';

export type CsvHeader = Pick<CsvPiece, 'separator' | 'header' | 'headerLine' | 'isPadded'>;

export const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's way to state it. */
const SEPARATOR_LINE = /^\uFEFF?"?sep=([^\r\n"\P{ASCII}])"?[\r\n]/u;

/** Cuts CSV at line ends outside quotes. `sample` is the start of the file. */
export async function* cutCsv(
  window: ByteWindow,
  chunkBytes: number,
  sample: Uint8Array,
): AsyncGenerator<Piece<CsvPiece>> {
  const header = findCsvHeader(sample);
  if (!header) {
    throw errorAt(
      'BAD_FILE',
      window.place,
      1,
      'the file is text, but not JSON or XES, and has no table with a header row. ' +
        'A first line such as sep=^ states a separator other than a comma, semicolon, tab or |.',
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

export function findCsvHeader(start: Uint8Array | string): CsvHeader | undefined {
  const text = typeof start === 'string' ? start : asBuffer(start).toString();
  const stated = SEPARATOR_LINE.exec(text)?.[1];
  // Commas in the cells of a semicolon file can make wider rows, but not as many alike.
  return (stated ? [stated] : SEPARATORS)
    .flatMap((separator) => tryHeader(withLfRows(text, separator), separator) ?? [])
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
  const quoted = quotedCells(text, separator);
  let cut = lineEndBefore(text.length);
  for (let i = quoted.length - 2; i >= 0 && cut <= quoted[i + 1]; i -= 2) {
    if (cut > quoted[i]) cut = lineEndBefore(quoted[i]);
  }
  return cut;
}

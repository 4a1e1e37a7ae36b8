import Papa from 'papaparse';
import { asBuffer } from '../../engine/store/batch';
import type { ByteWindow } from './byte-window';
import { errorAt, type CsvPiece, type Piece, type TableRow } from './chunk';
import { findHeader, HEADER_SAMPLE_ROWS } from './header';
import { isBlank, LineCounter, quotedCells, withLfRows } from './text';

export type CsvHeader = Pick<CsvPiece, 'separator' | 'header' | 'headerLine' | 'isPadded'>;

export const SEPARATORS = [',', ';', '\t', '|'];
/** As many as a sheet has. */
const MAX_CELLS = 16_384;
/** Excel's way to state it. */
const SEPARATOR_LINE = /^\uFEFF?"?sep=([^\r\n"\P{ASCII}])"?[\r\n]/u;

/** Cuts CSV at line ends outside quotes. `sample` is the start of the file. */
export async function* cutCsv(
  window: ByteWindow,
  chunkBytes: number,
  sample: Uint8Array,
): AsyncGenerator<Piece<CsvPiece>> {
  if (sample.length === 0)
    throw window.tooLarge(
      'the header does not end within 256 KiB, the most that the names of the columns may take.',
    );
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
    const text = isLast ? '' : bytes.toString('latin1');
    const cut = isLast ? bytes.length : lastRowEnd(text, header.separator);
    if (cut === 0 && hasTooManyCells(text, header.separator))
      throw window.tooLarge(`this row has more than ${MAX_CELLS} cells, the most that one may have.`);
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

/** For the start of a row that is longer than a chunk, which would take many times its size as cells. */
function hasTooManyCells(row: string, separator: string): boolean {
  const quoted = quotedCells(row, separator);
  for (let at = 0, next = 0, cells = 1; (at = row.indexOf(separator, at) + 1) > 0;) {
    while (quoted[next + 1] < at) next += 2;
    if (quoted[next] < at) at = quoted[next + 1];
    else if (++cells > MAX_CELLS) return true;
  }
  return false;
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

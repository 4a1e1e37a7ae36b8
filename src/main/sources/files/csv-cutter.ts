import Papa from 'papaparse';
import type { ByteWindow } from './byte-window';
import { errorAt, type CsvPiece, type Piece } from './chunk';
import { LineCounter, toText } from './text';

type Header = Pick<CsvPiece, 'separator' | 'header' | 'headerLine'>;

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;

/** Cuts CSV at line ends outside quotes. `sample` is the start of the file. */
export async function* cutCsv(
  window: ByteWindow,
  chunkBytes: number,
  sample: Buffer,
): AsyncGenerator<Piece<CsvPiece>> {
  const text = toText(sample);
  const [header] = SEPARATORS.flatMap((separator) => findHeader(text, separator) ?? []).sort(
    (a, b) => filled(b.header) - filled(a.header),
  );
  if (!header) {
    throw errorAt('BAD_FILE', window.place, 1, 'the file is not JSON, Parquet or CSV with a header row.');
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

/** The header is the first row that fills most of the table's width, which titles and notes do not. */
function findHeader(text: string, separator: string): Header | undefined {
  const rows: { cells: string[]; line: number }[] = [];
  const lines = new LineCounter(text, 1);
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, meta }, parser) {
      if (filled(data) > 1) rows.push({ cells: data, line: lines.lineAt(start) });
      if (rows.length === SAMPLE_ROWS) parser.abort();
      start = meta.cursor;
    },
  });
  const widths = rows.map(({ cells }) => filled(cells)).sort((a, b) => a - b);
  const usualWidth = widths[Math.floor(widths.length * 0.9)];
  const row = rows.find(({ cells }) => filled(cells) > usualWidth / 2);
  if (!row) return undefined;
  const header = row.cells.map((cell) => cell.trim());
  return { separator, header: header.slice(0, header.findLastIndex(Boolean) + 1), headerLine: row.line };
}

function filled(cells: string[]): number {
  return cells.filter((cell) => cell.trim() !== '').length;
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

import { errorAt, type Place, type TableRow } from './chunk';
import { isBlank, startsWithWord } from './text';

export const HEADER_SAMPLE_ROWS = 50;

/** A number, hex, a date or a time of day, of which every row of data has one. */
const VALUE = /^\W*\d[\d\W]*$|^\W*0x|\b\d{4}\b|\d:\d\d/;
/** Windows' `copy a+b` ends a file with Ctrl-Z. */
const RULE = /^[-+=:|\s\cZ]*$|^\s*```\w*\s*$/;
const ROW_COUNT = /^\s*\(?\d+ (rows?|row\(s\))( affected| selected| in set \(.*)?[.)]?\s*$/i;
const TOTAL =
  /^\s*(grand |sub-?)?(totals?|totale?|totaal|sum|summe|gesamt(ergebnis|summe)?|итого|合計|合计):?\s*$/i;
const AMOUNT = /^[\d\s.,'’()%+−\p{Sc}-]*$/u;

/**
 * Of the rows that fill most of the table's width, which titles seldom do, the header is the fullest that holds names
 * alone. Failing that, it is the first.
 */
export function findHeader(rows: TableRow[]): { row: TableRow; header: string[] } | undefined {
  const wide = rows.filter((row) => filled(row) > 1 && !isRule(row.cells));
  const widths = wide.map(filled).sort((a, b) => a - b);
  const usualWidth = widths[Math.floor(widths.length * 0.9)];
  const full = wide.filter((each) => filled(each) > Math.max(usualWidth / 2, Math.min(2, usualWidth - 1)));
  const row = bestNamed(full) ?? full.at(0);
  if (!row) return undefined;
  const names = row.cells.map(unpadded);
  return { row, header: names.slice(0, names.findLastIndex(Boolean) + 1) };
}

/** Names that come after two rows of data are a header again, or a second table. */
function bestNamed(rows: TableRow[]): TableRow | undefined {
  let best: TableRow | undefined;
  let withValues = 0;
  for (const row of rows) {
    if (!row.cells.some((cell) => VALUE.test(cell))) best = best && filled(best) >= filled(row) ? best : row;
    else if (best || ++withValues === 2) break;
  }
  return best;
}

function filled({ cells }: TableRow): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/** After a space or a byte order mark, a parser takes quotes for part of the cell. */
export function unpadded(cell: string): string {
  const text = cell.trim();
  const isQuoted = cell[0] !== '"' && text.length > 1 && text[0] === '"' && text.endsWith('"');
  return isQuoted ? text.slice(1, -1).replaceAll('""', '"') : text;
}

/** An empty row, or the header again, as where files were joined. */
export function isFiller(cells: string[], header: string[]): boolean {
  const cell = cells[0] ?? '';
  if (startsWithWord(cell) && cell.charCodeAt(0) !== header[0].charCodeAt(0)) return false;
  const first = unpadded(cell);
  if (first !== '' && first !== header[0]) return false;
  return cells.every(isBlank) || cells.every((cell, column) => unpadded(cell) === (header[column] ?? ''));
}

const isRule = (cells: string[]): boolean => cells.every((cell) => RULE.test(cell));

/** What reports and database shells put around their rows: a rule, a count of rows, totals. Ask it only of a row that is no data. */
export function isDecoration(cells: string[]): boolean {
  const [first = '', ...rest] = cells.filter((cell) => !isBlank(cell));
  if (TOTAL.test(first)) return rest.every((cell) => AMOUNT.test(cell));
  return isRule(cells) || (rest.length === 0 && ROW_COUNT.test(first));
}

/** Skipped as a bad row, such a header would leave the rows below it in the wrong columns. */
export function refuseOtherHeader(
  cells: string[],
  header: readonly string[],
  place: Place,
  line: number,
): void {
  const names = new Set(header);
  const count = cells.filter((cell) => names.has(unpadded(cell))).length;
  if (count < 2 || count * 2 <= cells.length) return;
  const cause =
    'a second header has other columns, or another order. Import each table as a file of its own.';
  throw errorAt('BAD_ROW', place, line, cause);
}

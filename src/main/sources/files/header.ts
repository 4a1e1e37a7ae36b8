import type { TableRow } from './chunk';
import { isBlank } from './text';

export const HEADER_SAMPLE_ROWS = 50;

/** The header is the first row that fills most of the table's width, which titles and notes do not. */
export function findHeader(rows: TableRow[]): { row: TableRow; header: string[] } | undefined {
  const wide = rows.filter((row) => filled(row) > 1);
  const widths = wide.map(filled).sort((a, b) => a - b);
  const usualWidth = widths[Math.floor(widths.length * 0.9)];
  const row = wide.find((each) => filled(each) > Math.max(usualWidth / 2, Math.min(2, usualWidth - 1)));
  if (!row) return undefined;
  const names = row.cells.map((cell) => cell.trim());
  return { row, header: names.slice(0, names.findLastIndex(Boolean) + 1) };
}

function filled({ cells }: TableRow): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/** An empty row, or the header again, as where files were joined. */
export function isFiller(cells: string[], header: string[]): boolean {
  const first = cells[0]?.trim() ?? '';
  if (first !== '' && first !== header[0]) return false;
  return cells.every(isBlank) || cells.every((cell, column) => cell.trim() === (header[column] ?? ''));
}

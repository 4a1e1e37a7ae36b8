import { escapeControls } from './output';

export type Cell = string | number | null | undefined;
export type Columns<Row> = Record<string, (row: Row) => Cell>;

const textOf = (cell: Cell): string => escapeControls(String(cell ?? '-'));

/** One line a row and no borders, so that `grep` and `awk` work on it. Numbers go to the right. */
function align(rows: readonly Cell[][], isNumeric: (column: number) => boolean): string[] {
  const texts = rows.map((row) => row.map(textOf));
  const columns = texts[0].map((_, column) => ({
    width: texts.reduce((widest, row) => Math.max(widest, row[column].length), 0),
    numeric: isNumeric(column),
  }));
  return texts.map((row) =>
    columns
      .map(({ width, numeric }, column) =>
        numeric ? row[column].padStart(width) : row[column].padEnd(width),
      )
      .join('  ')
      .trimEnd(),
  );
}

export function table<Row>(rows: readonly Row[], columns: Columns<Row>): string[] {
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row)));
  return align([Object.keys(columns), ...cells], (column) =>
    cells.some((row) => typeof row[column] === 'number'),
  );
}

/** Leaves out the columns that no row has a value for, unless there are no rows. */
export function sparseTable<Row>(rows: readonly Row[], columns: Columns<Row>): string[] {
  const used = Object.entries(columns).filter(([, cellOf]) => rows.some((row) => cellOf(row) != null));
  return table(rows, rows.length > 0 ? Object.fromEntries(used) : columns);
}

/** Leaves out what is unknown. */
export function facts(values: Record<string, Cell>): string[] {
  return align(
    Object.entries(values).filter(([, value]) => value != null),
    () => false,
  );
}

import type { Chunk, CsvPiece, Piece, SheetPiece } from '../files/chunk';
import type { Columns, EventSink } from './columns';
import { readJsonEvents } from './json-events';
import { OWN_ID } from './mapping';

/** Gives the events of a chunk of any format as rows of text. Each format's library is loaded when it is met. */
export async function readEvents(
  chunk: Chunk,
  activity: string[],
  columns: Columns,
  sink: EventSink,
): Promise<void> {
  switch (chunk.format) {
    case 'csv':
      return readCsvEvents(chunk, columns, sink);
    case 'xlsx':
      return readSheetEvents(chunk, columns, sink);
    case 'json':
      return readJsonEvents(chunk, activity, columns, sink);
    case 'xes':
      return (await import('./xes-events')).readXesEvents(chunk, columns, sink);
    case 'parquet':
      return (await import('./parquet-events')).readParquetEvents(chunk, columns, sink);
    case 'arrow':
      return (await import('./arrow-events')).readArrowEvents(chunk, columns, sink);
  }
}

/** Wakeline's export puts an apostrophe before a cell that a spreadsheet would take for a formula. */
const unguarded = (cell: string): string => (cell.startsWith("'") ? cell.slice(1) : cell);

async function readCsvEvents(piece: Piece<CsvPiece>, columns: Columns, sink: EventSink): Promise<void> {
  const { readCsvRows } = await import('../files/csv-rows');
  readCsvRows(piece, csvSink(piece, columns, sink));
}

/** Adds the header to `columns`, and returns what takes the rows below it. */
export function csvSink({ header }: Pick<CsvPiece, 'header'>, columns: Columns, sink: EventSink): EventSink {
  const isOwn = header.includes(OWN_ID);
  columns.addHeader(isOwn ? header.map(unguarded) : header);
  if (!isOwn) return sink;
  return {
    row: (cells, line) => sink.row(cells.map(unguarded), line),
    broken: (cause, line) => sink.broken(cause, line),
  };
}

function readSheetEvents({ header, rows, dateColumns }: SheetPiece, columns: Columns, sink: EventSink): void {
  columns.addHeader(header);
  for (const column of dateColumns) if (column < header.length) columns.types[column] = 'time';
  for (const { cells, line } of rows) sink.row(cells, line);
}

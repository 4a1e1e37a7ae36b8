import { errorAt, type Chunk, type CsvPiece, type JsonPiece, type Piece, type RowSink } from '../files/chunk';
import { isDecoration, refuseOtherHeader } from '../files/header';
import { readJsonValues } from '../files/json-values';
import { RegularCsv } from '../files/regular-csv';
import { firstPattern, RegularJson } from '../files/regular-json';
import type { CellType, Rest } from '../files/regular-rows';
import type { Parsed } from '../parsed';
import { JsonReader } from './json-reader';
import { findLayout, NO_CELL, repeatedName, type Layout } from './layout';
import { recordKind } from './record-kind';
import { Report } from '../files/report';
import { RowWriter } from './row-writer';
import { notRawData } from './skipped';
import { toCount } from './values';

export interface ParseOptions {
  /** The emitter of logs that name none. */
  address?: string;
  /** For times that are not seconds or year first. */
  timeFormat?: string;
  skipBadRows: boolean;
}

/** Turns one chunk of a file of EVM data into a batch. Chunks can be parsed in any order, on any thread. */
export async function parseChunk(chunk: Chunk, options: ParseOptions): Promise<Parsed> {
  const writer = new RowWriter(
    chunk.input,
    new Report(chunk, options.skipBadRows),
    options.address,
    options.timeFormat,
  );
  if (chunk.format === 'json') {
    parseJson(chunk, writer);
  } else if (chunk.format === 'csv') {
    await parseCsv(chunk, tableLayout(chunk, chunk.header, chunk.headerLine), writer);
  } else if (chunk.format === 'xlsx') {
    const sink = savedSink(tableLayout(chunk, chunk.header, 1), writer);
    for (const { cells, line } of chunk.rows) sink.row(cells, line);
  } else if (chunk.format === 'parquet') {
    const { parquetHeader, readParquetRows } = await import('../files/parquet-rows');
    const layout = tableLayout(chunk, parquetHeader(chunk), 1);
    await readParquetRows(chunk, layout.used, tableSink(layout, writer));
  } else if (chunk.format === 'arrow') {
    const { arrowHeader, readArrowRows } = await import('../files/arrow-rows');
    const layout = tableLayout(chunk, arrowHeader(chunk), 1);
    readArrowRows(chunk, layout.used, tableSink(layout, writer));
  } else {
    const fix =
      'Chain data is read from JSON, CSV, xlsx, Parquet and Arrow. Import an event log as a dataset of its own.';
    throw errorAt('BAD_FILE', chunk, 1, `the file is ${chunk.format}. ${fix}`);
  }
  return writer.finish();
}

async function parseCsv(piece: Piece<CsvPiece>, layout: Layout, writer: RowWriter): Promise<void> {
  const sink = tableSink(layout, writer);
  const rest = layout.kind === 'log' ? new RegularCsv(piece, logCellTypes(layout)).read(sink) : piece;
  if (rest.bytes.length === 0) return;
  const { readCsvRows } = await import('../files/csv-rows');
  readCsvRows({ ...piece, ...rest }, savedSink(layout, writer));
}

function parseJson(piece: Piece<JsonPiece>, writer: RowWriter): void {
  const { report } = writer;
  const reader = new JsonReader(writer);
  const rest = readRegularLogs(piece, writer);
  reader.foundRows = rest.bytes.length < piece.bytes.length;
  readJsonValues(
    { ...piece, ...rest },
    {
      document(document) {
        if (piece.holds === 'outline') reader.readOutline(document.value, document);
        else if (piece.holds === 'elements') reader.readElement(document.value, document);
        else reader.read(document.value, document);
      },
      broken: (cause, line) => report.reject(cause, line),
    },
  );
  // Records of all kinds may be mixed, so a part of a file cannot speak for the rest.
  if (piece.holds === 'file' && reader.skipped && !reader.foundRows && report.badRows === 0) {
    throw notRawData(report.place, reader.skipped);
  }
}

function readRegularLogs(piece: Piece<JsonPiece>, writer: RowWriter): Rest {
  const pattern = firstPattern(piece);
  if (!pattern || recordKind(pattern.keys) !== 'log') return piece;
  const layout = findLayout('log', pattern.keys);
  return new RegularJson(piece, pattern, logCellTypes(layout)).read(tableSink(layout, writer));
}

/** Hashes and times mostly repeat the row before, which `other` cells make use of. */
function logCellTypes(layout: Layout): CellType[] {
  const counts = [layout.blockNumber, layout.transactionIndex, layout.logIndex];
  const hex = [layout.address, layout.data, ...layout.topicCells];
  return layout.names.map((_, cell) => {
    if (counts.includes(cell)) return 'count';
    if (cell === layout.topics) return 'hex list';
    return hex.includes(cell) ? 'hex' : 'other';
  });
}

function tableLayout(chunk: Chunk, names: string[], line: number): Layout {
  const kind = recordKind(names);
  if (kind === 'decoded' || kind === 'foreign') throw notRawData(chunk, { kind, line, names });
  const layout = findLayout(kind, names);
  const repeated = repeatedName(layout);
  if (repeated)
    throw errorAt('BAD_ROW', chunk, line, `two columns are named ${repeated}. Rename or drop one.`);
  // One topic column is a selection from the logs. Stored as they are, they would pass for logs with one topic.
  if (layout.topics === NO_CELL && layout.topicCells[0] !== NO_CELL && layout.topicCells[1] === NO_CELL) {
    throw errorAt(
      'BAD_ROW',
      chunk,
      line,
      'the table has topic0 but not topic1 to topic3. Export it again with all four.',
    );
  }
  return layout;
}

function tableSink(layout: Layout, writer: RowWriter): RowSink {
  return {
    row: (cells, line) => void writer.write(layout, cells, line),
    broken: (cause, line) => writer.report.reject(cause, line),
  };
}

/** Of a table that may have been through a spreadsheet. */
function savedSink(layout: Layout, writer: RowWriter): RowSink<string> {
  const sink = tableSink(layout, writer);
  return {
    ...sink,
    row(cells, line) {
      const lacksBlock = Number.isNaN(toCount(cells[layout.blockNumber]));
      // A row of totals may have added up the block numbers too.
      if ((lacksBlock || !/^\d/.test(cells[0])) && isDecoration(cells)) return;
      if (lacksBlock) refuseOtherHeader(cells, layout.names, writer.report.place, line);
      sink.row(cells, line);
    },
  };
}

import type { FileMetaData } from 'hyparquet';
import { hasCode, reasonOf, WakelineError, type ErrorCode } from '../../../shared/errors';

/** A CSV row or a JSON record, which takes many times this in memory once it is parsed. */
export const MAX_RECORD_BYTES = 64 * 2 ** 20;
/** What a row of Parquet or Arrow counts for when it is unpacked, since a run of them may take no bytes at all. */
export const ROW_BYTES = 8;

export interface JsonPiece {
  format: 'json';
  bytes: Uint8Array;
  /**
   * - `file`: all of the file.
   * - `values`: some of its top-level values.
   * - `elements`: some elements of a list that is too large for one chunk.
   * - `outline`: the object around such a list, with only the first and last element left in it.
   * - `unclosed`: what is left of such a list when the file ends inside it.
   */
  holds: 'file' | 'values' | 'elements' | 'outline' | 'unclosed';
}

export interface CsvPiece {
  format: 'csv';
  bytes: Uint8Array;
  separator: string;
  header: string[];
  headerLine: number;
  /** The header has spaces around its names, so those around cells are layout too. */
  isPadded: boolean;
}

/** Whole children of the root element. The first piece also opens the root, and the last closes it. */
export interface XesPiece {
  format: 'xes';
  bytes: Uint8Array;
  root: string;
  isFirst: boolean;
  isLast: boolean;
}

export interface TableRow {
  cells: string[];
  line: number;
}

export interface SheetPiece {
  format: 'xlsx';
  sheets: string[];
  sheet: string;
  header: string[];
  /** Those below the header. A date is ISO text with no offset. */
  rows: TableRow[];
  dateColumns: number[];
  /** Those with a text such as 1.234, whose point may mark thousands. That of a number cell cannot. */
  pointedColumns: number[];
}

export interface ArrowPiece {
  format: 'arrow';
  /** Whole record batches, in memory that the pieces of them share. `rowStart` and `rowEnd` count in them. */
  stream: Uint8Array;
  rowStart: number;
  rowEnd: number;
}

export interface ParquetPiece {
  format: 'parquet';
  path: string;
  /** The footer, cut down to the one row group in which `rowStart` and `rowEnd` count. */
  metadata: FileMetaData;
  rowStart: number;
  rowEnd: number;
}

type AnyPiece = JsonPiece | CsvPiece | XesPiece | ParquetPiece | SheetPiece | ArrowPiece;

/** `line` is where the piece starts, from 1. In formats that are not text it counts rows. */
export type Piece<Content = AnyPiece> = Content & { line: number };

/** A piece of a file that is not read from start to end, and the part of the file that is done with it. */
export interface SharedPiece {
  piece: Piece;
  share: number;
}

/** A part of a file that can be parsed without the rest, on any thread. */
export type Chunk = Piece & { input: number; name: string };

/** A file, as messages name places in it. */
export interface Place {
  name: string;
  format?: Chunk['format'];
}

/** What stands before the number of a line. */
export function lineLabel({ name, format }: Place): string {
  return `${name}, ${format === 'parquet' || format === 'xlsx' || format === 'arrow' ? 'row' : 'line'}`;
}

export function placed(place: Place, line: number, message: string): string {
  return `${lineLabel(place)} ${line}: ${message}`;
}

export function errorAt(code: ErrorCode, place: Place, line: number, message: string): WakelineError {
  return new WakelineError(code, placed(place, line, message));
}

/** For what a reader threw. A limit that was passed is no damage, and only gets its place. */
export function damaged(place: Place, line: number, what: string, error: unknown): WakelineError {
  if (hasCode(error, 'TOO_LARGE')) return errorAt('TOO_LARGE', place, line, reasonOf(error));
  const cause = `the ${what} is cut short or damaged (${reasonOf(error)}).`;
  return errorAt('BAD_ROW', place, line, `${cause} Download or export it again.`);
}

/** Receives the rows of a table. `cells` may be reused for the next row. */
export interface RowSink<Cell = unknown> {
  row(cells: Cell[], line: number): void;
  broken(cause: string, line: number): void;
}

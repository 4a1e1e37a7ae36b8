import type { FileMetaData } from 'hyparquet';
import { WakelineError, type ErrorCode } from '../../../shared/errors';

/** A JSON string may hold twice this, so a record within the limit can always be parsed. */
export const MAX_RECORD_BYTES = 256 * 2 ** 20;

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
}

export interface ParquetPiece {
  format: 'parquet';
  path: string;
  /** The footer, cut down to the one row group in which `rowStart` and `rowEnd` count. */
  metadata: FileMetaData;
  rowStart: number;
  rowEnd: number;
}

/** `line` is where the piece starts, from 1. In Parquet it counts rows. */
export type Piece<Content = JsonPiece | CsvPiece | ParquetPiece> = Content & { line: number };

/** A part of a file that can be parsed without the rest, on any thread. */
export type Chunk = Piece & { input: number; name: string };

/** A file, as messages name places in it. */
export interface Place {
  name: string;
  format?: Chunk['format'];
}

/** What stands before the number of a line. */
export function lineLabel({ name, format }: Place): string {
  return `${name}, ${format === 'parquet' ? 'row' : 'line'}`;
}

export function placed(place: Place, line: number, message: string): string {
  return `${lineLabel(place)} ${line}: ${message}`;
}

export function errorAt(code: ErrorCode, place: Place, line: number, message: string): WakelineError {
  return new WakelineError(code, placed(place, line, message));
}

/** Receives the rows of a table. `cells` may be reused for the next row. */
export interface RowSink {
  row(cells: unknown[], line: number): void;
  broken(cause: string, line: number): void;
}

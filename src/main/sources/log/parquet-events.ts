import { parquetSchema, type SchemaElement } from 'hyparquet';
import type { ParquetPiece, Piece } from '../files/chunk';
import { isDecimal, readParquetRows } from '../files/parquet-rows';
import type { Columns, EventSink } from './columns';
import { putValue, Stamp } from './values';
import { DAY } from './zone';

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const stampIn =
  (perSecond: bigint) =>
  (count: bigint | null): Stamp | null =>
    count == null ? null : Stamp.of(count, perSecond, true);

// hyparquet's own parsers round to milliseconds, and replace bytes that are not UTF-8.
const parsers = {
  timestampFromMilliseconds: stampIn(1000n),
  timestampFromMicroseconds: stampIn(1_000_000n),
  timestampFromNanoseconds: stampIn(1_000_000_000n),
  dateFromDays: (days: number): Stamp => Stamp.ofDay(days * DAY),
  stringFromBytes: (bytes?: Uint8Array): string | undefined => bytes && strictUtf8.decode(bytes),
};

export function readParquetEvents(
  piece: Piece<ParquetPiece>,
  columns: Columns,
  sink: EventSink,
): Promise<void> {
  const fields = parquetSchema(piece.metadata).children.map(({ element }) => element);
  const writers = fields.map((field) => writerOf(field, columns));
  const row = (cells: unknown[], line: number): void => {
    columns.clearRow();
    for (let index = 0; index < cells.length; index++) writers[index](cells[index]);
    sink.row(columns.cells, line);
  };
  return readParquetRows(
    piece,
    [...fields.keys()],
    { row, broken: (cause, line) => sink.broken(cause, line) },
    parsers,
  );
}

function writerOf(field: SchemaElement, columns: Columns): (value: unknown) => void {
  const { name, logical_type: type } = field;
  if (type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC) {
    return (value) =>
      putValue(columns, name, value instanceof Stamp ? new Stamp(value.iso.slice(0, -1)) : value);
  }
  if (isDecimal(field)) {
    return (value) => columns.put(columns.indexOf(name), typeof value === 'string' ? value : '');
  }
  return (value) => putValue(columns, name, value);
}

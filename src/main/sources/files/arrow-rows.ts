import { DataType, tableFromIPC, type RecordBatch, type Vector } from 'apache-arrow';
import type { ArrowPiece, Piece, RowSink } from './chunk';
import { decimalText } from './text';

export function arrowHeader({ stream }: ArrowPiece): string[] {
  return tableFromIPC(stream).schema.fields.map(({ name }) => name);
}

/** Visits the rows of a piece. `open` is called for each record batch, and returns what reads its rows. */
export function eachArrowRow(
  { stream, rowStart, rowEnd, line }: Piece<ArrowPiece>,
  open: (batch: RecordBatch) => (row: number, line: number) => void,
): void {
  let before = 0;
  for (const batch of tableFromIPC(stream).batches) {
    const read = open(batch);
    const end = Math.min(batch.numRows, rowEnd - before);
    for (let row = Math.max(0, rowStart - before); row < end; row++)
      read(row, line + before + row - rowStart);
    before += batch.numRows;
  }
}

/** Gives rows in which only the `wanted` columns are filled, with values as Parquet's reader gives them. */
export function readArrowRows(piece: Piece<ArrowPiece>, wanted: number[], sink: RowSink): void {
  eachArrowRow(piece, (batch) => {
    const vectors = wanted.map((index): Vector<DataType> | null => batch.getChildAt(index));
    const cells: unknown[] = batch.schema.fields.map(() => null);
    return (row, line) => {
      vectors.forEach((vector, at) => (cells[wanted[at]] = vector && cellOf(vector, row)));
      sink.row(cells, line);
    };
  });
}

function cellOf(vector: Vector<DataType>, row: number): unknown {
  const { type } = vector;
  const value: unknown = vector.get(row);
  if (value === null) return null;
  if (DataType.isTimestamp(type)) return new Date(value as number);
  if (DataType.isDecimal(type)) return decimalText(BigInt((value as Uint32Array).toString()), type.scale);
  return DataType.isList(type) ? Array.from(value as Iterable<unknown>) : value;
}

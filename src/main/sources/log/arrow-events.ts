import { DataType, type Field, type Vector } from 'apache-arrow';
import { eachArrowRow } from '../files/arrow-rows';
import type { ArrowPiece, Piece } from '../files/chunk';
import { decimalText } from '../files/text';
import type { Columns, EventSink } from './columns';
import { putValue, Stamp } from './values';

type Writer = (row: number) => void;

export function readArrowEvents(piece: Piece<ArrowPiece>, columns: Columns, sink: EventSink): void {
  eachArrowRow(piece, (batch) => {
    const writers = writersOf(batch.schema.fields, batch, '', columns);
    return (row, line) => {
      columns.clearRow();
      for (const write of writers) write(row);
      sink.row(columns.cells, line);
    };
  });
}

function writersOf(
  fields: Field[],
  parent: Pick<Vector, 'getChildAt'>,
  prefix: string,
  columns: Columns,
): Writer[] {
  return fields.flatMap((field, position) => {
    const vector: Vector<DataType> | null = parent.getChildAt(position);
    if (!vector) return [];
    const write = writerOf(vector, prefix + field.name, columns);
    return (row: number) => {
      if (vector.isValid(row)) write(row);
    };
  });
}

function writerOf(vector: Vector<DataType>, name: string, columns: Columns): Writer {
  const { type } = vector;
  if (DataType.isStruct(type)) {
    const writers = writersOf(type.children, vector, `${name}.`, columns);
    return (row) => writers.forEach((write) => write(row));
  }
  const index = columns.indexOf(name);
  if (DataType.isTimestamp(type)) {
    // `get` gives milliseconds in a float, which cannot hold nanoseconds.
    const counts = vector.data[0].values as BigInt64Array;
    const perSecond = 1000n ** BigInt(type.unit);
    return (row) => putValue(columns, name, Stamp.of(counts[row], perSecond, Boolean(type.timezone)));
  }
  if (DataType.isDate(type)) {
    return (row) => putValue(columns, name, Stamp.ofDay(Number(vector.get(row)) / 1000));
  }
  if (DataType.isDecimal(type)) {
    return (row) => columns.put(index, decimalText(BigInt(String(vector.get(row))), type.scale));
  }
  const values = DataType.isDictionary(type) ? vector.memoize() : vector;
  return (row) => putValue(columns, name, values.get(row));
}

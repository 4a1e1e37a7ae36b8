import {
  AsyncByteQueue,
  Bool,
  DataType,
  Field,
  Float64,
  Int64,
  makeBuilder,
  makeData,
  RecordBatch,
  RecordBatchFileWriter,
  Schema,
  Struct,
  TimestampMicrosecond,
  TimestampNanosecond,
  Utf8,
  type Data,
} from 'apache-arrow';
import { flatten, type ColumnType } from './table';
import { typedValues, type TypedValue } from './typed-values';
import type { Content, View } from './view';

const TYPES: Record<ColumnType, DataType> = {
  text: new Utf8(),
  integer: new Int64(),
  number: new Float64(),
  boolean: new Bool(),
  time: new TimestampMicrosecond('UTC'),
  'nanosecond time': new TimestampNanosecond('UTC'),
};

/** The writer's own queue has no limit and cannot be emptied without ending it. */
class Pieces extends AsyncByteQueue {
  private readonly pieces: Uint8Array[] = [];

  override write(piece: Uint8Array): void {
    this.pieces.push(piece);
  }

  take(): Uint8Array {
    return Buffer.concat(this.pieces.splice(0));
  }
}

/** The library's builder allocates a buffer for each string. */
function toTextData(values: readonly TypedValue[]): Data {
  const valueOffsets = new Int32Array(values.length + 1);
  const nullBitmap = new Uint8Array(Math.ceil(values.length / 8));
  let text = '';
  values.forEach((value, row) => {
    valueOffsets[row + 1] = valueOffsets[row];
    if (typeof value !== 'string') return;
    nullBitmap[row >> 3] |= 1 << (row & 7);
    valueOffsets[row + 1] += Buffer.byteLength(value);
    text += value;
  });
  const data = new TextEncoder().encode(text);
  return makeData({ type: new Utf8(), length: values.length, nullCount: -1, nullBitmap, valueOffsets, data });
}

function toData(type: DataType, values: readonly TypedValue[]): Data {
  if (DataType.isUtf8(type)) return toTextData(values);
  // The timestamp builders take milliseconds as doubles, which would round.
  const builder = makeBuilder<DataType>({
    type: DataType.isTimestamp(type) ? new Int64() : type,
    nullValues: [null],
  });
  for (const value of values) builder.append(value);
  return builder.finish().flush().clone(type);
}

/** Uncompressed: pyarrow cannot read what apache-arrow compresses. */
export async function* writeArrow(view: View): Content {
  const { names, columns } = flatten(view.table);
  const fields = columns.map(({ type }, at) => new Field(names[at], TYPES[type], true));
  const schema = new Schema(fields);
  const output = new Pieces();
  const writer = new RecordBatchFileWriter().reset(output, schema);
  for await (const events of view.events()) {
    const children = columns.map((column) => toData(TYPES[column.type], typedValues(column, events)));
    const rows = makeData({ type: new Struct(fields), length: events.length, children });
    writer.write(new RecordBatch(schema, rows));
    yield output.take();
  }
  writer.finish();
  yield output.take();
}

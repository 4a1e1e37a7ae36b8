import {
  AsyncByteQueue,
  Bool,
  DataType,
  Field,
  Float64,
  Int64,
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
import { viewAs } from '../../engine/mining/shelf';
import type { BytesColumn } from '../../engine/store/batch';
import { lengthOf } from './cells';
import type { ColumnType } from './column';
import { flatten } from './table';
import { typedCells } from './typed-cells';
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

function toBits(bytes: Uint8Array): { bits: Uint8Array; zeros: number } {
  const bits = new Uint8Array(Math.ceil(bytes.length / 8));
  let ones = 0;
  for (let row = 0; row < bytes.length; row++) {
    bits[row >> 3] |= bytes[row] << (row & 7);
    ones += bytes[row];
  }
  return { bits, zeros: bytes.length - ones };
}

function toData(type: DataType, { offsets, data, valid }: BytesColumn): Data {
  const { bits: nullBitmap, zeros: nullCount } = toBits(valid);
  const common = { length: valid.length, nullCount, nullBitmap };
  if (DataType.isUtf8(type)) return makeData({ ...common, type, valueOffsets: offsets, data });
  if (DataType.isBool(type)) return makeData({ ...common, type, data: toBits(data).bits });
  if (DataType.isFloat(type)) return makeData({ ...common, type, data: viewAs(Float64Array, data) });
  return makeData({ ...common, type: new Int64(), data: viewAs(BigInt64Array, data) }).clone(type);
}

/** Uncompressed: pyarrow cannot read what apache-arrow compresses. */
export async function* writeArrow(view: View): Content {
  const { names, columns } = flatten(view.table);
  const fields = columns.map(({ type }, at) => new Field(names[at], TYPES[type], true));
  const schema = new Schema(fields);
  const output = new Pieces();
  const writer = new RecordBatchFileWriter().reset(output, schema);
  for await (const cells of view.rows((frame) => typedCells(frame, columns))) {
    const children = fields.map(({ type }, at) => toData(type, cells[at]));
    const rows = makeData({ type: new Struct(fields), length: lengthOf(cells), children });
    writer.write(new RecordBatch(schema, rows));
    yield output.take();
  }
  writer.finish();
  yield output.take();
}

import { isAscii } from 'node:buffer';
import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { viewAs } from '../../engine/mining/shelf';
import type { BytesColumn } from '../../engine/store/batch';
import { lengthOf, type Cells } from './cells';
import type { ColumnType, Table } from './column';
import { flatten } from './table';
import { typedCells } from './typed-cells';
import type { Content, View } from './view';

/** A group is held in memory, and encoded without a pause. */
const CELLS_PER_GROUP = 400_000;
const BYTES_PER_GROUP = 32 * 2 ** 20;
/** Each group adds an entry for every column to the footer, which is held to the end. */
const LEAST_GROUP_ROWS = 4096;

const TYPES: Record<ColumnType, Omit<SchemaElement, 'name'>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  time: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' } },
  'nanosecond time': {
    type: 'INT64',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'NANOS' },
  },
};

type Value = string | Uint8Array | number | bigint | boolean | null;

function textReader({ offsets, data }: BytesColumn): (row: number) => Value {
  if (!isAscii(data)) return (row) => data.toString('utf8', offsets[row], offsets[row + 1]);
  const text = data.toString('latin1');
  return (row) => text.slice(offsets[row], offsets[row + 1]);
}

function readerOf(type: ColumnType, column: BytesColumn): (row: number) => Value {
  if (type === 'text') return textReader(column);
  if (type === 'boolean') return (row) => column.data[row] === 1;
  const values = type === 'number' ? viewAs(Float64Array, column.data) : viewAs(BigInt64Array, column.data);
  return (row) => values[row];
}

export function writeParquet(view: View): Content {
  const { table } = view;
  const { columns } = flatten(table);
  return parquetOf(
    table,
    view.rows((frame) => typedCells(frame, columns)),
  );
}

/** `batches` are the typed cells of the table. */
export async function* parquetOf(table: Table, batches: AsyncIterable<Cells>): Content {
  const { names, columns } = flatten(table);
  const bytes = new ByteWriter();
  const fields = columns.map(({ type }, at): SchemaElement => ({
    name: names[at],
    repetition_type: 'OPTIONAL',
    ...TYPES[type],
  }));
  const parquet = new ParquetWriter({
    writer: bytes,
    schema: [{ name: 'root', num_children: fields.length }, ...fields],
  });
  const takeBytes = (): Uint8Array => {
    const taken = bytes.getBytes().slice();
    bytes.index = 0;
    return taken;
  };

  // Bounds on text are slow to find, and help no reader, since the rows are not sorted by it.
  const group = names.map((name, at) => ({
    name,
    data: [] as Value[],
    statistics: columns[at].type !== 'text',
  }));
  const writeGroup = async (): Promise<void> => {
    const rows = group[0].data.length;
    if (rows > 0) await parquet.write({ columnData: group, rowGroupSize: rows });
    for (const held of group) held.data = [];
  };
  const groupRows = Math.max(LEAST_GROUP_ROWS, Math.ceil(CELLS_PER_GROUP / group.length));
  let groupBytes = 0;
  for await (const cells of batches) {
    const readers = columns.map(({ type }, at) => readerOf(type, cells[at]));
    for (let from = 0, to = 0; from < lengthOf(cells); from = to) {
      to = Math.min(lengthOf(cells), from + groupRows - group[0].data.length);
      group.forEach(({ data }, at) => {
        const [{ offsets, valid }, read] = [cells[at], readers[at]];
        for (let row = from; row < to; row++) data.push(valid[row] ? read(row) : null);
        groupBytes += offsets[to] - offsets[from];
      });
      if (group[0].data.length < groupRows && groupBytes < BYTES_PER_GROUP) continue;
      await writeGroup();
      groupBytes = 0;
      yield takeBytes();
    }
  }
  await writeGroup();
  await parquet.finish();
  yield takeBytes();
}

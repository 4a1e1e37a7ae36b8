import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { flatten, type ColumnType } from './table';
import { typedValues, type TypedValue } from './typed-values';
import type { Content, View } from './view';

/** A group is held in memory, and encoded without a pause. */
const CELLS_PER_GROUP = 400_000;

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

export async function* writeParquet(view: View): Content {
  const { names, columns } = flatten(view.table);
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
    data: [] as TypedValue[],
    statistics: columns[at].type !== 'text',
  }));
  const writeGroup = async (): Promise<void> => {
    const rows = group[0].data.length;
    if (rows > 0) await parquet.write({ columnData: group, rowGroupSize: rows });
    for (const held of group) held.data = [];
  };
  for await (const events of view.events()) {
    columns.forEach((column, at) => (group[at].data = group[at].data.concat(typedValues(column, events))));
    if (group[0].data.length * group.length < CELLS_PER_GROUP) continue;
    await writeGroup();
    yield takeBytes();
  }
  await writeGroup();
  await parquet.finish();
  yield takeBytes();
}

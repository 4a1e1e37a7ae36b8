// Parsed rows wait for their commit in scratch files of Arrow IPC: one sorted run a file, cut into pieces
// that are read one by one, with a record batch for each table.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Binary,
  Float64,
  makeData,
  RecordBatch,
  Table,
  tableFromIPC,
  tableToIPC,
  Type,
  type Data,
} from 'apache-arrow';
import { asBuffer, type Batch, type Rows } from './store/batch';
import { fillOf, splitBatch } from './store/batch-slices';
import { release } from './store/release';
import { PIECES_PER_SEGMENT, type Piece } from './slices';
import type { Workspace } from './workshop';

const ORIGIN = '#origin';
const keyName = (level: number): string => `#key${level}`;

/** `batch` is sorted and merged. */
export function spill({ settings, scratch }: Workspace, batch: Batch): Piece[] {
  const path = join(scratch, `${randomUUID()}.arrows`);
  const fd = openSync(path, 'w');
  try {
    let position = 0;
    return splitBatch(settings, batch, 1 / PIECES_PER_SEGMENT).map((part) => {
      const tables = part.map((rows) => {
        const bytes = tableToIPC(new Table(toRecordBatch(rows)));
        writeFileSync(fd, bytes);
        const table = { position, bytes: bytes.length };
        position += bytes.length;
        release(bytes);
        return table;
      });
      const [groups] = part[0].keys;
      return {
        path,
        tables,
        first: groups[0],
        last: groups[groups.length - 1],
        fill: fillOf(settings, part),
      };
    });
  } finally {
    closeSync(fd);
  }
}

export function readPiece({ path, tables }: Piece, table: number): Rows {
  const bytes = Buffer.allocUnsafeSlow(tables[table].bytes);
  const fd = openSync(path, 'r');
  try {
    readSync(fd, bytes, 0, bytes.length, tables[table].position);
  } finally {
    closeSync(fd);
  }
  return fromRecordBatch(tableFromIPC(bytes).batches[0]);
}

function toRecordBatch({ length, keys, origins, numbers, bytes }: Rows): RecordBatch {
  const doubles = (data: Float64Array): Data => makeData({ type: new Float64(), length, data });
  const columns: Record<string, Data> = { [ORIGIN]: doubles(origins) };
  keys.forEach((key, level) => (columns[keyName(level)] = doubles(key)));
  for (const [name, values] of Object.entries(numbers)) columns[name] = doubles(values);
  for (const [name, { offsets, data, valid }] of Object.entries(bytes)) {
    const nullBitmap = new Uint8Array(Math.ceil(length / 8));
    for (let row = 0; row < length; row++) nullBitmap[row >>> 3] |= valid[row] << (row & 7);
    columns[name] = makeData({ type: new Binary(), length, valueOffsets: offsets, data, nullBitmap });
  }
  return new RecordBatch(columns);
}

function fromRecordBatch({ schema, data, numRows: length }: RecordBatch): Rows {
  const rows: Rows = { length, keys: [], origins: new Float64Array(0), numbers: {}, bytes: {} };
  schema.fields.forEach(({ name, typeId }, index) => {
    if (typeId === Type.Binary) {
      const { values, valueOffsets, nullBitmap, nullCount } = data.children[index] as Data<Binary>;
      const valid = new Uint8Array(length).fill(1);
      if (nullCount > 0)
        for (let row = 0; row < length; row++) valid[row] = (nullBitmap[row >>> 3] >>> (row & 7)) & 1;
      rows.bytes[name] = { offsets: valueOffsets.subarray(0, length + 1), data: asBuffer(values), valid };
      return;
    }
    const values = (data.children[index] as Data<Float64>).values.subarray(0, length);
    if (name === ORIGIN) rows.origins = values;
    else if (name === keyName(rows.keys.length)) rows.keys.push(values);
    else rows.numbers[name] = values;
  });
  return rows;
}

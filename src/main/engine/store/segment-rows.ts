import type { Range } from '../../../shared/ranges';
import { STORED, type Batch, type BytesColumn, type Rows } from './batch';
import { BytesBuilder } from './batch-builder';
import { gatherBytes, NO_ROW } from './batch-kernels';
import type { BytesReader } from './bytes-column';
import { rowNumbers } from './row-numbers';
import type { SegmentReader } from './segment-reader';

/** Reads rows of the first table, with all below them, back into a batch. */
export function readBatch(reader: SegmentReader, groupRows: Range[]): Batch {
  return reader.schema.tables.map((_, table) =>
    readRows(reader, table, reader.descendants(0, groupRows, table)),
  );
}

export function readRows(reader: SegmentReader, table: number, ranges: Range[]): Rows {
  const picks = rowNumbers(ranges);
  const rows: Rows = {
    length: picks.length,
    keys: reader.keys
      .slice(0, table + 1)
      .map((key, level) => key.gather(reader.ancestors(table, picks, level))),
    origins: new Float64Array(picks.length).fill(STORED),
    numbers: {},
    bytes: {},
  };
  for (const name of reader.columnNames(table)) {
    const column = reader.column(table, name);
    if (column.type === 'number') rows.numbers[name] = column.values.gather(picks);
    if (column.type === 'bytes') rows.bytes[name] = readValues(column.values, picks);
    if (column.type === 'coded') {
      const positions = column.codes.gather(picks).map((code) => (code === 0 ? NO_ROW : code - 1));
      rows.bytes[name] = readValues(column.dictionary.values, positions);
    }
  }
  return rows;
}

export function readValues(values: BytesReader, rows: Uint32Array): BytesColumn {
  if (rows.length > values.length / 8) return gatherBytes(values.all(), rows);
  const builder = new BytesBuilder();
  rows.forEach((row, index) => {
    const value = row === NO_ROW ? null : values.at(row);
    if (value) builder.set(index, value);
  });
  return builder.finish(rows.length);
}

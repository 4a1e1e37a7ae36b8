// JSON text straight from a segment's columns, with no object for a row.
import { fetching } from '../../engine/store/absent-bytes';
import type { BytesReader } from '../../engine/store/bytes-column';
import type { Segment } from '../../engine/store/segment';
import type { SegmentReader } from '../../engine/store/segment-reader';
import type { Run } from './chain-order';

const PIECE_LENGTH = 64 * 1024;
/** The texts of so many codes of a column are kept: a few addresses and topics make up most rows. */
const CODE_SLOTS = 256;
const KEPT_WRITERS = 16;

/** A row's value as JSON, or undefined if it is not stored. */
export type Cell = (row: number) => string | undefined;
export type RowText = (row: number) => string;

export interface JsonField {
  table: number;
  open(reader: SegmentReader): Cell;
}
export type JsonFields = Record<string, JsonField>;

const NOT_STORED: Cell = () => undefined;

export function numberField(table: number, name: string, write: (value: number) => string): JsonField {
  const open = (reader: SegmentReader): Cell => {
    const column = reader.column(table, name);
    if (column.type !== 'number') return NOT_STORED;
    return (row) => {
      const value = column.values.at(row);
      return Number.isNaN(value) ? undefined : write(value);
    };
  };
  return { table, open };
}

function hexAt(values: BytesReader, row: number): string | undefined {
  const { offsets, data, valid } = values.page(Math.floor(row / values.pageRows));
  const at = row % values.pageRows;
  return valid[at] ? data.toString('hex', offsets[at], offsets[at + 1]) : undefined;
}

/** `write` is given the value's hex digits. */
export function bytesField(table: number, name: string, write: (hex: string) => string): JsonField {
  const cellsOf =
    (values: BytesReader): Cell =>
    (row) => {
      const hex = hexAt(values, row);
      return hex === undefined ? undefined : write(hex);
    };
  const open = (reader: SegmentReader): Cell => {
    const column = reader.column(table, name);
    if (column.type === 'bytes') return cellsOf(column.values);
    if (column.type !== 'coded') return NOT_STORED;
    const entry = cellsOf(column.dictionary.values);
    const slots = new Map<number, { code: number; text: string | undefined }>();
    return (row) => {
      const code = column.codes.at(row);
      if (code === 0) return undefined;
      let slot = slots.get(code % CODE_SLOTS);
      if (slot?.code !== code) slots.set(code % CODE_SLOTS, (slot = { code, text: entry(code - 1) }));
      return slot.text;
    };
  };
  return { table, open };
}

/** Members that come from the tables above are written once for all rows below them. */
function membersWriter(reader: SegmentReader, table: number, fields: [string, JsonField][]): RowText {
  const own = fields.filter(([, field]) => field.table === table);
  const names = own.map(([name]) => `"${name}":`);
  const laterNames = names.map((name) => `,${name}`);
  const cells = own.map(([, field]) => field.open(reader));
  const above = fields.filter(([, field]) => field.table < table);
  const writeAbove = above.length > 0 ? membersWriter(reader, table - 1, above) : undefined;
  let lastParent = -1;
  let inherited = '';
  return (row) => {
    const parent = writeAbove ? reader.parentOf(table, row) : lastParent;
    if (writeAbove && parent !== lastParent) {
      inherited = writeAbove(parent);
      lastParent = parent;
    }
    let text = inherited;
    for (let at = 0; at < cells.length; at++) {
      const value = cells[at](row);
      if (value !== undefined) text += (text === '' ? names : laterNames)[at] + value;
    }
    return text;
  };
}

/** Writes rows of `table` as objects, without the fields that are not stored. */
export function objectWriter(reader: SegmentReader, table: number, fields: JsonFields): RowText {
  const members = membersWriter(reader, table, Object.entries(fields));
  return (row) => `{${members(row)}}`;
}

export function listOf(rows: Iterable<number>, write: RowText): string {
  let text = '';
  for (const row of rows) text += text === '' ? write(row) : `,${write(row)}`;
  return `[${text}]`;
}

/** The rows' texts end to end, in pieces that hold whole rows. */
export async function* writeRuns(
  runs: AsyncIterable<Run>,
  writerFor: (segment: Segment) => RowText,
): AsyncGenerator<string> {
  const writers = new Map<Segment, RowText>();
  for await (const { segment, rows } of runs) {
    if (writers.size >= KEPT_WRITERS) writers.clear();
    for (let done = 0; done < rows.length;) {
      yield await fetching(() => {
        const write = writers.get(segment) ?? writerFor(segment);
        writers.set(segment, write);
        let [text, at] = ['', done];
        while (at < rows.length && text.length < PIECE_LENGTH) text += write(rows[at++]);
        done = at;
        return text;
      });
    }
  }
}

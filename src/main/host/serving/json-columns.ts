// JSON straight from a segment's columns, with no object for a row.
import { fetching } from '../../engine/store/absent-bytes';
import type { NumberReader } from '../../engine/store/number-column';
import type { Segment } from '../../engine/store/segment';
import type { SegmentReader } from '../../engine/store/segment-reader';
import { Literal } from '../text-bytes';
import type { Run } from './chain-order';
import { jsonText, type JsonBytes } from './json-bytes';
import { PART_LENGTH } from './open-replies';

const KEPT_WRITERS = 16;
const RECENT_CODES = 16;

/** Writes a row's value, or nothing and returns false if it is not stored. */
export type Cell = (row: number, out: JsonBytes) => boolean;
export type RowWriter = (row: number, out: JsonBytes) => void;

export interface JsonField {
  table: number;
  open(reader: SegmentReader): Cell;
}
export type JsonFields = Record<string, JsonField>;

const NOT_STORED: Cell = () => false;

export function numberField(
  table: number,
  name: string,
  write: (out: JsonBytes, value: number) => void,
): JsonField {
  const open = (reader: SegmentReader): Cell => {
    const column = reader.column(table, name);
    if (column.type !== 'number') return NOT_STORED;
    return (row, out) => {
      const value = column.values.at(row);
      if (Number.isNaN(value)) return false;
      write(out, value);
      return true;
    };
  };
  return { table, open };
}

export function decimalField(table: number, name: string): JsonField {
  return numberField(table, name, (out, value) => out.number(value));
}

type BytesWriter = (out: JsonBytes, data: Buffer, from: number, to: number) => void;

/** A value that was written lately is copied, which spares finding its page and spelling it. */
function byCode(codes: NumberReader<Uint32Array>, writeValue: Cell): Cell {
  // For each slot: the code, the text that it is in, and where it starts and ends there.
  const recent = new Float64Array(RECENT_CODES * 4);
  return (row, out) => {
    const code = codes.at(row);
    if (code === 0) return false;
    const slot = (code % RECENT_CODES) * 4;
    if (recent[slot] === code && recent[slot + 1] === out.serial) {
      out.copy(recent[slot + 2], recent[slot + 3]);
      return true;
    }
    recent[slot] = code;
    recent[slot + 1] = out.serial;
    recent[slot + 2] = out.length;
    writeValue(code - 1, out);
    recent[slot + 3] = out.length;
    return true;
  };
}

function valueField(table: number, name: string, write: BytesWriter): JsonField {
  const open = (reader: SegmentReader): Cell => {
    const column = reader.column(table, name);
    if (column.type !== 'bytes' && column.type !== 'coded') return NOT_STORED;
    const values = column.type === 'coded' ? column.dictionary.values : column.values;
    const cell: Cell = (place, out) => {
      const page = Math.floor(place / values.pageRows);
      const at = place - page * values.pageRows;
      const { offsets, data, valid } = values.page(page);
      if (valid[at]) write(out, data, offsets[at], offsets[at + 1]);
      return valid[at] > 0;
    };
    return column.type === 'coded' ? byCode(column.codes, cell) : cell;
  };
  return { table, open };
}

/** `write` is given the value's hex digits. */
export function bytesField(table: number, name: string, write: (hex: string) => string): JsonField {
  return valueField(table, name, (out, data, from, to) => out.ascii(write(data.toString('hex', from, to))));
}

/** Every byte, after 0x. */
export function hexField(table: number, name: string): JsonField {
  return valueField(table, name, (out, data, from, to) => out.quotedHex(data, from, to));
}

/** The values of `items`, up to the first that a row lacks. */
export function listField(table: number, items: JsonField[]): JsonField {
  const open = (reader: SegmentReader): Cell => {
    const cells: Cell[] = [];
    return (row, out) => {
      out.ascii('[');
      for (let at = 0; at < items.length && (cells[at] ??= items[at].open(reader))(row, out); at++)
        out.comma();
      out.close(']');
      return true;
    };
  };
  return { table, open };
}

/** Members that come from the tables above are written once, and copied for the other rows below them. */
function membersWriter(reader: SegmentReader, table: number, fields: [string, JsonField][]): RowWriter {
  const own = fields.filter(([, field]) => field.table === table);
  const names = own.map(([name]) => new Literal(`"${name}":`));
  const cells = own.map(([, field]) => field.open(reader));
  const above = fields.filter(([, field]) => field.table < table);
  const writeAbove = above.length > 0 ? membersWriter(reader, table - 1, above) : undefined;
  let inherited = { parent: -1, serial: -1, from: 0, to: 0 };
  return (row, out) => {
    if (writeAbove) {
      const parent = reader.parentOf(table, row);
      const { serial, length: from } = out;
      if (parent === inherited.parent && serial === inherited.serial) {
        out.repeat(inherited.from, inherited.to);
      } else {
        writeAbove(parent, out);
        inherited = { parent, serial, from, to: out.length };
      }
    }
    for (let at = 0; at < cells.length; at++) {
      const start = out.length;
      out.literal(names[at]);
      if (cells[at](row, out)) out.comma();
      else out.length = start;
    }
  };
}

/** Making a writer costs more than writing the one row of a lookup. */
const objectWriters = new WeakMap<JsonFields, WeakMap<SegmentReader, RowWriter>>();

/** Writes rows of `table` as objects, without the fields that are not stored. A set of fields is for one table. */
export function objectWriter(reader: SegmentReader, table: number, fields: JsonFields): RowWriter {
  const byReader = objectWriters.get(fields) ?? new WeakMap<SegmentReader, RowWriter>();
  let write = byReader.get(reader);
  if (write) return write;
  const members = membersWriter(reader, table, Object.entries(fields));
  write = (row, out) => {
    out.ascii('{');
    members(row, out);
    out.close('}');
  };
  objectWriters.set(fields, byReader.set(reader, write));
  return write;
}

export function writeList(rows: Uint32Array, write: RowWriter, out: JsonBytes): void {
  out.ascii('[');
  for (const row of rows) {
    write(row, out);
    out.comma();
  }
  out.close(']');
}

/** The rows end to end, with `separator` between them, in pieces that hold whole rows. */
export async function* writeRuns(
  runs: AsyncIterable<Run>,
  writerFor: (segment: Segment) => RowWriter,
  separator = '',
): AsyncGenerator<string> {
  const writers = new Map<Segment, RowWriter>();
  let isFirst = true;
  for await (const { segment, rows } of runs) {
    if (writers.size >= KEPT_WRITERS) writers.clear();
    let done = 0;
    const writePiece = (out: JsonBytes): void => {
      const write = writers.get(segment) ?? writerFor(segment);
      writers.set(segment, write);
      let at = done;
      for (; at < rows.length && out.length < PART_LENGTH; at++) {
        if (!isFirst || at > 0) out.ascii(separator);
        write(rows[at], out);
      }
      done = at;
    };
    while (done < rows.length) yield await fetching(() => jsonText(writePiece));
    isFirst = false;
  }
}

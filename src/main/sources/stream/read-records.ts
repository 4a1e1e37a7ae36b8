import { isAscii, isUtf8 } from 'node:buffer';
import Papa from 'papaparse';
import { hasCode, reasonOf } from '../../../shared/errors';
import { asBuffer } from '../../engine/store/batch';
import { CR, LF } from '../files/byte-window';
import type { CsvHeader } from '../files/csv-cutter';
import { takeRow } from '../files/csv-rows';
import { decoderFor, UTF8 } from '../files/encoding';
import { findFault, JsonDocument } from '../files/json-document';
import { withoutNaN } from '../files/json-values';
import { withLfRows } from '../files/text';
import { TOO_MANY_COLUMNS, type Columns, type EventSink } from '../log/columns';
import { documentReader } from '../log/json-events';
import { csvSink } from '../log/read-events';
import { FlatObjects } from './flat-objects';
import type { Records } from './records';

/** Learning a shape costs more than reading a record. */
const LEARN_EVERY = 32;
const WINDOW_BYTES = 16 * 1024;
const OPENS = /^\s*[{[]/;
const NOTHING = /^\s*(null\s*)?$/;
const BYTE_ORDER_MARK = '\uFEFF';

/** How the records of a stream are written: as JSON, unless it has a CSV header. */
export interface Spelling {
  csv?: CsvHeader;
  encoding?: string;
}

type RecordReader = (text: string, index: number) => void;

/** Cutting a string is cheaper than decoding each record. They are asked for in order. */
function asciiSlicer(buffer: Buffer): (start: number, end: number) => string {
  let [window, from] = ['', 0];
  return (start, end) => {
    if (end > from + window.length)
      window = buffer.toString('latin1', (from = start), Math.max(end, start + WINDOW_BYTES));
    const lineEnd = buffer[end - 1] !== LF ? 0 : buffer[end - 2] === CR ? 2 : 1;
    return window.slice(start - from, Math.max(start, end - lineEnd) - from);
  };
}

/** Returns what gives the text of a record, less the line end, or undefined if it is not in the encoding. */
export function textReader({ bytes, ends }: Records, encoding = UTF8): (index: number) => string | undefined {
  const buffer = asBuffer(bytes);
  const isPlain = encoding === UTF8 && isUtf8(buffer);
  const slice = isPlain && isAscii(buffer) && asciiSlicer(buffer);
  const decode = (start: number, end: number): string | undefined => {
    const decoder = decoderFor(encoding);
    try {
      // Outside stream mode, Node reads windows-1252 as ISO 8859-1.
      return decoder.decode(buffer.subarray(start, end), { stream: true }) + decoder.decode();
    } catch {
      return undefined;
    }
  };
  return (index) => {
    const start = index === 0 ? 0 : ends[index - 1];
    if (slice) return slice(start, ends[index]);
    const whole = isPlain ? buffer.toString('utf8', start, ends[index]) : decode(start, ends[index]);
    const text = whole?.startsWith(BYTE_ORDER_MARK) ? whole.slice(1) : whole;
    if (!text?.endsWith('\n')) return text;
    return text.slice(0, text.endsWith('\r\n') ? -2 : -1);
  };
}

/** Gives the events as rows of text, until `isEnough`. The `line` that `sink` gets is the index of the record. */
export function readRecords(
  records: Records,
  { csv, encoding = UTF8 }: Spelling,
  activity: string[],
  columns: Columns,
  sink: EventSink,
  isEnough = (): boolean => false,
): void {
  const textOf = textReader(records, encoding);
  const read = csv ? csvReader(csv, columns, sink) : jsonReader(activity, columns, sink);
  for (let index = 0; index < records.ends.length && !isEnough(); index++) {
    const text = textOf(index);
    columns.clearRow();
    if (text === undefined) sink.broken(`it is not ${encoding} text (--encoding).`, index);
    else read(text, index);
  }
}

function csvReader(csv: CsvHeader, columns: Columns, sink: EventSink): RecordReader {
  const rows = csvSink(csv, columns, sink);
  const parser = new Papa.Parser({ delimiter: csv.separator, newline: '\n' });
  return (text, index) => {
    const lines = withLfRows(text, csv.separator);
    const { data, errors } = parser.parse(lines, 0, false) as Papa.ParseResult<string[]>;
    data.forEach((cells, at) =>
      takeRow(
        cells,
        errors.some(({ row }) => row === at),
        csv,
        rows,
        index,
      ),
    );
  };
}

function parse(text: string, index: number): JsonDocument | undefined {
  try {
    return new JsonDocument(text, index);
  } catch {
    return undefined;
  }
}

function jsonReader(activity: string[], columns: Columns, target: EventSink): RecordReader {
  // A record that is set aside must not use up the log's columns. The target drops them, since it may refuse a row.
  const sink: EventSink = {
    row(cells, index) {
      target.row(cells, index);
      columns.keepColumns();
    },
    broken: (cause, index) => target.broken(cause, index),
  };
  columns.keepColumns();
  const readDocument = documentReader(activity, columns, sink);
  const flat = new FlatObjects(columns);
  function readAny(text: string, index: number): void {
    // Exceptions are slow, so what is plainly no event is told apart first.
    if (!OPENS.test(text))
      return NOTHING.test(text) ? undefined : sink.broken('it is not a JSON object.', index);
    const document = parse(withoutNaN(text) ?? text, index);
    if (document) {
      if (index % LEARN_EVERY === LEARN_EVERY - 1) flat.learn(document.value);
      return readDocument(document);
    }
    const lines = text.split('\n');
    // A message may itself be JSON Lines.
    if (lines.length > 1 && parse(lines[0], index)) for (const line of lines) readAny(line, index);
    else sink.broken(`it is not JSON (${findFault(text).reason.slice(0, 100)}).`, index);
  }
  return (text, index) => {
    try {
      if (flat.read(text)) sink.row(columns.cells, index);
      else readAny(text, index);
    } catch (error) {
      sink.broken(
        hasCode(error, 'BAD_FILE') ? TOO_MANY_COLUMNS : `it cannot be read (${reasonOf(error)}).`,
        index,
      );
    }
  };
}

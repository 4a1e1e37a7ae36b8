import type { Column } from './column';
import type { Frame } from './frame';
import { flatten } from './table';
import { byteSet, holdsNone, join, set, type Texts } from './texts';
import { textsOf } from './vector';
import type { Content, View } from './view';

const NEWLINE = '\r\n';
/** What a spreadsheet takes for a formula, and the apostrophe that guards it, so that a guard can be removed again. */
const NEEDS_GUARD = /^[=+\-@\t\r']/;
/** With the separators that other programs may guess at. */
const NEEDS_QUOTES = /[,"\r\n\ufeff;\t|]|^ | $/;
/** A negative integer is a number, and so needs no guard. */
const NEGATIVE_INTEGER = /^-[1-9]\d{0,77}$/;

/** Text that has none of these bytes, in those places, matches none of the above. 0xEF starts a byte order mark. */
const SUSPECT = byteSet([...Buffer.from(',"\r\n;\t|'), 0xef]);
const SUSPECT_FIRST = byteSet(Buffer.from("=+-@' "));
const SPACE = 0x20;

function isPlain(data: Buffer, from: number, to: number): boolean {
  if (from === to) return true;
  return !SUSPECT_FIRST[data[from]] && data[to - 1] !== SPACE && holdsNone(SUSPECT, data, from, to);
}

function toCell(text: string): string {
  const guard = NEEDS_GUARD.test(text) ? "'" : '';
  return guard || NEEDS_QUOTES.test(text) ? `"${guard}${text.replaceAll('"', '""')}"` : text;
}

function cellsOf(frame: Frame, column: Column): Texts {
  const vector = column.read(frame);
  if (vector.kind !== 'text' || vector.isPlain) return textsOf(frame.out, vector);
  const { offsets, data, valid } = vector.values;
  if (valid.every((_, at) => isPlain(data, offsets[at], offsets[at + 1]))) return vector;
  const escape = (text: string): string =>
    column.hasIntegers && NEGATIVE_INTEGER.test(text) ? text : toCell(text);
  return set(frame.out, vector, { special: { isPlain, escape } });
}

export async function* writeCsv(view: View): Content {
  const { names, columns } = flatten(view.table);
  yield names.map(toCell).join() + NEWLINE;
  const toLines = (frame: Frame): Texts[] => columns.map((column) => cellsOf(frame, column));
  for await (const [lines] of view.rows((frame) => [join(toLines(frame), ',', NEWLINE)])) yield lines.data;
}

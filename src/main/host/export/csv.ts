import Papa from 'papaparse';
import { flatten, type Column, type Value } from './table';
import type { Content, View } from './view';

const NEWLINE = '\r\n';
/** What a spreadsheet takes for a formula, and the apostrophe that guards it, so that a guard can be removed again. */
const NEEDS_GUARD = /^[=+\-@\t\r']/;
const OTHER_SEPARATORS = /[;\t|]/;

/** A negative integer is a number, and so needs no guard. */
function cellOf({ hasIntegers }: Column, value: Value): Value | bigint {
  return hasIntegers && typeof value === 'string' && /^-[1-9]\d{0,77}$/.test(value) ? BigInt(value) : value;
}

function toLines(rows: (Value | bigint)[][]): string {
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && OTHER_SEPARATORS.test(cell);
  return Papa.unparse(rows, { newline: NEWLINE, escapeFormulae: NEEDS_GUARD, quotes }) + NEWLINE;
}

export async function* writeCsv(view: View): Content {
  const { names, columns } = flatten(view.table);
  yield toLines([names]);
  for await (const events of view.events()) {
    yield toLines(events.map((event) => columns.map((column) => cellOf(column, column.of(event)))));
  }
}

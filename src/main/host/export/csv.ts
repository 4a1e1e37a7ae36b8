import Papa from 'papaparse';
import { flatten, type Value } from './table';
import type { Content, View } from './view';

const NEWLINE = '\r\n';
/** What a spreadsheet takes for a formula, and the apostrophe that guards it, so that a guard can be removed again. */
const NEEDS_GUARD = /^[=+\-@\t\r']/;
const OTHER_SEPARATORS = /[;\t|]/;

function toLines(rows: Value[][]): string {
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && OTHER_SEPARATORS.test(cell);
  return Papa.unparse(rows, { newline: NEWLINE, escapeFormulae: NEEDS_GUARD, quotes }) + NEWLINE;
}

export async function* writeCsv(view: View): Content {
  const { names, columns } = flatten(view.table);
  yield toLines([names]);
  for await (const events of view.events()) {
    yield toLines(events.map((event) => columns.map((column) => column.of(event))));
  }
}

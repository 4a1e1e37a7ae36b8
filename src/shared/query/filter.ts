export interface Bound {
  value: string;
  inclusive: boolean;
}

/** A test of one field. Values stay text until a dataset's kind gives them a type. */
export type Term =
  | { op: 'equals'; field: string; value: string }
  | { op: 'prefix'; field: string; value: string }
  | { op: 'range'; field: string; from?: Bound; to?: Bound }
  | { op: 'has'; field: string };

/** Tests of whole cases, with how many steps each takes between its brackets. */
export const CASE_TESTS = { with: 1, starts: 1, ends: 1, follows: 2, eventually: 2, variant: Infinity };
export type CaseTest = keyof typeof CASE_TESTS;

/** The one filter model behind every view, command and route. An `and` of nothing selects everything. */
export type Filter =
  | Term
  | { op: 'words'; text: string }
  | { op: 'case'; test: CaseTest; steps: Filter[] }
  | { op: 'and' | 'or'; operands: Filter[] }
  | { op: 'not'; operand: Filter };

/** Query text for one value or field name, whatever characters it holds. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Query text for `field` equal to `value`. */
export function termText(field: string, value: string): string {
  const name = /^[a-z][\w.]*$/i.test(field) && field !== 'has' ? field : quoted(field);
  // A bare value could be read as the rest of a longer field name if it held a colon, so only plain ones stay bare.
  return `${name}:${/^\w[\w-]*$/.test(value) ? value : quoted(value)}`;
}

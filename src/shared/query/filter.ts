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

/** The one filter model behind every view, command and route. An `and` of nothing selects everything. */
export type Filter =
  | Term
  | { op: 'words'; text: string }
  | { op: 'and' | 'or'; operands: Filter[] }
  | { op: 'not'; operand: Filter };

/** Query text for `field` equal to `value`, whatever characters the value holds. */
export function termText(field: string, value: string): string {
  return `${field}:${/^\w[\w-]*$/.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`;
}

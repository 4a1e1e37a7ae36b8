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
  return `${fieldText(field)}:${valueText(value)}`;
}

export function fieldText(field: string): string {
  return /^[a-z][\w.]*$/i.test(field) && field !== 'has' ? field : quoted(field);
}

// A bare value could be read as the rest of a longer field name if it held a colon, so only plain ones stay bare.
function valueText(value: string): string {
  return /^\w[\w-]*(\.\w+)?$/.test(value) ? value : quoted(value);
}

/** Query text that parses back to `filter`. */
export function filterText(filter: Filter): string {
  switch (filter.op) {
    case 'equals':
      return termText(filter.field, filter.value);
    case 'prefix':
      return `${termText(filter.field, filter.value)}*`;
    case 'range': {
      const { field, from, to } = filter;
      if (from && to) return `${termText(field, from.value)}..${valueText(to.value)}`;
      const { value, inclusive } = (from ?? to)!;
      return `${fieldText(field)}:${from ? '>' : '<'}${inclusive ? '=' : ''}${valueText(value)}`;
    }
    case 'has':
      return `has:${fieldText(filter.field)}`;
    case 'words':
      return /^(AND|OR|NOT)$/.test(filter.text) ? quoted(filter.text) : valueText(filter.text);
    case 'case':
      return `${filter.test}(${filter.steps.map(filterText).join(' -> ')})`;
    case 'not':
      return `-${operandText(filter.operand)}`;
    default:
      return filter.operands.map(operandText).join(filter.op === 'or' ? ' OR ' : ' ');
  }
}

function operandText(filter: Filter): string {
  return 'operands' in filter ? `(${filterText(filter)})` : filterText(filter);
}

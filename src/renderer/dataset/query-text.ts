import type { Filter } from '../../shared/query/filter';
import { parseQuery } from '../../shared/query/parse';

export function syntaxErrorIn(query: string, fields: readonly string[]): Error | undefined {
  try {
    parseQuery(query, fields);
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

/** The query narrowed by one more term. A query that does not parse is replaced. */
export function withTerm(query: string, term: string, fields: readonly string[]): string {
  if (syntaxErrorIn(query, fields)) return term;
  const filter = parseQuery(query, fields);
  const present = conjuncts(filter).map((operand) => JSON.stringify(operand));
  const added = conjuncts(parseQuery(term, fields));
  // A whole-case test sees what the terms before it left, so it repeats an earlier one only at the very end.
  const repeatable = added.some(testsCases) ? present.slice(-added.length) : present;
  if (added.every((operand) => repeatable.includes(JSON.stringify(operand)))) return query;
  // AND binds tighter than OR, so the term would otherwise narrow only the last alternative.
  return (filter.op === 'or' ? `(${query}) ${term}` : `${query} ${term}`).trim();
}

function conjuncts(filter: Filter): Filter[] {
  return filter.op === 'and' ? filter.operands : [filter];
}

function testsCases(filter: Filter): boolean {
  if (filter.op === 'not') return testsCases(filter.operand);
  return filter.op === 'case' || ('field' in filter && filter.field.startsWith('case.'));
}

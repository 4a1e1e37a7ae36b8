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
  const added = JSON.stringify(parseQuery(term, fields));
  if (conjuncts(filter).some((operand) => JSON.stringify(operand) === added)) return query;
  // AND binds tighter than OR, so the term would otherwise narrow only the last alternative.
  return (filter.op === 'or' ? `(${query}) ${term}` : `${query} ${term}`).trim();
}

function conjuncts(filter: Filter): Filter[] {
  return filter.op === 'and' ? filter.operands : [filter];
}

// A query as a row of conditions, all of which must hold. Each is one chip.
import { filterText, type Filter } from '../../shared/query/filter';
import { parseQuery } from '../../shared/query/parse';

export function syntaxErrorIn(query: string, fields: readonly string[]): Error | undefined {
  try {
    parseQuery(query, fields);
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

/** None if the query does not parse. */
export function conditionsOf(query: string, fields: readonly string[]): Filter[] {
  if (syntaxErrorIn(query, fields)) return [];
  const filter = parseQuery(query, fields);
  return filter.op === 'and' ? filter.operands : [filter];
}

export function queryOf(conditions: Filter[]): string {
  return filterText(conditions.length === 1 ? conditions[0] : { op: 'and', operands: conditions });
}

/**
 * The query narrowed by more terms. A query that does not parse is replaced. A term on one of `caseLevelFields`
 * keeps whole cases, and goes first, since the event that holds the value may be one that the query leaves out.
 */
export function withTerm(
  query: string,
  term: string,
  fields: readonly string[],
  caseLevelFields: readonly string[] = [],
): string {
  const present = conditionsOf(query, fields);
  const given = conditionsOf(term, fields);
  const isCaseLevel = (condition: Filter) => caseLevelFields.includes(fieldOf(condition) ?? '');
  const absentFrom = (conditions: Filter[]) => (condition: Filter) =>
    !conditions.map(filterText).includes(filterText(condition));

  const leading = given.filter(isCaseLevel).map(forWholeCases).filter(absentFrom(present));
  const trailing = given.filter((condition) => !isCaseLevel(condition));
  // A whole-case test sees what the terms before it left, so it repeats an earlier one only at the very end.
  const repeatable = trailing.some(testsCases) ? present.slice(-trailing.length) : present;
  const added = trailing.filter(absentFrom(repeatable));
  return leading.length + added.length === 0 ? query : queryOf([...leading, ...present, ...added]);
}

/** The query with `term` in place of its conditions on `field`. Exclusions stay. */
export function withTermFor(query: string, field: string, term: string, fields: readonly string[]): string {
  const present = conditionsOf(query, fields);
  const isReplaced = (condition: Filter) => 'field' in condition && condition.field === field;
  const first = present.findIndex(isReplaced);
  const kept = present.filter((condition) => !isReplaced(condition));
  return queryOf(kept.toSpliced(first < 0 ? kept.length : first, 0, ...conditionsOf(term, fields)));
}

/** The field that a condition tests on single events, negated or not. */
function fieldOf(condition: Filter): string | undefined {
  if (condition.op === 'not') return fieldOf(condition.operand);
  return 'field' in condition ? condition.field : undefined;
}

export function testsCases(filter: Filter): boolean {
  if (filter.op === 'not') return testsCases(filter.operand);
  if ('operands' in filter) return filter.operands.some(testsCases);
  return filter.op === 'case' || ('field' in filter && filter.field.startsWith('case.'));
}

/**
 * The conditions with one of them `switched` to the other scope. A test of cases sees only the events that the terms
 * before it left, so a new one goes ahead of the terms on events, and a new term on events behind the tests.
 */
export function withScopeSwitched(conditions: Filter[], index: number, switched: Filter): Filter[] {
  const others = conditions.toSpliced(index, 1);
  const firstOnEvents = conditions.findIndex((condition) => !testsCases(condition));
  const place = testsCases(switched) ? firstOnEvents : Math.max(index, others.findLastIndex(testsCases) + 1);
  return others.toSpliced(place, 0, switched);
}

/** "Not X" becomes the cases without X, which is what someone who excludes X means. */
export function forWholeCases(condition: Filter): Filter {
  if (condition.op === 'not') return { op: 'not', operand: forWholeCases(condition.operand) };
  return { op: 'case', test: 'with', steps: [condition] };
}

/** The reverse of `forWholeCases`. Undefined for a condition that it cannot have made. */
export function forSingleEvents(condition: Filter): Filter | undefined {
  if (condition.op === 'not') {
    const operand = forSingleEvents(condition.operand);
    return operand && { op: 'not', operand };
  }
  if (condition.op !== 'case' || condition.test !== 'with') return undefined;
  // Cases with an event that is not X are not the cases without X.
  const [step] = condition.steps;
  return step.op === 'not' || testsCases(step) ? undefined : step;
}

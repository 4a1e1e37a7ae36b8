// A condition as the filter's form holds it.
import { filterText, type Filter, type Term } from '../../shared/query/filter';
import { forSingleEvents, forWholeCases } from '../dataset/query-text';
import type { FieldChoice } from './use-fields';

export type Test = 'is' | 'not' | 'prefix' | '>' | '>=' | '<' | '<=' | 'between' | 'has' | 'lacks';

export interface Draft {
  field: string;
  test: Test;
  value: string;
  /** The other end of `between`. */
  to: string;
  wholeCases: boolean;
}

type Tests = Partial<Record<Test, string>>;

const PRESENCE: Tests = { has: 'has a value', lacks: 'has no value' };
const ORDER: Tests = {
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
  between: 'is between',
};
const EQUALITY: Tests = { is: 'is', not: 'is not' };

/** The first of each is the usual one. */
export const TESTS: Record<FieldChoice['holds'], Tests> = {
  text: { ...EQUALITY, prefix: 'starts with', ...PRESENCE, ...ORDER },
  address: { ...EQUALITY, prefix: 'starts with', ...PRESENCE },
  number: { ...EQUALITY, ...ORDER, ...PRESENCE },
  amount: { ...ORDER, ...EQUALITY, ...PRESENCE },
  duration: ORDER,
  time: {
    is: 'is on',
    between: 'is between',
    '>=': 'is on or after',
    '<=': 'is on or before',
    '>': 'is after',
    '<': 'is before',
    not: 'is not on',
  },
};

function termOf({ field, test, value, to }: Draft): Term {
  if (test === 'is' || test === 'not') return { op: 'equals', field, value };
  if (test === 'has' || test === 'lacks') return { op: 'has', field };
  if (test === 'prefix') return { op: 'prefix', field, value };
  if (test === 'between')
    return { op: 'range', field, from: { value, inclusive: true }, to: { value: to, inclusive: true } };
  return {
    op: 'range',
    field,
    [test.startsWith('>') ? 'from' : 'to']: { value, inclusive: test.endsWith('=') },
  };
}

export function conditionOf(draft: Draft): Filter {
  const term = termOf(draft);
  const condition: Filter =
    draft.test === 'not' || draft.test === 'lacks' ? { op: 'not', operand: term } : term;
  return draft.wholeCases ? forWholeCases(condition) : condition;
}

/** Undefined for a condition that the form cannot say. */
export function draftOf(condition: Filter): Draft | undefined {
  const ofEvents = forSingleEvents(condition) ?? condition;
  const negated = ofEvents.op === 'not';
  const term = negated ? ofEvents.operand : ofEvents;
  if (!('field' in term)) return undefined;
  const draft = { field: term.field, value: '', to: '', wholeCases: ofEvents !== condition };
  if (term.op === 'has') return { ...draft, test: negated ? 'lacks' : 'has' };
  if (term.op === 'equals') return { ...draft, test: negated ? 'not' : 'is', value: term.value };
  if (negated) return undefined;
  if (term.op === 'prefix') return { ...draft, test: 'prefix', value: term.value };
  if (term.from && term.to) return { ...draft, test: 'between', value: term.from.value, to: term.to.value };
  const { value, inclusive } = (term.from ?? term.to)!;
  return { ...draft, test: `${term.from ? '>' : '<'}${inclusive ? '=' : ''}`, value };
}

/** No event has two values in one field, so a second value that is asked for is meant as an alternative. */
export function withAlternative(conditions: Filter[], added: Filter): Filter[] {
  const choicesIn = (condition: Filter) => (condition.op === 'or' ? condition.operands : [condition]);
  const index = conditions.findIndex((condition) =>
    choicesIn(condition).every(
      (one) => one.op === 'equals' && added.op === 'equals' && one.field === added.field,
    ),
  );
  if (index < 0) return [...conditions, added];
  const choices = choicesIn(conditions[index]);
  if (choices.map(filterText).includes(filterText(added))) return conditions;
  return conditions.with(index, { op: 'or', operands: [...choices, added] });
}

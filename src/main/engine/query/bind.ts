import type { Filter, Term } from '../../../shared/query/filter';
import { allOf, anyOf, EVERYTHING, type Predicate } from './predicate';

/** Gives a term on one field its meaning, or throws BAD_QUERY. */
export type Field = (term: Term) => Predicate;

/** What a kind lets queries say. */
export interface Vocabulary {
  fields: ReadonlyMap<string, Field>;
  words(text: string): Predicate;
}

/** A test of whole cases, or a term on a field that depends on what the cases and activities are. */
export type CaseFilter = Extract<Filter, { op: 'case' }> | Term;

/** `context` selects the events that the test sees: what the terms to its left have let through. */
export type BindCases = (filter: CaseFilter, context: Predicate) => Promise<Predicate>;

/** `context` is asked for only by a test of whole cases, so a long query does not build one for every term. */
export async function bind(
  filter: Filter,
  vocabulary: Vocabulary,
  bindCases: BindCases,
  context: () => Predicate = () => EVERYTHING,
): Promise<Predicate> {
  switch (filter.op) {
    case 'and':
    case 'or': {
      const operands: Predicate[] = [];
      const seen = filter.op === 'and' ? (): Predicate => allOf(context(), ...operands) : context;
      for (const operand of filter.operands) operands.push(await bind(operand, vocabulary, bindCases, seen));
      return filter.op === 'and' ? allOf(...operands) : anyOf(operands);
    }
    case 'not':
      return { op: 'not', operand: await bind(filter.operand, vocabulary, bindCases, context) };
    case 'words':
      return vocabulary.words(filter.text);
    case 'case':
      return bindCases(filter, context());
    default:
      return vocabulary.fields.get(filter.field)?.(filter) ?? bindCases(filter, context());
  }
}

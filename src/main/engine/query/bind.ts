import type { Filter, Term } from '../../../shared/query/filter';
import { anyOf, type Predicate } from './predicate';

/** Gives a term on one field its meaning, or throws BAD_QUERY. */
export type Field = (term: Term) => Predicate;

/** What a kind lets queries say. */
export interface Vocabulary {
  fields: Record<string, Field>;
  words(text: string): Predicate;
}

export function bind(filter: Filter, vocabulary: Vocabulary): Predicate {
  switch (filter.op) {
    case 'and':
      return { op: 'and', operands: filter.operands.map((operand) => bind(operand, vocabulary)) };
    case 'or':
      return anyOf(filter.operands.map((operand) => bind(operand, vocabulary)));
    case 'not':
      return { op: 'not', operand: bind(filter.operand, vocabulary) };
    case 'words':
      return vocabulary.words(filter.text);
    default:
      return vocabulary.fields[filter.field](filter);
  }
}

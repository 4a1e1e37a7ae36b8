import type { Range } from '../../../shared/ranges';
import { nameOf, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';

/** Keeps those of the event rows, given in rising order, that match. */
export type Sieve = (rows: Uint32Array) => Uint32Array;

/** A value whose number lies within the `bounds` may pass, and one strictly between the `sure` ones does. */
export interface NumberClue {
  measure: string;
  bounds: Range;
  sure: Range;
}

/** What a lexicon can tell of a test. Every value that passes it fits one of its clues. */
export type Clue = { words: string } | { prefix: Buffer } | NumberClue;

/** A test of one column, in an event's own row or a row above it. None holds for null. */
export type ColumnTest = { ref: ColumnRef } & (
  | { op: 'oneOf'; values: Buffer[] }
  | { op: 'passes'; test: (value: Buffer) => boolean; clues?: Clue[] }
  | { op: 'between'; min: number; max: number }
  | { op: 'present' }
);

/** A filter whose fields and values have been given their columns and types. */
export type Predicate =
  | ColumnTest
  | { op: 'and'; operands: Predicate[] }
  | { op: 'or'; operands: Predicate[] }
  | { op: 'not'; operand: Predicate }
  /** `needs` are the columns whose values it tests, where those may be unknown. */
  | { op: 'computed'; sieve: (segment: Segment) => Sieve; needs?: ColumnRef[] };

export const EVERYTHING: Predicate = { op: 'and', operands: [] };

export function isEverything(predicate: Predicate): boolean {
  return predicate.op === 'and' && predicate.operands.length === 0;
}

export function sameColumn(a: ColumnRef, b: ColumnRef): boolean {
  return a.table === b.table && a.column === b.column;
}

export function allOf(...conditions: Predicate[]): Predicate {
  const operands = conditions.filter((condition) => !isEverything(condition));
  return operands.length === 1 ? operands[0] : { op: 'and', operands };
}

type Mergeable = Extract<ColumnTest, { op: 'oneOf' | 'passes' }>;

/** Alternatives of one sort on one column become one test, so that a list of addresses or prefixes costs one scan. */
export function anyOf(alternatives: Predicate[]): Predicate {
  const others: Predicate[] = [];
  const groups = new Map<string, Mergeable[]>();
  for (const operand of alternatives.flatMap((each) => (each.op === 'or' ? each.operands : [each]))) {
    if (operand.op !== 'oneOf' && operand.op !== 'passes') {
      others.push(operand);
      continue;
    }
    const key = `${operand.op} ${nameOf(operand.ref)}`;
    if (!groups.get(key)?.push(operand)) groups.set(key, [operand]);
  }
  const operands = [...Array.from(groups.values(), merge), ...others];
  return operands.length === 1 ? operands[0] : { op: 'or', operands };
}

function merge(alike: Mergeable[]): Predicate {
  if (alike.length === 1) return alike[0];
  const { ref } = alike[0];
  const tests = alike.filter((each) => each.op === 'passes');
  if (tests.length === 0)
    return { op: 'oneOf', ref, values: alike.flatMap((each) => ('values' in each ? each.values : [])) };
  return {
    op: 'passes',
    ref,
    test: (value) => tests.some(({ test }) => test(value)),
    clues: tests.every(({ clues }) => clues) ? tests.flatMap(({ clues }) => clues ?? []) : undefined,
  };
}

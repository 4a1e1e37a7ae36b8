import { nameOf, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';

/** Keeps those of the event rows, given in rising order, that match. */
export type Sieve = (rows: Uint32Array) => Uint32Array;

/** A test of one column, in an event's own row or a row above it. None holds for null. */
export type ColumnTest = { ref: ColumnRef } & (
  | { op: 'oneOf'; values: Buffer[] }
  | { op: 'passes'; test: (value: Buffer) => boolean }
  | { op: 'between'; min: number; max: number }
  | { op: 'present' }
);

/** A filter whose fields and values have been given their columns and types. */
export type Predicate =
  | ColumnTest
  | { op: 'and'; operands: Predicate[] }
  | { op: 'or'; operands: Predicate[] }
  | { op: 'not'; operand: Predicate }
  | { op: 'computed'; sieve: (segment: Segment) => Sieve };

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

/** Alternatives of one sort on one column become one test, so that a list of addresses or prefixes costs one scan. */
export function anyOf(alternatives: Predicate[]): Predicate {
  const operands: Predicate[] = [];
  const lists = new Map<string, Buffer[]>();
  const tests = new Map<string, ((value: Buffer) => boolean)[]>();
  function join<T>(
    groups: Map<string, T[]>,
    ref: ColumnRef,
    members: T[],
    merged: (all: T[]) => Predicate,
  ): void {
    const all = groups.get(nameOf(ref)) ?? [];
    if (!groups.has(nameOf(ref))) operands.push(merged(all));
    groups.set(nameOf(ref), all);
    all.push(...members);
  }
  for (const operand of alternatives.flatMap((each) => (each.op === 'or' ? each.operands : [each]))) {
    if (operand.op === 'oneOf')
      join(lists, operand.ref, operand.values, (values) => ({ ...operand, values }));
    else if (operand.op !== 'passes') operands.push(operand);
    else
      join(tests, operand.ref, [operand.test], (all) => ({
        ...operand,
        test: (value) => all.some((test) => test(value)),
      }));
  }
  return operands.length === 1 ? operands[0] : { op: 'or', operands };
}

import type { ColumnRef } from '../store/schema';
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

/** Alternatives on one column become one test, so that a list of addresses costs one scan. */
export function anyOf(alternatives: Predicate[]): Predicate {
  const operands: Predicate[] = [];
  const lists = new Map<string, Buffer[]>();
  for (const operand of alternatives.flatMap((each) => (each.op === 'or' ? each.operands : [each]))) {
    if (operand.op !== 'oneOf') {
      operands.push(operand);
      continue;
    }
    const column = `${operand.ref.table}.${operand.ref.column}`;
    const values = lists.get(column) ?? [];
    if (!lists.has(column)) operands.push({ ...operand, values });
    lists.set(column, values);
    values.push(...operand.values);
  }
  return operands.length === 1 ? operands[0] : { op: 'or', operands };
}

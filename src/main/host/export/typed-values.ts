import type { Event } from '../../../shared/replies';
import { ColumnWidened, type Column, type ColumnType, type Value } from './table';

/** Integers and times are 64-bit. */
export type TypedValue = Value | bigint;

const WHOLE_MILLISECONDS = /^(.+\.\d{3})(\d*)Z$/;

/** The time since 1970 in units of 10^-`digits` of a millisecond, if 64 bits hold it exactly. */
function toTicks(time: Value, digits: 3 | 6): bigint | undefined {
  const [, coarse, fine = ''] = WHOLE_MILLISECONDS.exec(String(time)) ?? [];
  const milliseconds = Date.parse(`${coarse}Z`);
  if (Number.isNaN(milliseconds) || fine.length > digits) return undefined;
  const ticks = BigInt(milliseconds) * (digits === 3 ? 1000n : 1_000_000n) + BigInt(fine.padEnd(digits, '0'));
  return BigInt.asIntN(64, ticks) === ticks ? ticks : undefined;
}

/** Undefined for a value that does not fit. */
const CONVERTERS: Record<ColumnType, (value: Value) => TypedValue | undefined> = {
  text: String,
  integer: (value) => BigInt(Number(value)),
  number: (value) => (typeof value === 'number' ? value : undefined),
  boolean: (value) => (typeof value === 'boolean' ? value : undefined),
  time: (value) => toTicks(value, 3),
  'nanosecond time': (value) => toTicks(value, 6),
};

/** Nanosecond timestamps end in 1677 and 2262, so a column that needs both the digits and the years is text. */
export function typedValues(column: Column, events: readonly Event[]): TypedValue[] {
  const convert = CONVERTERS[column.type];
  return events.map((event) => {
    const value = column.of(event);
    const typed = value === null ? null : convert(value);
    if (typed !== undefined) return typed;
    column.type = column.type === 'time' ? 'nanosecond time' : 'text';
    throw new ColumnWidened();
  });
}

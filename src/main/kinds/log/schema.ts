import { KEY, type ColumnRef, type Schema } from '../../engine/store/schema';
import { MEASURES } from './attributes';

export const EVENTS = 2;
export const SEQUENCE: ColumnRef = { table: EVENTS, column: KEY };
export const CASE: ColumnRef = { table: EVENTS, column: 'case' };
export const NANOS: ColumnRef = { table: 1, column: KEY };

/** The mark keeps an attribute from clashing with a built-in column. */
export function attributeColumn(name: string): ColumnRef {
  return { table: EVENTS, column: `@${name}` };
}

/** Keys are (seconds since 1970, nanoseconds, sequence number), so events at one instant keep their input order. */
export const logSchema: Schema = {
  name: 'log',
  tables: [
    { name: 'seconds', noun: 'second', columns: {} },
    { name: 'instants', noun: 'instant', columns: {} },
    {
      name: 'events',
      noun: 'event',
      columns: {
        case: { type: 'bytes', dictionary: 'cases', index: 'term' },
        type: { type: 'bytes', dictionary: 'types', index: 'term' },
        start: { type: 'number' },
      },
    },
  ],
  time: { table: 0, column: KEY },
  nanos: NANOS,
  start: { table: EVENTS, column: 'start' },
  type: { table: EVENTS, column: 'type' },
  cases: CASE,
  measures: MEASURES,
};

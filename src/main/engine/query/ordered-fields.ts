import { DateTime, type DurationLikeObject } from 'luxon';
import { badQuery } from '../../../shared/query/tokens';
import type { Range } from '../../../shared/ranges';
import type { ColumnRef } from '../store/schema';
import type { Field } from './bind';

/** A field of whole numbers, where one written value stands for a range of them, as a day does for its seconds. */
function orderedField(ref: ColumnRef, read: (text: string, field: string) => Range): Field {
  return (term) => {
    if (term.op === 'has') return { op: 'present', ref };
    if (term.op === 'prefix') throw badQuery(`"${term.field}" takes a value or a range, but no "*".`);
    const exact = term.op === 'equals' ? { value: term.value, inclusive: true } : undefined;
    const { from, to } = term.op === 'range' ? term : { from: exact, to: exact };
    let min = -Infinity;
    let max = Infinity;
    if (from) min = from.inclusive ? read(from.value, term.field)[0] : read(from.value, term.field)[1] + 1;
    if (to) max = to.inclusive ? read(to.value, term.field)[1] : read(to.value, term.field)[0] - 1;
    if (from && to && min > max && from.value !== to.value) {
      throw badQuery(`The range ${from.value}..${to.value} of "${term.field}" runs backwards.`);
    }
    return { op: 'between', ref, min, max };
  };
}

/** Decimal, with or without separators between thousands, or hex after 0x. */
export function readWholeNumber(text: string): bigint | undefined {
  return /^(\d+|\d{1,3}([,_]\d{3})+|0x[\da-f]+)$/i.test(text) ? BigInt(text.replace(/[,_]/g, '')) : undefined;
}

export function numberField(ref: ColumnRef): Field {
  return orderedField(ref, (text, field) => {
    const value = Number(readWholeNumber(text));
    if (!Number.isSafeInteger(value))
      throw badQuery(`"${field}" takes a whole number below 2^53, not "${text}".`);
    return [value, value];
  });
}

const TIME = /^\d{4}(-\d\d(-\d\d(T\d\d(:\d\d(:\d\d(\.\d+)?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)?)?$/;
/** By how many of the pattern's groups the text has. */
const PRECISIONS: DurationLikeObject[] = [
  { years: 1 },
  { months: 1 },
  { days: 1 },
  { hours: 1 },
  { minutes: 1 },
  { seconds: 1 },
  { milliseconds: 1 },
];

export function timeField(ref: ColumnRef): Field {
  return orderedField(ref, (text, field) => {
    const iso = text.toUpperCase().replace(' ', 'T');
    const parts = TIME.exec(iso)?.slice(1);
    // A stated locale spares luxon the slow look-up of the system's.
    const start = DateTime.fromISO(iso, { zone: 'utc', locale: 'en-US' });
    if (!parts || !start.isValid) {
      throw badQuery(`"${field}" takes a date such as 2024-01-05 or 2024-01-05T10:30, not "${text}".`);
    }
    const end = start.plus(PRECISIONS[parts.filter(Boolean).length]);
    return [Math.ceil(start.toSeconds()), Math.ceil(end.toSeconds()) - 1];
  });
}

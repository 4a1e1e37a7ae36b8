import { DateTime, Settings } from 'luxon';
import type { Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';

// Looking up the system's locale takes luxon longer than most queries take, and nothing here depends on it.
Settings.defaultLocale = 'en-US';

const NANOS = 1_000_000_000n;

/** From the first up to, but without, the second. Undefined is an open end. */
export type Interval = [from: bigint | undefined, before: bigint | undefined];

/** What one written value stands for, as a day does for its nanoseconds. */
export type ReadValue = (text: string, field: string) => [from: bigint, before: bigint];

export function intervalOf(term: Exclude<Term, { op: 'has' }>, read: ReadValue): Interval {
  if (term.op === 'prefix') throw badQuery(`"${term.field}" takes a value or a range, but no "*".`);
  if (term.op === 'equals') return read(term.value, term.field);
  const { from, to, field } = term;
  const start = from && read(from.value, field)[from.inclusive ? 0 : 1];
  const before = to && read(to.value, field)[to.inclusive ? 1 : 0];
  if (start !== undefined && before !== undefined && start >= before) {
    throw badQuery(`The range ${from?.value}..${to?.value} of "${field}" runs backwards.`);
  }
  return [start, before];
}

/** Decimal, with or without separators between thousands, or hex after 0x. */
export function readWholeNumber(text: string): bigint | undefined {
  return /^(\d+|\d{1,3}([,_]\d{3})+|0x[\da-f]+)$/i.test(text) ? BigInt(text.replace(/[,_]/g, '')) : undefined;
}

export const readCount: ReadValue = (text, field) => {
  const value = readWholeNumber(text);
  if (value !== undefined && value < Number.MAX_SAFE_INTEGER) return [value, value + 1n];
  throw badQuery(`"${field}" takes a whole number below 2^53, not "${text}".`);
};

const TIME = /^\d{4}(-\d\d(-\d\d(T\d\d(:\d\d(:\d\d(?:\.(\d{1,9}))?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)?)?$/;
/** By how many of the pattern's groups the text has. */
const PRECISIONS = ['years', 'months', 'days', 'hours', 'minutes', 'seconds'];

/** In nanoseconds since 1970. */
export function timeReader(zone: string): ReadValue {
  return (text, field) => {
    const iso = text.toUpperCase().replace(' ', 'T');
    const parts = TIME.exec(iso)?.slice(1).filter(Boolean);
    const start = DateTime.fromISO(iso, { zone });
    if (!parts || !start.isValid) {
      throw badQuery(`"${field}" takes a date such as 2024-01-05 or 2024-01-05T10:30, not "${text}".`);
    }
    const toNanos = (time: DateTime): bigint => BigInt(Math.floor(time.toSeconds())) * NANOS;
    const fraction = parts[PRECISIONS.length - 1];
    if (fraction) {
      const from = toNanos(start) + BigInt(fraction.padEnd(9, '0'));
      return [from, from + 10n ** BigInt(9 - fraction.length)];
    }
    const end = start.plus({ [PRECISIONS[parts.length]]: 1 });
    // Where clocks jump at midnight a day starts at one o'clock, and still ends at midnight.
    return [toNanos(start), toNanos(parts.length <= 2 ? end.startOf('day') : end)];
  };
}

/** Rounds down, also before 1970. */
export function splitNanos(time: bigint): [seconds: number, nanos: number] {
  const nanos = ((time % NANOS) + NANOS) % NANOS;
  return [Number((time - nanos) / NANOS), Number(nanos)];
}

/** An interval of nanoseconds, in seconds as events have them. */
export function inSeconds([from, before]: Interval): [from: number, before: number] {
  const toSeconds = (time: bigint): number => splitNanos(time)[0] + splitNanos(time)[1] / 1e9;
  return [
    from === undefined ? -Infinity : toSeconds(from),
    before === undefined ? Infinity : toSeconds(before),
  ];
}

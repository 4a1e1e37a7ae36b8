// Cuts time into the minutes, hours, days, weeks, months or years of a zone.
import type { Slot, TimeUnit } from '../../../../shared/charts';
import { firstWhere, type Range } from '../../../../shared/ranges';
import { dayClock, dayName, offsetsOf, SECONDS_PER_DAY, startOfDay } from '../day-clock';

export const UNIT_SECONDS: Record<TimeUnit, number> = {
  minute: 60,
  hour: 3600,
  day: SECONDS_PER_DAY,
  week: 7 * SECONDS_PER_DAY,
  month: 30.44 * SECONDS_PER_DAY,
  year: 365.25 * SECONDS_PER_DAY,
};
const DAY_MS = SECONDS_PER_DAY * 1000;
/** The first of January 1970 was a Thursday. */
const A_MONDAY = -3;

export interface Period extends Pick<Slot, 'name' | 'first' | 'last'> {
  seconds: Range;
}

export const isWithinDay = (unit: TimeUnit): boolean => unit === 'minute' || unit === 'hour';

const modulo = (value: number, size: number): number => ((value % size) + size) % size;
const isoOf = (seconds: number): string => new Date(seconds * 1000).toISOString();

/** The periods that the seconds from `from` to `to` touch. */
export function periodsOver([from, to]: Range, unit: TimeUnit, zone: string): Period[] {
  const periods: Period[] = [];
  for (let at = from; at <= to; at = periods[periods.length - 1].seconds[1] + 1)
    periods.push(isWithinDay(unit) ? clockPeriodAt(at, unit, zone) : calendarPeriodAt(at, unit, zone));
  return periods;
}

function calendarPeriodAt(seconds: number, unit: TimeUnit, zone: string): Period {
  const clock = dayClock(zone);
  const [first, next] = daysAround(clock(seconds), unit);
  const name = dayName(first).slice(0, unit === 'year' ? -6 : unit === 'month' ? -3 : undefined);
  return {
    name,
    first: name,
    last: unit === 'week' ? dayName(next - 1) : name,
    seconds: [startOfDay(clock, first), Math.max(seconds, startOfDay(clock, next) - 1)],
  };
}

function daysAround(day: number, unit: TimeUnit): [first: number, next: number] {
  if (unit === 'day') return [day, day + 1];
  const monday = day - modulo(day - A_MONDAY, 7);
  if (unit === 'week') return [monday, monday + 7];
  const month = new Date(day * DAY_MS).getUTCMonth();
  const startOf = (wanted: number): number => new Date(day * DAY_MS).setUTCMonth(wanted, 1) / DAY_MS;
  return unit === 'month' ? [startOf(month), startOf(month + 1)] : [startOf(0), startOf(12)];
}

function clockPeriodAt(seconds: number, unit: TimeUnit, zone: string): Period {
  const offsetAt = offsetsOf(zone);
  const offset = offsetAt(seconds);
  const size = UNIT_SECONDS[unit];
  const start = seconds - modulo(seconds + offset, size);
  const local = isoOf(start + offset).slice(0, -8);
  const name = local.replace('T', ' ');
  if ([start - 3600, start + size + 3599].every((near) => offsetAt(near) === offset)) {
    const literal = unit === 'hour' ? local.slice(0, -3) : local;
    return { name, first: literal, last: literal, seconds: [start, start + size - 1] };
  }
  // Near a change of the clocks a reading may come twice, and an hour may be cut short.
  const from = start + firstWhere(seconds - start, (at) => offsetAt(start + at) === offset);
  const to = seconds + firstWhere(start + size - seconds, (at) => offsetAt(seconds + at) !== offset) - 1;
  const [first, last] = [from, to].map((end) => isoOf(end).replace('.000', ''));
  const ahead = `${offset < 0 ? '-' : '+'}${isoOf(Math.abs(offset)).slice(11, 16)}`;
  return { name: `${name} ${ahead}`, first, last, seconds: [from, to] };
}

import { DateTime } from 'luxon';
import { describeDuration } from '../shared/durations';

const inZone = (time: string, zone: string) => DateTime.fromISO(time, { zone, locale: 'en-US' });

/** `2024-01-05 10:30:00`, and the fraction of a second if there is one. */
export function formatTime(time: string, zone: string): string {
  // Luxon stops at milliseconds, and no zone shifts a time by less than a second.
  const fraction = /\.\d*[1-9]\d*/.exec(time)?.[0] ?? '';
  return inZone(time, zone).toFormat('yyyy-MM-dd HH:mm:ss') + fraction;
}

export function zoneNameAt(time: string, zone: string): string {
  return inZone(time, zone).toFormat('ZZZZ');
}

/** With the month by name, so that it cannot be taken for the day. */
export function spellTime(time: string, zone: string): string {
  return inZone(time, zone).toFormat('d MMMM yyyy, HH:mm:ss');
}

/** `Fri 5 Jan 2024` for `2024-01-05`, and undefined for any text that is not such a day. */
export function spellDay(day: string): string | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(day) ? inZone(day, 'UTC') : undefined;
  return time?.isValid ? time.toFormat('EEE d MMM yyyy') : undefined;
}

export function formatDay(time: string, zone: string): string {
  return inZone(time, zone).toFormat('yyyy-MM-dd');
}

export function secondsBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / 1000;
}

export function formatDuration(seconds: number | null | undefined): string {
  return describeDuration(seconds) ?? '–';
}

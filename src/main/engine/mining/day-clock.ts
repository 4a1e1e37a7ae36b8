import { IANAZone } from 'luxon';
import { firstWhere } from '../../../shared/ranges';

export const SECONDS_PER_DAY = 86_400;
/** The day of an event with no time. */
export const UNDATED = -(2 ** 31);

/** From seconds since 1970 to the day since 1970 in some zone. */
export type DayClock = (seconds: number) => number;

const clocks = new Map<string, DayClock>([
  ['UTC', (seconds) => (Number.isNaN(seconds) ? UNDATED : Math.floor(seconds / SECONDS_PER_DAY) | 0)],
]);

export function dayClock(zone: string): DayClock {
  const clock = clocks.get(zone) ?? zonedClock(IANAZone.create(zone));
  clocks.set(zone, clock);
  return clock;
}

export function dayName(day: number): string {
  return new Date(day * SECONDS_PER_DAY * 1000).toISOString().split('T')[0];
}

/** Asking for an offset takes microseconds, so each UTC day is asked about once. No zone changes twice in one. */
function zonedClock(zone: IANAZone): DayClock {
  const offsetAt = (seconds: number): number => Math.round(zone.offset(seconds * 1000) * 60);
  const days = new Map<number, { before: number; change: number; after: number }>();
  return (seconds) => {
    if (Number.isNaN(seconds)) return UNDATED;
    const utcDay = Math.floor(seconds / SECONDS_PER_DAY) | 0;
    let offsets = days.get(utcDay);
    if (!offsets) {
      const start = utcDay * SECONDS_PER_DAY;
      const [before, after] = [offsetAt(start), offsetAt(start + SECONDS_PER_DAY)];
      const change =
        start + (before === after ? 0 : firstWhere(SECONDS_PER_DAY, (at) => offsetAt(start + at) === after));
      days.set(utcDay, (offsets = { before, change, after }));
    }
    return (
      Math.floor((seconds + (seconds < offsets.change ? offsets.before : offsets.after)) / SECONDS_PER_DAY) |
      0
    );
  };
}

import { IANAZone } from 'luxon';
import { firstWhere, type Range } from '../../../shared/ranges';

export const SECONDS_PER_DAY = 86_400;
/** The day of an event with no time. */
export const UNDATED = -(2 ** 31);

/** From seconds since 1970 to the day since 1970 in some zone, or to the number of a period that has no zone. */
export interface DayClock {
  (seconds: number): number;
  zone?: string;
}

/** From seconds since 1970 to the seconds by which some zone is then ahead of UTC. */
export type Offsets = (seconds: number) => number;

const zones = new Map<string, Offsets>([['UTC', () => 0]]);

export function offsetsOf(zone: string): Offsets {
  const offsets = zones.get(zone) ?? rememberedOffsets(IANAZone.create(zone));
  zones.set(zone, offsets);
  return offsets;
}

export function dayClock(zone: string): DayClock {
  const offsetAt = offsetsOf(zone);
  const dayOf = (seconds: number): number =>
    Number.isNaN(seconds) ? UNDATED : Math.floor((seconds + offsetAt(seconds)) / SECONDS_PER_DAY) | 0;
  return Object.assign(dayOf, { zone });
}

/** Where clocks are set back just after midnight, a day that has ended returns. */
export function isSetBack({ zone = 'UTC' }: DayClock, [from, to]: Range): boolean {
  const offsetAt = offsetsOf(zone);
  for (let at = from; at < to; at += SECONDS_PER_DAY)
    if (offsetAt(Math.min(to, at + SECONDS_PER_DAY)) < offsetAt(at)) return true;
  return false;
}

/** A day's first second, which is not midnight where clocks jump then. */
export function startOfDay(clock: DayClock, day: number): number {
  const earliest = (day - 1) * SECONDS_PER_DAY;
  return earliest + firstWhere(2 * SECONDS_PER_DAY, (at) => clock(earliest + at) >= day);
}

export function dayName(day: number): string {
  return new Date(day * SECONDS_PER_DAY * 1000).toISOString().split('T')[0];
}

/** Asking for an offset takes microseconds, so each UTC day is asked about once. No zone changes twice in one. */
function rememberedOffsets(zone: IANAZone): Offsets {
  const offsetAt = (seconds: number): number => Math.round(zone.offset(seconds * 1000) * 60);
  const days = new Map<number, { before: number; change: number; after: number }>();
  return (seconds) => {
    const utcDay = Math.floor(seconds / SECONDS_PER_DAY) | 0;
    let offsets = days.get(utcDay);
    if (!offsets) {
      const start = utcDay * SECONDS_PER_DAY;
      const [before, after] = [offsetAt(start), offsetAt(start + SECONDS_PER_DAY)];
      const change =
        start + (before === after ? 0 : firstWhere(SECONDS_PER_DAY, (at) => offsetAt(start + at) === after));
      days.set(utcDay, (offsets = { before, change, after }));
    }
    return seconds < offsets.change ? offsets.before : offsets.after;
  };
}

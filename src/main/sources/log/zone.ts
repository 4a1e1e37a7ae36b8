import { IANAZone } from 'luxon';

export const DAY = 86_400;

/** Turns the readings of a zone's clocks into instants. Both are in seconds since 1970. */
export class Zone {
  private readonly zone: IANAZone | undefined;
  /** Asking for an offset costs microseconds, so they are kept by the day, and near a change by the minute. */
  private readonly atMidnight = new Map<number, number>();
  private readonly nearChange = new Map<number, number>();

  constructor(name = 'UTC') {
    this.zone = name === 'UTC' ? undefined : IANAZone.create(name);
  }

  /** A reading that a change of the clocks skipped or repeated takes the offset from before the change. */
  toInstant(reading: number): number {
    if (!this.zone) return reading;
    const midnight = Math.floor(reading / DAY) * DAY;
    const before = this.offset(this.atMidnight, midnight - DAY);
    const after = this.offset(this.atMidnight, midnight + 2 * DAY);
    if (before === after) return reading - before;
    const holds = (offset: number): boolean =>
      this.offset(this.nearChange, Math.floor((reading - offset) / 60) * 60) === offset;
    return reading - (holds(before) || !holds(after) ? before : after);
  }

  private offset(known: Map<number, number>, instant: number): number {
    let offset = known.get(instant);
    if (offset === undefined) {
      offset = Math.round((this.zone?.offset(instant * 1000) ?? 0) * 60);
      known.set(instant, offset);
    }
    return offset;
  }
}

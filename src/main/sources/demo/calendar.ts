const DEMO_DAYS = 42;
export const SECONDS_PER_DAY = 86_400;
export const BLOCK_SECONDS = 180;

/** Whole days of the demo chain, which one worker generates. */
export interface DemoPart {
  /** The time of block 0, in seconds. */
  genesis: number;
  firstDay: number;
  days: number;
}

/** A week at a time, up to the last midnight. */
export function demoParts(now: number): DemoPart[] {
  const genesis = (Math.floor(now / 1000 / SECONDS_PER_DAY) - DEMO_DAYS) * SECONDS_PER_DAY;
  return Array.from({ length: DEMO_DAYS / 7 }, (_, week) => ({ genesis, firstDay: week * 7, days: 7 }));
}

import quickselect from 'quickselect';
import type { Durations } from '../../../shared/replies';
import { takeWhatFits } from '../index/tiers';
import { eachCaseBlock } from './case-order';
import type { Analysis } from './perspective';
import { eachStep, stepsOf } from './steps';
import { TIMED, type Tally } from './tally';

export type Spread = Pick<Durations, 'medianSeconds' | 'minSeconds' | 'maxSeconds'>;

export const NO_SPREAD: Spread = { medianSeconds: null, minSeconds: null, maxSeconds: null };

/** Times are doubles, whose differences carry noise below a microsecond. */
export function toMicros(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

export function meanAndTotal(total: number, count: number): Durations {
  if (count === 0) return { meanSeconds: null, totalSeconds: null };
  return { meanSeconds: toMicros(Math.max(0, total) / count), totalSeconds: toMicros(Math.max(0, total)) };
}

/** Reorders `seconds`. The median of an even count is the mean of the two in the middle. */
export function spreadOf(seconds: Float64Array): Spread {
  if (seconds.length === 0) return NO_SPREAD;
  const middle = seconds.length >>> 1;
  quickselect(seconds as unknown as number[], middle);
  let [min, below, max] = [seconds[middle], -Infinity, seconds[middle]];
  for (let i = 0; i < middle; i++) {
    min = Math.min(min, seconds[i]);
    below = Math.max(below, seconds[i]);
  }
  for (let i = middle; i < seconds.length; i++) max = Math.max(max, seconds[i]);
  const median = seconds.length % 2 === 1 ? seconds[middle] : (below + seconds[middle]) / 2;
  return { medianSeconds: toMicros(median), minSeconds: toMicros(min), maxSeconds: toMicros(max) };
}

/** For each row of the selection's `tally` that has durations. It takes as many rows a pass as fit in memory. */
export async function spreadsOf(analysis: Analysis, tally: Tally): Promise<Spread[]> {
  const sizeOf = (row: number): number => tally.pairs.get(row, TIMED);
  const spreads: Spread[] = [];
  const pending = Array.from({ length: tally.pairs.length }, (_, row) => row).filter(sizeOf);
  while (pending.length > 0) {
    const rows = pending.splice(0, takeWhatFits(pending, sizeOf, analysis.settings.sortRows * 8).length);
    const next = new Float64Array(tally.pairs.length).fill(-1);
    const seconds = new Float64Array(rows.reduce((start, row) => (next[row] = start) + sizeOf(row), 0));
    await eachCaseBlock(analysis, (block) =>
      eachStep(block, stepsOf(block, tally), (row, duration) => {
        if (next[row] >= 0 && !Number.isNaN(duration)) seconds[next[row]++] = duration;
      }),
    );
    for (const row of rows) spreads[row] = spreadOf(seconds.subarray(next[row] - sizeOf(row), next[row]));
  }
  return spreads;
}

import { borrow, withArena } from '../store/arena';
import type { Coded } from '../store/batch';
import type { Segment } from '../store/segment';
import type { CaseBlock } from './case-block';
import type { DayClock } from './day-clock';
import { dayRuns } from './day-runs';
import type { PairTable } from './pair-table';
import { eachStep, stepsOf, type Steps } from './steps';
import { CASES, COUNT, SECONDS, TIMED, type Tally } from './tally';

/** Counts a block's cases, and with a `clock` also by day. */
export function countCases(block: CaseBlock, tally: Tally, clock?: DayClock): void {
  withArena(() => {
    const times = clock && block.times();
    for (const steps of stepsOf(block, tally)) {
      countSteps(steps, tally.pairs);
      if (!clock || !times) continue;
      eachStep(steps, (row, seconds, step) =>
        addStep(tally.daily, tally.daily.rowOf(clock(times[steps.eventOf(step)]), row), seconds),
      );
    }
  });
}

function addStep(table: PairTable, row: number, seconds: number): void {
  table.add(row, COUNT, 1);
  if (Number.isNaN(seconds)) return;
  table.add(row, TIMED, 1);
  table.add(row, SECONDS, seconds);
}

/** By id first, so that the tally is touched once for each. */
function countSteps(steps: Steps, pairs: PairTable): void {
  const { ids, idCount, offsets, seconds } = steps;
  const [counts, repeats, untimed, lastCases] = [0, 1, 2, 3].map(() => borrow(Int32Array, idCount).fill(0));
  const sums = borrow(Float64Array, idCount).fill(0);
  countIds(ids, offsets, counts, repeats, lastCases);
  if (seconds) sumByIds(ids, seconds, sums, untimed);
  for (let id = 0; id < idCount; id++) {
    if (counts[id] === 0) continue;
    const row = steps.rowOf(id);
    pairs.add(row, COUNT, counts[id]);
    pairs.add(row, CASES, counts[id] - repeats[id]);
    pairs.add(row, TIMED, seconds ? counts[id] - untimed[id] : 0);
    pairs.add(row, SECONDS, sums[id]);
  }
}

/** `repeats` are the steps that their case has taken before. */
function countIds(
  ids: Uint32Array,
  offsets: Uint32Array,
  counts: Int32Array,
  repeats: Int32Array,
  lastCases: Int32Array,
): void {
  for (let each = 1, step = 0; each < offsets.length; each++) {
    for (const end = offsets[each] | 0; step < end; step++) {
      const id = ids[step];
      counts[id]++;
      if (lastCases[id] === each) repeats[id]++;
      lastCases[id] = each;
    }
  }
}

function sumByIds(ids: Uint32Array, seconds: Float64Array, sums: Float64Array, untimed: Int32Array): void {
  for (let step = 0; step < ids.length; step++) {
    const duration = seconds[step];
    if (Number.isNaN(duration)) untimed[ids[step]]++;
    else sums[ids[step]] += duration;
  }
}

/** Counts events that are in no relation. */
export function countEvent(tally: Tally, type: number, day: number, count = 1): void {
  const row = tally.eventRows[type];
  tally.pairs.add(row, COUNT, count);
  tally.daily.add(tally.daily.rowOf(day, row), COUNT, count);
}

/** Counts events by day and type, which needs no case order. */
export function countDays(
  segment: Segment,
  rows: Uint32Array,
  activities: Coded,
  tally: Tally,
  clock: DayClock,
): void {
  const idOf = tally.idsOf(activities);
  const runAt = dayRuns(segment, rows, clock);
  // Events come in order of time, so a day is counted by code, and reaches the tally once for each type.
  const counts = borrow(Uint32Array, activities.values.valid.length + 1).fill(0);
  const seen = borrow(Uint32Array, counts.length);
  for (let from = 0; from < rows.length;) {
    const [day, end] = runAt(from);
    const distinct = countRun(activities.codes, from, end, counts, seen);
    for (let at = 0; at < distinct; at++) {
      countEvent(tally, idOf(seen[at]), day, counts[seen[at]]);
      counts[seen[at]] = 0;
    }
    from = end;
  }
}

/** Returns how many codes it put in `seen`. */
function countRun(
  codes: Uint32Array,
  from: number,
  end: number,
  counts: Uint32Array,
  seen: Uint32Array,
): number {
  let distinct = 0;
  for (let i = from; i < end; i++) if (counts[codes[i]]++ === 0) seen[distinct++] = codes[i];
  return distinct;
}

import { borrow, withArena } from '../store/arena';
import type { Coded } from '../store/batch';
import { enlarged } from '../store/batch-kernels';
import type { Segment } from '../store/segment';
import type { CaseBlock } from './case-block';
import type { DayClock } from './day-clock';
import { dayRuns } from './day-runs';
import type { PairTable } from './pair-table';
import { eachStep, stepsOf, type Steps } from './steps';
import { CASES, COUNT, SECONDS, TIMED, WIDTH, type Tally } from './tally';

/** Counts a block's cases, and with a `clock` also by day. */
export function countCases(block: CaseBlock, tally: Tally, clock?: DayClock): void {
  withArena(() => {
    const steps = stepsOf(block, tally);
    countSteps(block, steps, tally);
    if (!clock) return;
    const times = block.times();
    eachStep(block, steps, (row, seconds, event) =>
      addStep(tally.daily, tally.daily.rowOf(clock(times[event]), row), seconds),
    );
  });
}

function addStep(table: PairTable, row: number, seconds: number): void {
  table.add(row, COUNT, 1);
  addSeconds(table.values, row, seconds);
}

/** What `eachStep` would give, and how many cases take each row, in one loop with no calls. */
function countSteps({ offsets, types }: CaseBlock, steps: Steps, tally: Tally): void {
  const { eventRows, relations, ends, working, waiting } = steps;
  const { pairs } = tally;
  if (tally.lastCases.length < pairs.length) tally.lastCases = enlarged(tally.lastCases, pairs.firsts.length);
  const { lastCases } = tally;
  const { values } = pairs;
  let own = tally.casesMet | 0;
  for (let each = 0, event = 0; each < ends.length; each++) {
    own = (own + 1) | 0;
    for (const first = event, end = offsets[each + 1] | 0; event < end; event++) {
      const node = eventRows[types[event]];
      values[node * WIDTH + COUNT]++;
      values[node * WIDTH + CASES] += Number(lastCases[node] !== own);
      lastCases[node] = own;
      const row = relations[event];
      values[row * WIDTH + COUNT]++;
      values[row * WIDTH + CASES] += Number(lastCases[row] !== own);
      lastCases[row] = own;
      if (working) addSeconds(values, node, working[event]);
      if (event > first) addSeconds(values, row, waiting ? waiting[event] : 0);
    }
    values[ends[each] * WIDTH + COUNT]++;
    values[ends[each] * WIDTH + CASES]++;
  }
  tally.casesMet = own;
}

function addSeconds(values: Float64Array, row: number, seconds: number): void {
  if (Number.isNaN(seconds)) return;
  values[row * WIDTH + TIMED]++;
  values[row * WIDTH + SECONDS] += seconds;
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

import { borrow } from '../store/arena';
import type { Coded } from '../store/batch';
import type { Segment } from '../store/segment';
import { typeMapper, type CaseBlock } from './case-block';
import type { DayClock } from './day-clock';
import { dayRuns } from './day-runs';
import type { PairTable } from './pair-table';
import { BOUNDARY, CASES, COUNT, SECONDS, TIMED, type Tally } from './tally';

/** `row` is of the tally's pairs. `seconds` is NaN where there is no duration. */
export type VisitStep = (row: number, seconds: number, event: number, caseIndex: number) => void;

/** Visits every event of a block with its working time, every relation with its waiting time, and every start and end. */
export function eachStep(block: CaseBlock, tally: Tally, visit: VisitStep): void {
  const { offsets, types, starts, isInstant } = block;
  const { pairs, eventRows } = tally;
  const times = isInstant ? undefined : block.times();
  const idOf = typeMapper(block, (type) => tally.idOf(type));
  for (let each = 0, event = 0; each < offsets.length - 1; each++) {
    let previous = BOUNDARY;
    for (const end = offsets[each + 1]; event < end; event++) {
      const type = idOf(types[event]);
      let waiting = previous === BOUNDARY ? NaN : 0;
      let working = NaN;
      if (times) {
        if (starts) working = Math.max(0, times[event] - starts[event]);
        // Activities may overlap, and then nothing waits.
        if (previous !== BOUNDARY) waiting = Math.max(0, times[event] - (working || 0) - times[event - 1]);
      }
      visit(eventRows[type], working, event, each);
      visit(pairs.rowOf(previous, type), waiting, event, each);
      previous = type;
    }
    visit(pairs.rowOf(previous, BOUNDARY), NaN, event - 1, each);
  }
}

function addStep(table: PairTable, row: number, seconds: number): void {
  table.add(row, COUNT, 1);
  if (Number.isNaN(seconds)) return;
  table.add(row, TIMED, 1);
  table.add(row, SECONDS, seconds);
}

/** Counts a block's cases, and with a `clock` also by day. */
export function countCases(block: CaseBlock, tally: Tally, clock?: DayClock): void {
  const { pairs, daily } = tally;
  const times = clock && block.times();
  // For each row, the last case that it was counted in, + 1.
  let lastCases = new Int32Array(pairs.firsts.length);
  eachStep(block, tally, (row, seconds, event, caseIndex) => {
    addStep(pairs, row, seconds);
    if (row >= lastCases.length) {
      const known = lastCases;
      (lastCases = new Int32Array(pairs.firsts.length)).set(known);
    }
    if (lastCases[row] !== caseIndex + 1) pairs.add(row, CASES, 1);
    lastCases[row] = caseIndex + 1;
    if (clock && times) addStep(daily, daily.rowOf(clock(times[event]), row), seconds);
  });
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

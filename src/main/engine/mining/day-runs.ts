import { firstWhere } from '../../../shared/ranges';
import type { Numbers } from '../store/batch';
import { eventTable, KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { numbersOf } from './case-block';
import { UNDATED, type DayClock } from './day-clock';

/** A search for the end of a day costs about as much as reading the times of this many events. */
const SEARCH_COST = 512;

/** For a position in some rows, its event's day and where the events that follow on that day end. */
export type DayRuns = (from: number) => [day: number, end: number];

export function dayRuns(segment: Segment, rows: Uint32Array, clock: DayClock): DayRuns {
  return searched(segment, rows, clock) ?? walked(segment, rows, clock);
}

/** Where days are long and times never go back, few events have their time read. */
function searched(segment: Segment, rows: Uint32Array, clock: DayClock): DayRuns | undefined {
  const { time } = segment.schema;
  const reader = segment.open();
  const column = reader.column(time.table, time.column);
  if (column.type !== 'number' || rows.length < SEARCH_COST) return undefined;
  const dayAt = (at: number): number => {
    let row = rows[at];
    for (let table = eventTable(segment.schema); table > time.table; table--)
      row = reader.parentOf(table, row);
    return clock(column.values.at(row));
  };
  const days = dayAt(rows.length - 1) - dayAt(0) + 1;
  if (days * SEARCH_COST > rows.length || (time.column !== KEY && !neverFall(column.values.all())))
    return undefined;
  return (from) => {
    const day = dayAt(from);
    return [day, from + firstWhere(rows.length - from, (at) => dayAt(from + at) !== day)];
  };
}

/** False too if one is unknown. */
function neverFall(times: Numbers): boolean {
  let at = 1;
  while (at < times.length && times[at] >= times[at - 1]) at++;
  return at >= times.length;
}

function walked(segment: Segment, rows: Uint32Array, clock: DayClock): DayRuns {
  const times = numbersOf(segment, rows, segment.schema.time);
  if (!times) return () => [UNDATED, rows.length];
  return (from) => {
    const day = clock(times[from]);
    let end = from + 1;
    while (end < times.length && (times[end] === times[end - 1] || clock(times[end]) === day)) end++;
    return [day, end];
  };
}

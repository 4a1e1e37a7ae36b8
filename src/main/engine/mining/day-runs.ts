import { firstWhere } from '../../../shared/ranges';
import type { Numbers } from '../store/batch';
import { derivedByName } from '../store/derived';
import { eventTable, KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { numbersOf } from './case-block';
import { isSetBack, UNDATED, type DayClock } from './day-clock';

/** A search for the end of a day costs about as much as reading the times of this many scattered events. */
const SEARCH_COST = 16;
/** Where there are fewer events to a day, all their times are read sooner. */
const FEWEST_DAY_EVENTS = 512;

/** For a position in some rows, its event's day and where the events that follow on that day end. */
export type DayRuns = (from: number) => [day: number, end: number];

const dayEndsIn = derivedByName<Segment, Float64Array>();

export function dayRuns(segment: Segment, rows: Uint32Array, clock: DayClock): DayRuns {
  const { times, isDated, storedRows } = segment.entry;
  if (!times || !isDated) return walked(segment, rows, clock);
  const first = clock(times[0]);
  const cuts = clock(times[1]) - first;
  const isSparse =
    cuts * SEARCH_COST > rows.length || cuts * FEWEST_DAY_EVENTS > storedRows[eventTable(segment.schema)];
  if (isSparse || isSetBack(clock, times)) return walked(segment, rows, clock);

  const search = (): Float64Array => dayEnds(segment, clock, first, cuts);
  const ends =
    cuts === 0
      ? [Infinity]
      : clock.zone
        ? dayEndsIn(clock.zone).get(segment.storage, segment, search)
        : search();
  if (ends.length === 0) return walked(segment, rows, clock);
  return (from) => {
    const day = firstWhere(ends.length, (at) => ends[at] > rows[from]);
    return [first + day, firstWhere(rows.length, (at) => rows[at] >= ends[day])];
  };
}

/** For each day from the `first` on, the row at which it has ended. Empty if times go back. */
function dayEnds(segment: Segment, clock: DayClock, first: number, cuts: number): Float64Array {
  const { schema, entry } = segment;
  const { time } = schema;
  const reader = segment.open();
  const column = reader.column(time.table, time.column);
  if (column.type !== 'number' || (time.column !== KEY && !neverFall(column.values.all())))
    return new Float64Array(0);
  const dayAt = (row: number): number => {
    for (let table = eventTable(schema); table > time.table; table--) row = reader.parentOf(table, row);
    return clock(column.values.at(row));
  };
  const length = entry.storedRows[eventTable(schema)];
  return Float64Array.from({ length: cuts + 1 }, (_, at) =>
    at < cuts ? firstWhere(length, (row) => dayAt(row) > first + at) : length,
  );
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

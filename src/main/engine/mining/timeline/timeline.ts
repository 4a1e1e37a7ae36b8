// Events, or one relation, over time. Days come mostly from counters, and hours and minutes from the events.
import { TIME_UNITS, type Slot, type Timeline, type TimeUnit } from '../../../../shared/charts';
import { firstWhere, sizeOf, unite, type Range } from '../../../../shared/ranges';
import { scan } from '../../query/scan';
import { idsOf } from '../case-block';
import { eachCaseBlock } from '../case-order';
import type { NameType } from '../charts';
import { daysToShow, overlap, touches, windowOf } from './axis';
import { isWithinDay, periodsOver, UNIT_SECONDS, type Period } from './calendar';
import type { Counters } from '../counters';
import { countDays, countEvent } from '../counting';
import { dayClock, startOfDay, UNDATED, type DayClock } from '../day-clock';
import type { Analysis } from '../perspective';
import { COUNT, EVENTS, Tally } from '../tally';
import { totalsOf } from '../totals';

/** A unit is chosen by itself up to so many slots, and on request up to `MOST_SLOTS`. */
const COMFORTABLE: Record<TimeUnit, number> = {
  minute: 180,
  hour: 100,
  day: 190,
  week: 160,
  month: 300,
  year: Infinity,
};
const MOST_SLOTS = 1500;

export interface TimelineRequest {
  unit?: TimeUnit;
  series: number;
  relation?: { from: string; to: string };
  nameType: NameType;
  /** In seconds. */
  gaps: Range[];
}

/** Counts by some clock's ticks and by type. A relation goes by the type of its later event. */
interface Cells {
  types: string[];
  each(visit: (tick: number, type: number, count: number) => void): void;
}

const NO_CELLS: Cells = { types: [], each: () => undefined };
const NO_TIME: Range = [1, 0];

export async function timelineOf(
  analysis: Analysis,
  counters: Counters,
  request: TimelineRequest,
): Promise<Timeline> {
  const { version, predicate } = analysis;
  const { zone, log } = version.record;
  const clock = dayClock(zone);
  const whole = overlap(windowOf(predicate, version.schema), version.times ?? NO_TIME);
  let stretches = [whole];
  const possible = TIME_UNITS.filter((unit) => !log?.counted || !isWithinDay(unit));
  const slotsIn = (unit: TimeUnit): number => sizeOf(stretches) / UNIT_SECONDS[unit];
  const fitting = (): TimeUnit[] => possible.filter((unit) => unit === 'year' || slotsIn(unit) <= MOST_SLOTS);
  const choose = (): TimeUnit =>
    fitting().find((unit) =>
      request.unit ? UNIT_SECONDS[unit] >= UNIT_SECONDS[request.unit] : slotsIn(unit) <= COMFORTABLE[unit],
    )!;

  // A range that is shown in hours is too short for a cut, so its days need no count.
  let cells = NO_CELLS;
  if (whole[0] > whole[1] || !isWithinDay(choose())) {
    cells = await cellsByDay(analysis, counters, request);
    const busyDays = busyTicks(cells);
    if (busyDays.length === 0) return withoutSlots(cells);
    stretches = daysToShow([clock(whole[0]), clock(whole[1])], busyDays).map(([first, last]) =>
      overlap(whole, [startOfDay(clock, first), startOfDay(clock, last + 1) - 1]),
    );
  }

  let unit = choose();
  let periods = periodsOf(stretches, unit, zone);
  let slotOf = lookUp(periods, (day) => startOfDay(clock, day));
  while (isWithinDay(unit)) {
    const counted = periods;
    cells = await countCells(analysis, request, clockOver(counted));
    // Beside a cut, the silence within the day goes too. That may leave room for minutes.
    const busy = busyTicks(cells).map(([first, last]): Range => [
      counted[first].seconds[0],
      counted[last].seconds[1],
    ]);
    if (busy.length === 0) return withoutSlots(cells);
    stretches = stretches.map((stretch) => trimmed(stretch, busy, whole));
    const before = unit;
    periods = periodsOf(stretches, (unit = choose()), zone);
    slotOf = lookUp(periods, (tick) => counted[tick].seconds[0]);
    if (unit === before) break;
  }
  return { unit, units: fitting(), undated: undatedIn(cells), ...stack(cells, periods, slotOf, request) };
}

function undatedIn(cells: Cells): number {
  let undated = 0;
  cells.each((tick, _, count) => tick === UNDATED && (undated += count));
  return undated;
}

function withoutSlots(cells: Cells): Timeline {
  return { unit: 'day', units: [], slots: [], series: [], types: 0, undated: undatedIn(cells) };
}

function trimmed(stretch: Range, busy: Range[], whole: Range): Range {
  const inside = busy.filter((range) => touches([range], stretch));
  if (inside.length === 0) return stretch;
  return overlap(stretch, [
    stretch[0] === whole[0] ? whole[0] : inside[0][0],
    stretch[1] === whole[1] ? whole[1] : inside[inside.length - 1][1],
  ]);
}

function periodsOf(stretches: Range[], unit: TimeUnit, zone: string): Period[] {
  const periods: Period[] = [];
  for (const [from, to] of stretches) {
    const reached = periods.at(-1)?.seconds[1] ?? -Infinity;
    periods.push(...periodsOver([Math.max(from, reached + 1), to], unit, zone));
  }
  return periods;
}

const periodAt = (periods: Period[], seconds: number): number =>
  firstWhere(periods.length, (at) => periods[at].seconds[1] >= seconds);

function lookUp(periods: Period[], secondsOf: (tick: number) => number): (tick: number) => number {
  const known = new Map<number, number>();
  let [lastTick, slot] = [UNDATED, 0];
  return (tick) => {
    if (tick !== lastTick) known.set(tick, (slot = known.get(tick) ?? periodAt(periods, secondsOf(tick))));
    lastTick = tick;
    return slot;
  };
}

function clockOver(periods: Period[]): DayClock {
  let last = 0;
  return (seconds) => {
    if (Number.isNaN(seconds)) return UNDATED;
    const [from, to] = periods[last].seconds;
    // Events mostly come in order of time.
    if (seconds < from || seconds >= to + 1)
      last = Math.min(periods.length - 1, periodAt(periods, Math.floor(seconds)));
    return last;
  };
}

function busyTicks(cells: Cells): Range[] {
  const ticks = new Set<number>();
  let last = UNDATED;
  cells.each((tick) => tick !== last && tick !== UNDATED && ticks.add((last = tick)));
  return unite([...ticks].map((tick) => [tick, tick]));
}

function cellsOf({ types, pairs, daily }: Tally, holds?: (first: number, second: number) => boolean): Cells {
  return {
    types,
    each(visit) {
      for (let row = 0; row < daily.length; row++) {
        const first = pairs.firsts[daily.seconds[row]];
        const type = pairs.seconds[daily.seconds[row]];
        const count = daily.get(row, COUNT);
        if (count > 0 && (holds ? holds(first, type) : first === EVENTS))
          visit(daily.firsts[row], type, count);
      }
    },
  };
}

async function cellsByDay(analysis: Analysis, counters: Counters, request: TimelineRequest): Promise<Cells> {
  const { relation, nameType } = request;
  const { log, zone } = analysis.version.record;
  if (!relation) return cellsOf(await totalsOf(analysis, counters, 'days'));
  if (!log?.counted) return countCells(analysis, request, dayClock(zone));
  const tally = await totalsOf(analysis, counters, 'relationDays');
  const ids = tally.types.map((hex) => nameType(hex).type);
  return cellsOf(tally, (from, to) => ids[from] === relation.from && ids[to] === relation.to);
}

async function countCells(
  analysis: Analysis,
  { relation, nameType }: TimelineRequest,
  clock: DayClock,
): Promise<Cells> {
  const tally = new Tally();
  if (!relation) {
    const { activities } = analysis.perspective;
    await scan(analysis, (segment, rows) =>
      countDays(segment, rows, activities(segment, rows), tally, clock),
    );
    return cellsOf(tally);
  }
  const publicIds: string[] = [];
  const publicId = (type: number): string => (publicIds[type] ??= nameType(tally.types[type]).type);
  await eachCaseBlock(analysis, (block) => {
    const { offsets, types } = block;
    const times = block.times();
    const ids = idsOf(block, tally);
    for (let each = 1; each < offsets.length; each++) {
      for (let event = offsets[each - 1] + 1; event < offsets[each]; event++) {
        const type = ids[types[event]];
        if (publicId(type) === relation.to && publicId(ids[types[event - 1]]) === relation.from)
          countEvent(tally, type, clock(times[event]));
      }
    }
  });
  return cellsOf(tally);
}

function stack(
  cells: Cells,
  periods: Period[],
  slotOf: (tick: number) => number,
  { series, nameType, gaps }: TimelineRequest,
): Pick<Timeline, 'slots' | 'series' | 'types'> {
  const totals = new Float64Array(cells.types.length);
  cells.each((tick, type, count) => tick !== UNDATED && (totals[type] += count));
  const ranked = [...totals.keys()]
    .filter((type) => totals[type] > 0)
    .sort((a, b) => totals[b] - totals[a] || (cells.types[a] < cells.types[b] ? -1 : 1));
  const top = ranked.slice(0, series);
  const rankOf = new Int32Array(totals.length).fill(-1);
  top.forEach((type, rank) => (rankOf[type] = rank));

  const emptySlot = ({ seconds, ...names }: Period): Slot => ({
    ...names,
    count: 0,
    counts: top.map(() => 0),
    ...(touches(gaps, seconds) && { gap: true }),
  });
  const slots = periods.map(emptySlot);
  cells.each((tick, type, count) => {
    if (tick === UNDATED) return;
    const slot = slots[slotOf(tick)];
    slot.count += count;
    if (rankOf[type] >= 0) slot.counts[rankOf[type]] += count;
  });

  return {
    slots: slots.flatMap((slot, at): Slot[] => {
      const [previous, period] = [periods[at - 1], periods[at]];
      if (!previous || previous.seconds[1] + 1 === period.seconds[0]) return [slot];
      const seconds: Range = [previous.seconds[1] + 1, period.seconds[0] - 1];
      const [first, last] = seconds.map((end) => new Date(end * 1000).toISOString().replace('.000', ''));
      const name = `between ${previous.name} and ${period.name}`;
      return [{ ...emptySlot({ name, first, last, seconds }), cut: true }, slot];
    }),
    series: top.map((type) => {
      const { type: value, label } = nameType(cells.types[type]);
      return { value, label, count: totals[type] };
    }),
    types: ranked.length,
  };
}

import type { Day } from '../../shared/replies';

const DAY_MS = 86_400_000;
/** A longer silence, such as the one after a block dated 1970, would leave no room for the bars. */
const MAX_QUIET_DAYS = 120;
const MAX_DAY_BARS = 400;

/** A place on the time axis. */
export interface Slot {
  /** `2024-01-05`, `2024-01`, or for a cut the days that it stands for. */
  name: string;
  /** The first and last day of the slot that has events. */
  span?: [string, string];
  cut?: boolean;
  events: number;
  types: Map<string, number>;
}

export interface Timeline {
  unit: 'day' | 'month';
  slots: Slot[];
}

const dayNumber = (day: string) => Date.parse(day) / DAY_MS;
const dayName = (number: number) => new Date(number * DAY_MS).toISOString().split('T')[0];
const emptySlot = (name: string): Slot => ({ name, events: 0, types: new Map() });

/** Every calendar day from the first to the last, or every month where days would be too many to draw. */
export function timelineOf(days: readonly Day[]): Timeline {
  const byDay = slotsOf(days, (day) => day);
  if (byDay.length <= MAX_DAY_BARS) return { unit: 'day', slots: byDay };
  return { unit: 'month', slots: slotsOf(days, (day) => day.slice(0, -3)) };
}

function slotsOf(days: readonly Day[], slotName: (day: string) => string): Slot[] {
  const slots: Slot[] = [];
  function slotFor(day: string): Slot {
    if (slots.at(-1)?.name !== slotName(day)) slots.push(emptySlot(slotName(day)));
    return slots[slots.length - 1];
  }

  let previous: number | undefined;
  for (const { day, events, types } of days) {
    const today = dayNumber(day);
    const firstQuiet = previous === undefined ? today : previous + 1;
    if (today - firstQuiet > MAX_QUIET_DAYS) {
      slots.push({ ...emptySlot(`${dayName(firstQuiet)} to ${dayName(today - 1)}`), cut: true });
    } else {
      for (let quiet = firstQuiet; quiet < today; quiet++) slotFor(dayName(quiet));
    }
    previous = today;

    const slot = slotFor(day);
    slot.span = [slot.span?.[0] ?? day, day];
    slot.events += events;
    addCounts(slot.types, types);
  }
  return slots;
}

/** Types with their totals, most frequent first. */
export function rankTypes(days: readonly Day[]): [type: string, events: number][] {
  const totals = new Map<string, number>();
  for (const { types } of days) addCounts(totals, types);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

function addCounts(totals: Map<string, number>, counts: Record<string, number>): void {
  for (const [type, count] of Object.entries(counts)) totals.set(type, (totals.get(type) ?? 0) + count);
}

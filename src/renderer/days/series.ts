import type { Slot, Timeline } from '../../shared/charts';
import { plural, sum } from '../format';
import { distinctLabels } from '../values/distinct-labels';

/** As many as theme.css has colours for. */
const TOP_TYPES = 8;

export function colourOf(rank: number): string {
  return rank >= 0 && rank < TOP_TYPES ? `var(--series-${rank + 1})` : 'var(--series-other)';
}

/** One layer of the stacked bars. */
export interface Series {
  /** Absent for the rest of the types. */
  type?: string;
  label: string;
  colour: string;
  total: number;
  countIn: (slot: Slot) => number;
}

/** Gives each type the colour that it `had`, so that a filter or new data does not repaint those that stay. */
export function colourRanks(types: string[], had: ReadonlyMap<string, number>): Map<string, number> {
  const taken = new Set(types.map((type) => had.get(type)));
  const free = [...types.keys()].filter((rank) => !taken.has(rank));
  return new Map(types.map((type) => [type, had.get(type) ?? free.shift()!]));
}

export function seriesOf({ series, types, slots }: Timeline, ranks: ReadonlyMap<string, number>): Series[] {
  const labelOf = distinctLabels(series.map(({ value, label }) => [value, label]));
  const top = series.map(({ value, count }, at): Series => ({
    type: value,
    label: labelOf(value),
    colour: colourOf(ranks.get(value) ?? at),
    total: count,
    countIn: (slot) => slot.counts[at],
  }));
  if (types === series.length) return top;
  const countIn = (slot: Slot) => slot.count - sum(slot.counts, (count) => count);
  const label = `Other (${plural(types - series.length, 'type')})`;
  return [...top, { label, colour: colourOf(TOP_TYPES), total: sum(slots, countIn), countIn }];
}

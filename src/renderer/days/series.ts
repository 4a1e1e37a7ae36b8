import type { Replies } from '../../shared/replies';
import { plural, sum } from '../format';
import { distinctLabels } from '../values/distinct-labels';
import { rankTypes, type Slot } from './timeline';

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

export function seriesOf({ days, labels }: Replies['days']): Series[] {
  const labelOf = distinctLabels(Object.entries(labels));
  const ranked = rankTypes(days);
  const top = ranked.slice(0, TOP_TYPES).map(([type, total], rank): Series => ({
    type,
    label: labelOf(type),
    colour: colourOf(rank),
    total,
    countIn: (slot) => slot.types.get(type) ?? 0,
  }));
  const rest = ranked.slice(TOP_TYPES);
  if (rest.length === 0) return top;
  const other: Series = {
    label: `Other (${plural(rest.length, 'type')})`,
    colour: colourOf(TOP_TYPES),
    total: sum(rest, ([, total]) => total),
    countIn: (slot) => slot.events - sum(top, (series) => series.countIn(slot)),
  };
  return [...top, other];
}

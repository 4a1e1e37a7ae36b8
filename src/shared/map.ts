// The process map's figures, as the engine ranks them and the page shows them.
import type { Durations, Graph } from './replies';

const DURATIONS = ['meanSeconds', 'medianSeconds', 'minSeconds', 'maxSeconds', 'totalSeconds'] as const;
export const MEASURES = ['count', 'cases', 'share', ...DURATIONS] as const;
export type Measure = (typeof MEASURES)[number];

/** So many of the slowest or most changed relations are put on the map. */
export const PINNED = 3;

export interface Figures extends Partial<Durations> {
  count: number;
  /** Absent if the raw log is off. */
  cases?: number;
  /** The count as a part of all events for an activity, of all steps for a relation, else of all cases. */
  share: number;
}

/** In a comparison, what one side lacks has a count of 0 there. */
export interface Measured extends Figures {
  before?: Figures;
}

export interface MapNode extends Measured {
  type: string;
  label: string;
  starts: number;
  ends: number;
}

/** Between type ids. Null is the start or the end of cases. */
export interface MapLink extends Measured {
  from: string | null;
  to: string | null;
}

export interface GraphTotals {
  events: number;
  cases: number;
  steps: number;
}

/** Some nodes and links of a graph, with the totals of all of it. */
export interface GraphPart extends GraphTotals, Pick<Graph, 'timing' | 'note'> {
  activities: number;
  paths: number;
  before?: GraphTotals & { partial: boolean };
  nodes: MapNode[];
  links: MapLink[];
}

export type Ends = Pick<MapLink, 'from' | 'to'>;

export function linkKey({ from, to }: Ends): string {
  return JSON.stringify([from, to]);
}

export function isRelation<T extends Ends>(link: T): link is T & { from: string; to: string } {
  return link.from !== null && link.to !== null;
}

export function isDuration(measure: Measure): measure is keyof Durations {
  return DURATIONS.some((key) => key === measure);
}

/** These cost the engine a pass over every duration, and counters cannot give them. */
export function needsEveryDuration(measure: Measure): boolean {
  return isDuration(measure) && measure !== 'meanSeconds' && measure !== 'totalSeconds';
}

/** The figure, or in a comparison its change. Undefined where a side has none, as with the time of a new path. */
export function amountOf(item: Measured, measure: Measure): number | undefined {
  const [now, before] = [item[measure], item.before ? item.before[measure] : 0];
  return now == null || before == null ? undefined : now - before;
}

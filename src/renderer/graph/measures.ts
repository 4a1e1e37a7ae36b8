import type { DatasetSummary, Durations, Graph, GraphEdge, GraphNode } from '../../shared/replies';
import { formatCompact } from '../format';
import { formatDuration } from '../time';
import { DURATION_KEYS, DURATION_NAMES } from '../values/DurationFields';

/** The figure that labels the map. */
export type Measure = 'count' | 'cases' | keyof Durations;

export function isDuration(measure: Measure): measure is keyof Durations {
  return measure !== 'count' && measure !== 'cases';
}

/** These cost the engine a pass over every duration, and counters cannot give them. */
export function needsEveryDuration(measure: Measure): boolean {
  return isDuration(measure) && measure !== 'meanSeconds' && measure !== 'totalSeconds';
}

export function measuresOf({ timing }: Graph, { keepsEvents }: DatasetSummary): [Measure, string][] {
  const times = timing === 'waiting' ? 'waiting and working time' : 'time between events';
  const all: [Measure, string][] = [
    ['count', 'Event frequency'],
    ['cases', 'Case frequency'],
    ...(timing === 'none' ? [] : DURATION_KEYS).map((key): [Measure, string] => [
      key,
      `${DURATION_NAMES[key]} ${times}`,
    ]),
  ];
  return all.filter(([measure]) => keepsEvents || !(measure === 'cases' || needsEveryDuration(measure)));
}

export interface Reading {
  text: string;
  /** From 0 to 1, against the largest of its kind on the map. */
  weight: number;
}

/** Reads `measure` off any of `items`. Weights are against `atLeast` if that is larger than all. */
export function readerOf<T extends GraphNode | GraphEdge>(
  items: T[],
  measure: Measure,
  atLeast = 0,
): (item: T) => Reading {
  const largest = Math.max(atLeast, ...items.map((item) => item[measure] ?? 0));
  return (item) => {
    const value = item[measure];
    if (value == null) return { text: '', weight: 0 };
    const text = isDuration(measure) ? formatDuration(value) : formatCompact(value);
    return { text, weight: value > 0 ? Math.sqrt(value / largest) : 0 };
  };
}

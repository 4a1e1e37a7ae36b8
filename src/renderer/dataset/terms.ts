// Query text for what can be clicked in a map, variant or histogram. Types are ids under the chosen activity.
import { UNIT_SECONDS } from '../../shared/durations';
import { quoted, termText } from '../../shared/query/filter';

export function activityTerm(type: string): string {
  return termText('activity', type);
}

export function activityTest(test: 'with' | 'starts' | 'ends', type: string): string {
  return `${test}(${activityTerm(type)})`;
}

export function orderTest(test: 'follows' | 'eventually', from: string, to: string): string {
  return `${test}(${activityTerm(from)} -> ${activityTerm(to)})`;
}

export function variantTest(types: readonly string[]): string {
  return `variant(${types.map(quoted).join(' -> ')})`;
}

/** Both ends are included. An empty one is open. */
export function rangeTerm(field: string, from: string, to: string): string {
  if (from && to) return `${field}:${from}..${to}`;
  return from ? `${field}:>=${from}` : `${field}:<=${to}`;
}

/** In the largest unit that says it exactly. */
export function durationText(seconds: number): string {
  const [unit, size] = Object.entries(UNIT_SECONDS).findLast(
    ([, one]) => one >= 1 && seconds >= one && seconds % one === 0,
  ) ?? ['s', 1];
  return `${seconds / size}${unit}`;
}

import type { Graph } from './replies';

const UNITS: [name: string, seconds: number][] = [
  ['yr', 365.25 * 86_400],
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
  ['ms', 1e-3],
  ['µs', 1e-6],
  ['ns', 1e-9],
];

/** The units of a duration in a query or a command. */
export const UNIT_SECONDS: Record<string, number> = {
  ms: 0.001,
  s: 1,
  m: 60,
  h: 3600,
  d: 86_400,
  w: 604_800,
};

/** In seconds, from such text as `90s`, `1.5h` or `2d`. */
export function readDuration(text: string): number | undefined {
  const [, amount, unit = 's'] = /^(\d{1,15}(?:\.\d+)?)(ms|[smhdw])?$/.exec(text) ?? [];
  return amount ? Number(amount) * UNIT_SECONDS[unit] : undefined;
}

/** What an edge's duration is called. */
export const TIMING_NAMES: Record<Graph['timing'], string | undefined> = {
  between: 'time between events',
  waiting: 'waiting time',
  none: undefined,
};

/** Such as `3.5 h`. Undefined where no time is known. */
export function describeDuration(seconds: number | null | undefined): string | undefined {
  if (seconds == null) return undefined;
  const [name, size] = UNITS.find(([, unit]) => Math.abs(seconds) >= unit) ?? ['s', 1];
  const amount = seconds / size;
  return `${Number(amount.toFixed(Math.abs(amount) < 100 ? 1 : 0))} ${name}`;
}

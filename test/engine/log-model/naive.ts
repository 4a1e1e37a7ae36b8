// A log as one array, and every answer as a plain scan of it.
export interface ModelEvent {
  case: string;
  activity: string;
  /** Microseconds since 1970. */
  time: number;
  start?: number;
  team?: string;
  cost?: number;
}
export type Stored = ModelEvent & { sequence: number };
export type Trace = Stored[];

export const isoOf = (micros: number) => {
  const milliseconds = Math.floor(micros / 1000);
  const rest = micros - milliseconds * 1000;
  return new Date(milliseconds)
    .toISOString()
    .replace('Z', rest > 0 ? `${String(rest).padStart(3, '0')}Z` : 'Z');
};

const formats = new Map<string, Intl.DateTimeFormat>();
export function dayOf(micros: number, timeZone: string) {
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat('en-CA', { timeZone }));
  return formats.get(timeZone)!.format(Math.floor(micros / 1000));
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string) {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

export const countBy = <T>(items: T[], keyOf: (item: T) => string) =>
  Object.fromEntries([...groupBy(items, keyOf)].map(([key, group]) => [key, group.length]));

export const inOrder = (events: Stored[]) =>
  events.toSorted((a, b) => a.time - b.time || a.sequence - b.sequence);
export const tracesOf = (events: Stored[]): Trace[] => [
  ...groupBy(inOrder(events), (event) => event.case).values(),
];
export const startOf = (event: Stored) => Math.min(event.start ?? Infinity, event.time);
export const durationOf = (trace: Trace) => (trace.at(-1)!.time - startOf(trace[0])) / 1e6;
export const stepsOf = (traces: Trace[]) =>
  traces.flatMap((trace) => trace.slice(1).map((to, at) => ({ from: trace[at], to })));
export const relationOf = ({ from, to }: { from: Stored; to: Stored }) => `${from.activity}>${to.activity}`;

export class NaiveLog {
  events: Stored[] = [];
  zone = 'UTC';
  readonly history: Stored[][] = [];
  private sequence = 0;

  /** No import before this can be undone. */
  keepOnly(events: Stored[]) {
    this.events = events;
    this.history.length = 1;
  }

  /** Returns how many events repeat earlier ones. Without a choice, any repeat refuses the import. */
  import(files: ModelEvent[][], onOverlap?: 'skip' | 'append' | 'replace') {
    const identity = (event: ModelEvent) => `${event.case} ${event.activity} ${event.time}`;
    let events = this.events;
    let repeats = 0;
    let seen = events;
    for (const file of files) {
      const incoming = file.map((event) => ({ ...event, sequence: this.sequence++ }));
      const earlier = groupBy(seen, identity);
      const pairs = incoming.flatMap(
        (event) =>
          earlier
            .get(identity(event))
            ?.splice(0, 1)
            .map((old) => ({ old, event })) ?? [],
      );
      const without = (dropped: Stored[]) =>
        [...events, ...incoming].filter((event) => !dropped.includes(event));
      repeats += pairs.length;
      if (onOverlap === 'replace') for (const { old, event } of pairs) event.sequence = old.sequence;
      seen = [...seen, ...incoming.filter((event) => !pairs.some((pair) => pair.event === event))];
      if (onOverlap === 'replace')
        seen = seen.map((event) => pairs.find(({ old }) => old === event)?.event ?? event);
      events = without(
        onOverlap === 'append' ? [] : pairs.map((pair) => (onOverlap === 'replace' ? pair.old : pair.event)),
      );
    }
    if (repeats === 0 || onOverlap) {
      this.history.push(this.events);
      this.events = events;
    }
    return repeats;
  }

  undo() {
    this.events = this.history.pop()!;
  }
}

function spreadOf(micros: number[]) {
  const sorted = micros.map((each) => each / 1e6).sort((a, b) => a - b);
  const total = sorted.reduce((a, b) => a + b, 0);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return {
    meanSeconds: total / sorted.length,
    totalSeconds: total,
    medianSeconds: median,
    minSeconds: sorted[0],
    maxSeconds: sorted.at(-1)!,
  };
}

export function naiveGraph(traces: Trace[]) {
  const casesAmong = (events: Stored[]) => new Set(events.map((event) => event.case)).size;
  const nodes = [...groupBy(traces.flat(), ({ activity }) => activity)].map(([type, events]) => {
    const timed = events.filter(({ start }) => start !== undefined);
    const starts = traces.filter((trace) => trace[0].activity === type).length;
    const ends = traces.filter((trace) => trace.at(-1)!.activity === type).length;
    const working = timed.length > 0 ? spreadOf(timed.map((event) => event.time - startOf(event))) : {};
    return [type, { count: events.length, cases: casesAmong(events), starts, ends, ...working }] as const;
  });
  const edges = [...groupBy(stepsOf(traces), relationOf)].map(([relation, steps]) => {
    const waiting = spreadOf(steps.map(({ from, to }) => Math.max(0, startOf(to) - from.time)));
    return [
      relation,
      { count: steps.length, cases: casesAmong(steps.map(({ to }) => to)), ...waiting },
    ] as const;
  });
  return { nodes: Object.fromEntries(nodes), edges: Object.fromEntries(edges) };
}

// Events and queries. A query's meaning is a function from the events that it sees to those that it keeps.
import fc from 'fast-check';
import {
  dayOf,
  durationOf,
  isoOf,
  startOf,
  tracesOf,
  type ModelEvent,
  type Stored,
  type Trace,
} from './naive';

const HOUR = 3600e6;
/** Around 1970, and across a night on which Berlin's clocks change. */
export const ORIGINS = [-40 * HOUR, Date.UTC(2024, 2, 29, 12) * 1000];
export const ZONES = ['UTC', 'Europe/Berlin', 'America/St_Johns'];

const someActivity = fc.constantFrom('A', 'B', 'C', 'D e');
const someCase = fc.constantFrom('1', '2', '007', 'NA', 'x', 'X', 'y', 'z');
// Few distinct times, so that ties and repeats are common, some of them under a millisecond apart.
const someOffset = fc
  .tuple(fc.nat(16), fc.constantFrom(0, 0, 0, 250, 500_000))
  .map(([step, micros]) => step * 5.5 * HOUR + micros);

export const someEvent = fc.record(
  {
    case: someCase,
    activity: someActivity,
    time: someOffset,
    work: fc.nat(7),
    team: fc.constantFrom('red', 'Blue sky'),
    cost: fc.nat(20),
  },
  { requiredKeys: ['case', 'activity', 'time'] },
);

export function toEvent(
  { work, time, ...rest }: { work?: number } & ModelEvent,
  origin: number,
  hasStarts: boolean,
): ModelEvent {
  return {
    ...rest,
    time: origin + time,
    ...(hasStarts && work !== undefined && { start: origin + time - work * HOUR }),
  };
}

export function toCsv(events: ModelEvent[], hasStarts: boolean) {
  const rows = events.map((e) => [
    e.case,
    e.activity,
    isoOf(e.time),
    e.team,
    e.cost,
    ...(hasStarts ? [e.start === undefined ? '' : isoOf(e.start)] : []),
  ]);
  return [`case,activity,time,team,cost${hasStarts ? ',began' : ''}`, ...rows.map((row) => row.join())].join(
    '\n',
  );
}

interface Setting {
  origin: number;
  zone: string;
}
export interface LogQuery {
  text(setting: Setting): string;
  keep(seen: Stored[], setting: Setting): Stored[];
}

const where = (text: LogQuery['text'], holds: (event: Stored, setting: Setting) => boolean): LogQuery => ({
  text,
  keep: (seen, setting) => seen.filter((event) => holds(event, setting)),
});
const whereCase = (text: LogQuery['text'], holds: (trace: Trace, setting: Setting) => boolean): LogQuery => ({
  text,
  keep: (seen, setting) =>
    tracesOf(seen)
      .filter((trace) => holds(trace, setting))
      .flat(),
});

const someWindow = fc.tuple(someOffset, someOffset).map((ends) => ends.sort((a, b) => a - b));
const daysOf = (window: number[], { origin, zone }: Setting) =>
  window.map((offset) => dayOf(origin + offset, zone));
const isIn = (time: number, window: number[], setting: Setting) => {
  const [first, last] = daysOf(window, setting);
  return dayOf(time, setting.zone) >= first && dayOf(time, setting.zone) <= last;
};
const overDays = (field: string, window: number[]) => (setting: Setting) =>
  `${field}:${daysOf(window, setting).join('..')}`;
const is = (activity: string) => (event: Stored) => event.activity === activity;
const twoActivities = fc.tuple(someActivity, someActivity);

export const someDays = someWindow.map((window) =>
  where(overDays('time', window), (e, setting) => isIn(e.time, window, setting)),
);
export const someTypes = fc.uniqueArray(someActivity, { minLength: 1, maxLength: 3 }).map((types) =>
  where(
    () => `(${types.map((type) => `type:"${type}"`).join(' OR ')})`,
    (e) => types.includes(e.activity),
  ),
);

const someTerm = fc.oneof(
  someDays,
  someTypes,
  fc.nat(21).map((cost) =>
    where(
      () => `cost:${cost}`,
      (e) => e.cost === cost,
    ),
  ),
  fc.nat(21).map((cost) =>
    where(
      () => `cost:>${cost}`,
      (e) => e.cost! > cost,
    ),
  ),
  fc.constantFrom('red', 'Blue sky', 'green').map((team) =>
    where(
      () => `team:"${team}"`,
      (e) => e.team === team,
    ),
  ),
  fc.constantFrom('r', 'Blue', 'b').map((start) =>
    where(
      () => `team:${start}*`,
      (e) => !!e.team?.startsWith(start),
    ),
  ),
  someCase.map((id) =>
    where(
      () => `case:${id}`,
      (e) => e.case === id,
    ),
  ),
  someOffset.map((at) =>
    where(
      ({ origin }) => `time:>=${isoOf(origin + at)}`,
      (e, { origin }) => e.time >= origin + at,
    ),
  ),
  fc.constant(
    where(
      () => 'SKY',
      (e) => e.team === 'Blue sky',
    ),
  ),
  fc.constant(
    where(
      () => 'has:team',
      (e) => e.team !== undefined,
    ),
  ),
  someActivity.map((a) =>
    whereCase(
      () => `with(type:"${a}")`,
      (trace) => trace.some(is(a)),
    ),
  ),
  someActivity.map((a) =>
    whereCase(
      () => `starts(activity:"${a}")`,
      (trace) => is(a)(trace[0]),
    ),
  ),
  someActivity.map((a) =>
    whereCase(
      () => `ends(type:"${a}")`,
      (trace) => is(a)(trace.at(-1)!),
    ),
  ),
  twoActivities.map(([a, b]) =>
    whereCase(
      () => `follows(type:"${a}" -> type:"${b}")`,
      (t) => t.some((e, at) => at > 0 && is(a)(t[at - 1]) && is(b)(e)),
    ),
  ),
  twoActivities.map(([a, b]) =>
    whereCase(
      () => `eventually(type:"${a}" -> type:"${b}")`,
      (t) => t.some((e, at) => is(b)(e) && t.slice(0, at).some(is(a))),
    ),
  ),
  fc.array(someActivity, { minLength: 1, maxLength: 2 }).map((steps) =>
    whereCase(
      () => `variant(${steps.map((step) => `"${step}"`).join(' -> ')})`,
      (t) => t.map((e) => e.activity).join() === steps.join(),
    ),
  ),
  fc.nat(8).map((n) =>
    whereCase(
      () => `case.duration:>=${n * 11}h`,
      (trace) => durationOf(trace) >= n * 11 * 3600,
    ),
  ),
  fc.nat(5).map((n) =>
    whereCase(
      () => `case.events:<=${n}`,
      (trace) => trace.length <= n,
    ),
  ),
  someWindow.map((w) => whereCase(overDays('case.start', w), (t, s) => isIn(startOf(t[0]), w, s))),
  someWindow.map((w) => whereCase(overDays('case.end', w), (t, s) => isIn(t.at(-1)!.time, w, s))),
  someWindow.map((w) =>
    whereCase(overDays('case.within', w), (t, s) => isIn(startOf(t[0]), w, s) && isIn(t.at(-1)!.time, w, s)),
  ),
  someWindow.map((w) =>
    whereCase(
      overDays('case.during', w),
      (t, s) =>
        dayOf(startOf(t[0]), s.zone) <= daysOf(w, s)[1] && dayOf(t.at(-1)!.time, s.zone) >= daysOf(w, s)[0],
    ),
  ),
);

export const both = (a: LogQuery, b: LogQuery): LogQuery => ({
  text: (setting) => `(${a.text(setting)} ${b.text(setting)})`,
  keep: (seen, setting) => b.keep(a.keep(seen, setting), setting),
});
export const EVERYTHING = where(
  () => '',
  () => true,
);

export const someQuery = fc.letrec<{ any: LogQuery }>((tie) => ({
  any: fc.oneof(
    { maxDepth: 2 },
    { weight: 4, arbitrary: someTerm },
    { weight: 2, arbitrary: fc.tuple(someDays, someTypes).map((parts) => both(...parts)) },
    { weight: 3, arbitrary: fc.tuple(tie('any'), tie('any')).map((parts) => both(...parts)) },
    tie('any').map((a): LogQuery => ({
      text: (s) => `-${a.text(s)}`,
      keep: (seen, s) => seen.filter((e) => !a.keep(seen, s).includes(e)),
    })),
    fc.tuple(tie('any'), tie('any')).map(([a, b]): LogQuery => ({
      text: (s) => `(${a.text(s)} OR ${b.text(s)})`,
      keep: (seen, s) => [...new Set([...a.keep(seen, s), ...b.keep(seen, s)])],
    })),
  ),
})).any;

// Answers for a dataset whose raw log is off, from its summary alone.
import { WakelineError } from '../../../shared/errors';
import { isEverything, sameColumn, type Predicate } from '../query/predicate';
import { valueTest } from '../query/sieve';
import type { Version } from '../query/version';
import { dayClock } from './day-clock';
import type { Analysis } from './perspective';
import { primarySummary } from './summary';
import type { Tally } from './tally';
import type { Measure } from './totals';

export function noEvents({ record }: Version, what: string): WakelineError {
  return new WakelineError(
    'NO_EVENTS',
    `The raw log of "${record.name}" is switched off, so it keeps only counters. ${what}`,
  );
}

export function requireEvents(version: Version, what: string): void {
  if (version.record.log?.counted) throw noEvents(version, `Without events there can be no ${what}.`);
}

type CellTest = (day: number, type: Buffer) => boolean;

function cellTest(version: Version, predicate: Predicate, mayTestTypes: boolean): CellTest {
  const { schema, record } = version;
  if (predicate.op === 'not') {
    const test = cellTest(version, predicate.operand, mayTestTypes);
    return (day, type) => !test(day, type);
  }
  if (predicate.op === 'and' || predicate.op === 'or') {
    const tests = predicate.operands.map((operand) => cellTest(version, operand, mayTestTypes));
    return (day, type) => tests[predicate.op === 'and' ? 'every' : 'some']((test) => test(day, type));
  }
  if (predicate.op === 'between' && sameColumn(predicate.ref, schema.time)) {
    const clock = dayClock(record.zone);
    const dayAt = (seconds: number): number => (Number.isFinite(seconds) ? clock(seconds) : seconds);
    const isMidnight = (seconds: number): boolean =>
      !Number.isFinite(seconds) || clock(seconds) !== clock(seconds - 1);
    const [first, last] = [dayAt(predicate.min), dayAt(predicate.max)];
    if (isMidnight(predicate.min) && isMidnight(predicate.max + 1))
      return (day) => day >= first && day <= last;
  } else if (predicate.op !== 'computed' && mayTestTypes && sameColumn(predicate.ref, schema.type)) {
    const test = valueTest(predicate);
    return (_, type) => test(type);
  }
  throw noEvents(
    version,
    `This view can be filtered only by whole days${mayTestTypes ? ' and by type' : ''}.`,
  );
}

export function countedTotals({ version, predicate, perspective }: Analysis, measure: Measure): Tally {
  if (perspective.caseKey || perspective.activityKey)
    throw noEvents(version, 'Its case and activity are fixed.');
  const summary = primarySummary(version);
  if (isEverything(predicate)) return summary;
  // Leaving a type out of a graph joins its neighbours, which only the events could tell.
  const passes = cellTest(version, predicate, measure === 'days');
  const { pairs, daily } = summary;
  const types = summary.types.map((hex) => Buffer.from(hex, 'hex'));
  pairs.values.fill(0);
  for (let row = 0; row < daily.length; row++) {
    const pair = daily.seconds[row];
    const isKept = passes(daily.firsts[row], types[Math.max(pairs.seconds[pair], 0)]);
    for (let column = 0; column < daily.width; column++) {
      if (isKept) pairs.add(pair, column, daily.get(row, column));
      else daily.add(row, column, -daily.get(row, column));
    }
  }
  return summary;
}

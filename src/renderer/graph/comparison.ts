// Two queries, each laid over the shared filter.
import { DateTime } from 'luxon';
import type { DatasetSummary } from '../../shared/replies';
import { conditionsOf, syntaxErrorIn, withTerm, withTermFor } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';

export interface Comparison {
  before: string;
  now: string;
}

export const PERIODS = ['month', 'week', 'day', 'year'] as const;
/** A period holds the events in it, or the whole cases that start in it. */
const PERIOD_FIELDS = ['time', 'case.start'];
/** Of a period, for it to be worth comparing. */
const LEAST_SHARE = 0.25;
export type Period = (typeof PERIODS)[number];

/** The selection of the later side, and the query of the earlier one. A side's time replaces the filter's. */
export function sidesOf(
  selection: Selection,
  comparison: Comparison | undefined,
): [Selection, against?: string] {
  if (!comparison) return [selection];
  const { query, dataset } = selection;
  const over = (side: string) => {
    if (syntaxErrorIn(side, dataset.fields)) return side;
    const isTimed = conditionsOf(side, dataset.fields).some(
      (term) => 'field' in term && PERIOD_FIELDS.includes(term.field),
    );
    return isTimed ? withTermFor(query, 'time', side, dataset.fields) : withTerm(query, side, dataset.fields);
  };
  return [{ ...selection, query: over(comparison.now) }, over(comparison.before)];
}

function valueFor(period: Period, time: DateTime): string {
  const day = (end: DateTime) => end.toFormat('yyyy-MM-dd');
  if (period === 'week') return `${day(time.startOf('week'))}..${day(time.endOf('week'))}`;
  return day(time).slice(0, { year: 4, month: 7, day: 10 }[period]);
}

function comparisonAt(period: Period, time: DateTime, wholeCases: boolean): Comparison {
  const termAt = (at: DateTime) => `${PERIOD_FIELDS[Number(wholeCases)]}:${valueFor(period, at)}`;
  return { before: termAt(time.minus({ [period]: 1 })), now: termAt(time) };
}

/** "This month" is the dataset's last, so that an old export has one too. A date in the future is no guide. */
function latestTime({ lastTime, firstTime, zone }: DatasetSummary): DateTime {
  const [first, last] = [firstTime, lastTime].map((time) => (time ? Date.parse(time) : Date.now()));
  return DateTime.fromMillis(first > Date.now() ? last : Math.min(last, Date.now()), {
    zone,
    locale: 'en-US',
  });
}

/** A period that has barely begun would show everything as gone, so it is passed over if there are two before it. */
export function latestComparison(period: Period, dataset: DatasetSummary, wholeCases = false): Comparison {
  const latest = latestTime(dataset);
  const [start, previous] = [latest.startOf(period), latest.minus({ [period]: 1 })];
  const hasBarelyBegun =
    latest.diff(start).toMillis() < LEAST_SHARE * latest.endOf(period).diff(start).toMillis();
  const hasTwoBefore = Date.parse(dataset.firstTime ?? '') < previous.startOf(period).toMillis();
  return comparisonAt(period, hasBarelyBegun && hasTwoBefore ? previous : latest, wholeCases);
}

interface Periods {
  period: Period;
  wholeCases: boolean;
  /** The same comparison so many periods later. */
  shifted: (by: number, wholeCases: boolean) => Comparison;
}

/** Undefined unless it is of one period with the one before. */
export function periodsIn({ before, now }: Comparison): Periods | undefined {
  const wholeCases = !now.startsWith('time:');
  const start = DateTime.fromISO(/:([\d-]+)/.exec(now)?.[1] ?? '', { zone: 'UTC', locale: 'en-US' });
  const isIt = (period: Period) => {
    const made = comparisonAt(period, start, wholeCases);
    return made.now === now && made.before === before;
  };
  const period = start.isValid ? PERIODS.find(isIt) : undefined;
  return (
    period && {
      period,
      wholeCases,
      shifted: (by, whole) => comparisonAt(period, start.plus({ [period]: by }), whole),
    }
  );
}

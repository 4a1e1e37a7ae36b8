import { amountOf, isDuration, needsEveryDuration, type Measure, type Measured } from '../../shared/map';
import type { Graph } from '../../shared/replies';
import { caseNoun, type Selection } from '../dataset/selection';
import { TREND_SIGNS, trendOf, type Trend } from '../days/Change';
import { formatCompact, formatShare } from '../format';
import { formatDuration } from '../time';
import { DURATION_KEYS, DURATION_NAMES } from '../values/DurationFields';

/** A share that moves by less than this would read as 0 points. */
const LEAST_POINTS = 0.0005;

/** A transaction happens at one instant. */
export const takesTime = (selection: Selection): boolean => caseNoun(selection) !== 'transaction';

export function measuresOf(selection: Selection, timing: Graph['timing'] | undefined): [Measure, string][] {
  const times = timing === 'waiting' ? 'waiting and working time' : 'time between events';
  const all: [Measure, string][] = [
    ['count', 'Event frequency'],
    ['cases', 'Case frequency'],
    ['share', 'Share of events'],
    ...(takesTime(selection) ? DURATION_KEYS : []).map((key): [Measure, string] => [
      key,
      `${DURATION_NAMES[key]} ${times}`,
    ]),
  ];
  const { keepsEvents } = selection.dataset;
  return all.filter(([measure]) => keepsEvents || !(measure === 'cases' || needsEveryDuration(measure)));
}

export function formatMeasure(value: number | null | undefined, measure: Measure): string {
  if (isDuration(measure)) return formatDuration(value);
  if (value == null) return '–';
  return measure === 'share' ? formatShare(value, 1) : formatCompact(value);
}

export interface Reading {
  text: string;
  /** Only in a comparison. */
  trend?: Trend;
  /** It occurred before, and no longer does. */
  gone?: boolean;
}

export function readingOf(item: Measured, measure: Measure): Reading {
  const amount = amountOf(item, measure);
  if (!item.before) return { text: amount === undefined ? '' : formatMeasure(amount, measure) };
  if (item.before.count === 0) return { text: `${TREND_SIGNS.grew} new`, trend: 'grew' };
  if (item.count === 0) return { text: `${TREND_SIGNS.shrank} gone`, trend: 'shrank', gone: true };
  if (amount === undefined) return { text: '', trend: 'same' };
  const size = Math.abs(amount);
  const trend = trendOf(measure === 'share' && size < LEAST_POINTS ? 0 : amount);
  const text = measure === 'share' ? `${Number((size * 100).toFixed(1))} pp` : formatMeasure(size, measure);
  return { text: trend === 'same' ? TREND_SIGNS.same : `${TREND_SIGNS[trend]} ${text}`, trend };
}

/** From 0 to 1, against the largest among `items`. */
export function scaleOf(items: Measured[], measure: Measure): (item: Measured) => number {
  const sizeOf = (item: Measured) => Math.abs(amountOf(item, measure) ?? 0);
  const largest = items.reduce((most, item) => Math.max(most, sizeOf(item)), 0);
  return (item) => (largest > 0 ? Math.min(1, Math.sqrt(sizeOf(item) / largest)) : 0);
}

/** Such as `12% to 18%`, for a comparison. */
export function bothSides(item: Measured, measure: Measure): string {
  return `${formatMeasure(item.before?.[measure], measure)} to ${formatMeasure(item[measure], measure)}`;
}

// Answers for a dataset whose raw log is off, from its summary alone.
import { WakelineError } from '../../../shared/errors';
import { isEverything } from '../query/predicate';
import type { Version } from '../query/version';
import { cellTest, keepCells } from './cells';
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

export function countedTotals({ version, predicate, perspective }: Analysis, measure: Measure): Tally {
  if (perspective.caseKey || perspective.activityKey)
    throw noEvents(version, 'Its case and activity are fixed.');
  const summary = primarySummary(version);
  if (isEverything(predicate)) return summary;
  // Leaving a type out of a graph joins its neighbours, which only the events could tell.
  const mayTestTypes = measure === 'days';
  const test = cellTest(version, predicate, mayTestTypes);
  if (!test)
    throw noEvents(
      version,
      `This view can be filtered only by whole days${mayTestTypes ? ' and by type' : ''}.`,
    );
  return keepCells(summary, test);
}

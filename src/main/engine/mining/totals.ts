import { EVERYTHING, isEverything } from '../query/predicate';
import { countEvents, scan } from '../query/scan';
import type { Segment } from '../store/segment';
import { blockOfSegment } from './case-block';
import { eachCaseBlock } from './case-order';
import { cellTest, keepCells, type CellTest } from './cells';
import { addChainSummary } from './chain-summary';
import { eventsIn } from './charts';
import { countedTotals } from './counted';
import type { Counters } from './counters';
import { countCases, countDays } from './counting';
import { dayClock } from './day-clock';
import type { Analysis } from './perspective';
import { currentSummary, summaryDays } from './summary';
import { Tally } from './tally';

/** What a tally has to hold: events by day, all pairs, or all pairs by day. */
export type Measure = 'days' | 'relations' | 'relationDays';

/** Unfiltered totals, kept for as long as their list of segments is in use. */
const wholeTotals = new WeakMap<readonly Segment[], Map<string, Tally>>();

/** Takes stored counters where they answer the query, and counts the selected events elsewhere. Not to be changed. */
export async function totalsOf(analysis: Analysis, counters: Counters, measure: Measure): Promise<Tally> {
  const { version, predicate, perspective } = analysis;
  if (version.record.log?.counted) return countedTotals(analysis, measure);
  const isDefault = perspective.activityKey === '' && (measure === 'days' || perspective.caseKey === '');
  const cells = measure === 'days' && !isEverything(predicate) ? dayCellTest(analysis) : undefined;
  if (cells)
    return keepCells(await totalsOf({ ...analysis, predicate: EVERYTHING }, counters, measure), cells);
  if (!isDefault || !isEverything(predicate))
    return count(analysis, isDefault ? counters : undefined, measure);

  const kept = wholeTotals.get(version.segments) ?? new Map<string, Tally>();
  const key = `${measure} ${version.record.zone}`;
  const tally =
    kept.get(key) ??
    (measure === 'days'
      ? summaryDays(version)
      : await currentSummary(analysis, measure === 'relationDays')) ??
    (await count(analysis, counters, measure));
  wholeTotals.set(version.segments, kept.set(key, tally));
  return tally;
}

function dayCellTest({ version, predicate, perspective }: Analysis): CellTest | undefined {
  return perspective.activityKey === '' ? cellTest(version, predicate, true) : undefined;
}

/** From the day counters where the filter is by days and types, and else by a scan. */
export async function countOf(analysis: Analysis, counters: Counters): Promise<number> {
  const { version, predicate } = analysis;
  const usesCounters = version.record.log?.counted || (!isEverything(predicate) && dayCellTest(analysis));
  return usesCounters ? eventsIn(await totalsOf(analysis, counters, 'days')) : countEvents(analysis);
}

async function count(analysis: Analysis, counters: Counters | undefined, measure: Measure): Promise<Tally> {
  const { cases, activities } = analysis.perspective;
  const { zone } = analysis.version.record;
  const clock = dayClock(zone);
  const tally = new Tally();
  if (measure === 'days' || (measure === 'relations' && typeof cases === 'number')) {
    const isWhole = counters && isEverything(analysis.predicate);
    const summed = isWhole ? addChainSummary(tally, analysis.version, measure) : undefined;
    const takeWhole = (segment: Segment): boolean =>
      !!summed?.has(segment.stamp) || !!counters?.addTo(tally, segment, measure, zone);
    await scan(
      analysis,
      (segment, rows) => {
        if (measure === 'days') countDays(segment, rows, activities(segment, rows), tally, clock);
        else if (typeof cases === 'number')
          countCases(blockOfSegment(segment, rows, cases, activities(segment, rows), 0), tally);
      },
      { takeWhole },
    );
  } else {
    await eachCaseBlock(analysis, (block) =>
      countCases(block, tally, measure === 'relationDays' ? clock : undefined),
    );
  }
  return tally;
}

import type { ChartReplies } from '../../../shared/charts';
import { WakelineError } from '../../../shared/errors';
import { sizeOf, unite, type Range } from '../../../shared/ranges';
import type { Gaps } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import type { Engine } from '../../engine/engine';
import { touches, windowOf } from '../../engine/mining/timeline/axis';
import { gapTimes } from '../../engine/mining/timeline/gap-times';
import { countActivities, countValues, type Ranking, type ValueCounts } from '../../engine/mining/top-values';
import { requireEvents } from '../../engine/mining/counted';
import type { Counters } from '../../engine/mining/counters';
import { dayClock, startOfDay } from '../../engine/mining/day-clock';
import { countOf } from '../../engine/mining/totals';
import { between } from '../../engine/query/ordered-fields';
import { allOf, anyOf, type Predicate } from '../../engine/query/predicate';
import { bindSelection, type Selection } from '../selection';
import { countable, countableFields, type Countable } from './fields';

/** How many periods away each neighbour lies. */
const NEIGHBOURS = [-3, -2, -1, 1, 2, 3];

function count(
  selection: Selection,
  counters: Counters,
  { dimension, view }: Countable,
  sides: Predicate[],
  ranking: Ranking,
): Promise<ValueCounts> {
  if (view) return countActivities({ ...selection, perspective: view }, counters, sides, ranking);
  requireEvents(selection.version, 'values of other fields than the type');
  return countValues(selection, dimension, sides, ranking);
}

export async function topValues(
  selection: Selection,
  counters: Counters,
  { field, limit }: Request<'topValues'>,
): Promise<Omit<ChartReplies['topValues'], keyof Gaps>> {
  const counted = countable(selection, field);
  const { top, distinct, events, missing } = await count(
    selection,
    counters,
    counted,
    [selection.predicate],
    {
      limit,
      score: (counts) => counts[0],
    },
  );
  return {
    field,
    values: top.map(({ value, counts }) => ({ ...counted.name(value), count: counts[0] })),
    distinct,
    events: events[0],
    missing: missing[0],
    fields: countableFields(selection),
  };
}

export async function changes(
  engine: Engine,
  selection: Selection,
  counters: Counters,
  request: Request<'changes'>,
): Promise<Omit<ChartReplies['changes'], keyof Gaps>> {
  const { version, pace } = selection;
  const { predicate } = await bindSelection(engine, version, { query: request.period }, pace);
  const period = windowOf(predicate, version.schema);
  if (!Number.isFinite(sizeOf([period])) || period[0] > period[1])
    throw new WakelineError(
      'BAD_REQUEST',
      'A period has two ends, as in time:2024-01-05 or time:2024-01..2024-03.',
    );

  const neighbours = await neighboursOf(selection, counters, period);
  const sides = [[period], unite(neighbours)].map((ranges) =>
    allOf(anyOf(ranges.map((range) => between(version.schema.time, ...range))), selection.predicate),
  );
  const usual = (total: number): number => total / (neighbours.length || 1);
  const counted = countable(selection, request.field);
  const { top, events } = await count(selection, counters, counted, sides, {
    limit: request.limit,
    score: (own, all) => (own[0] - usual(own[1])) * (all[0] < usual(all[1]) ? -1 : 1),
  });
  return {
    field: request.field,
    values: top.map(({ value, counts }) => ({
      ...counted.name(value),
      count: counts[0],
      usual: usual(counts[1]),
    })),
    events: events[0],
    usual: usual(events[1]),
    neighbours: neighbours.length,
  };
}

/** Periods of the same length in which the dataset has events. Those with gaps serve only if no other does. */
async function neighboursOf(selection: Selection, counters: Counters, [from, to]: Range): Promise<Range[]> {
  const { schema, record } = selection.version;
  const clock = dayClock(record.zone);
  const [first, next] = [clock(from), clock(to + 1)];
  const isWholeDays = startOfDay(clock, first) === from && startOfDay(clock, next) === to + 1;
  const startAt = (step: number): number =>
    isWholeDays ? startOfDay(clock, first + step * (next - first)) : from + step * (to + 1 - from);

  const stored: Range[] = [];
  for (const step of NEIGHBOURS) {
    const range: Range = [startAt(step), startAt(step + 1) - 1];
    const everything = { ...selection, predicate: between(schema.time, ...range) };
    if ((await countOf(everything, counters)) > 0) stored.push(range);
  }
  const gaps = await gapTimes({ ...selection, predicate: selection.consulted });
  const covered = stored.filter((range) => !touches(gaps, range));
  return covered.length > 0 ? covered : stored;
}

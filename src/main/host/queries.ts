import { tooLarge } from '../../shared/limits';
import type { Event, Gaps, Graph, Replies, Stats } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { listCases } from '../engine/mining/case-list';
import { toDays, toGraph, toRelationDays } from '../engine/mining/charts';
import { noEvents, requireEvents } from '../engine/mining/counted';
import type { Counters } from '../engine/mining/counters';
import { spreadsOf } from '../engine/mining/spread';
import { COUNT, type Tally } from '../engine/mining/tally';
import { totalsOf } from '../engine/mining/totals';
import { variantsOf } from '../engine/mining/variants';
import { valuesOf, type Dimension } from '../engine/query/dimension';
import { readPageOfEvents, type PageRequest } from '../engine/query/page';
import { isEverything } from '../engine/query/predicate';
import { countEvents } from '../engine/query/scan';
import { fetching, mapFetching } from '../engine/store/absent-bytes';
import type { StoredRow } from '../engine/store/stored-row';
import { secondsToIso } from '../kinds/log/kind';
import { rowCountsOf } from './summaries';
import type { Selection } from './selection';

type Answer<M extends keyof Replies> = Omit<Replies[M], keyof Gaps>;

/** Each takes over a kilobyte of the heap, with its relations, by the time that it is sent. */
const MAX_GRAPH_TYPES = 1_000_000;

const WINDOW_NOTE =
  'The raw log is off, so a relation counts on the day of its later event, even if the earlier one lies before the window.';

/** With the case and activity that the perspective gives them. An event with no case has an empty one. */
export async function toEvents(
  { dialect, perspective, pace }: Selection,
  rows: StoredRow[],
): Promise<Event[]> {
  const events = await mapFetching(rows, (row) => dialect.toEvent(row), pace.signal);
  const valuesIn = (dimension: Dimension): Promise<(Buffer | null)[]> =>
    fetching(() => valuesOf(dimension, rows), pace.signal);
  const { cases, activities, caseKey, activityKey } = perspective;
  if (caseKey && typeof cases !== 'number') {
    (await valuesIn(cases)).forEach(
      (value, at) => (events[at].case = value ? perspective.nameCase(value) : ''),
    );
  }
  if (activityKey) {
    (await valuesIn(activities)).forEach((value, at) =>
      Object.assign(events[at], perspective.nameType(value?.toString('hex') ?? '')),
    );
  }
  return events;
}

export async function listEvents(selection: Selection, page: PageRequest): Promise<Answer<'events'>> {
  requireEvents(selection.version, 'list of events');
  const { events, next } = await readPageOfEvents(selection, page);
  return { events: await toEvents(selection, events), next };
}

export async function dayChart(selection: Selection, counters: Counters): Promise<Answer<'days'>> {
  return toDays(await totalsOf(selection, counters, 'days'), selection.perspective.nameType);
}

export async function relationDays(
  selection: Selection,
  counters: Counters,
  request: Request<'relationDays'>,
): Promise<Answer<'relationDays'>> {
  return toRelationDays(
    await totalsOf(selection, counters, 'relationDays'),
    selection.perspective.nameType,
    request,
  );
}

function refuseManyTypes({ pairs, eventRows }: Tally): void {
  if (eventRows.filter((row) => pairs.get(row, COUNT) > 0).length <= MAX_GRAPH_TYPES) return;
  throw tooLarge(
    `A graph has at most ${MAX_GRAPH_TYPES} types. Narrow the query, or choose another activity (--activity).`,
  );
}

export async function graph(selection: Selection, counters: Counters, durations = false): Promise<Graph> {
  const { version, perspective, predicate } = selection;
  const { counted, hasStarts } = version.record.log ?? {};
  if (counted && durations)
    throw noEvents(version, 'They give mean and total durations, but no median, minimum or maximum.');
  const tally = await totalsOf(selection, counters, 'relations');
  refuseManyTypes(tally);
  const timing = typeof perspective.cases === 'number' ? 'none' : hasStarts ? 'waiting' : 'between';
  const spreads = durations ? await spreadsOf(selection, tally) : undefined;
  const drawn = toGraph(tally, perspective.nameType, { timing, hasCases: !counted, spreads });
  const omitted = perspective.caseKey ? (await countEvents(selection)) - drawn.events : 0;
  return counted && !isEverything(predicate)
    ? { ...drawn, omitted, note: WINDOW_NOTE }
    : { ...drawn, omitted };
}

export function variants(selection: Selection, request: Request<'variants'>): Promise<Answer<'variants'>> {
  requireEvents(selection.version, 'variants');
  return variantsOf(selection, selection.perspective.nameType, request);
}

export async function cases(selection: Selection, request: Request<'cases'>): Promise<Answer<'cases'>> {
  requireEvents(selection.version, 'list of cases');
  const listed = await listCases(selection, request);
  const firstEvents = await toEvents(
    selection,
    listed.cases.map(({ event }) => event),
  );
  const toIso = (seconds: number): string | null => (Number.isNaN(seconds) ? null : secondsToIso(seconds));
  return {
    ...listed,
    cases: listed.cases.map(({ start, end, seconds, events }, at) => ({
      case: firstEvents[at].case,
      start: toIso(start),
      end: toIso(end),
      seconds: Number.isNaN(seconds) ? null : seconds,
      events,
    })),
  };
}

export async function stats(selection: Selection, counters: Counters): Promise<Stats> {
  const { version } = selection;
  const { schema } = version;
  const drawn = await graph(selection, counters);
  const coverage =
    schema.provenComplete &&
    Object.fromEntries(schema.tables.map(({ name }, table) => [name, version.complete(table)]));
  return {
    kind: schema.name,
    ...rowCountsOf(version),
    events: drawn.events + drawn.omitted,
    cases: drawn.cases,
    types: drawn.nodes.length,
    relations: drawn.edges.length,
    directlyFollows: drawn.edges.reduce((sum, edge) => sum + edge.count, 0),
    bytes: version.bytes,
    ...(coverage && { coverage }),
  };
}

import { LRUCache } from 'lru-cache';
import type { ChartReplies } from '../../../shared/charts';
import {
  amountOf,
  isDuration,
  isRelation,
  needsEveryDuration,
  PINNED,
  type Figures,
  type GraphPart,
  type GraphTotals,
  type Measured,
  type MapNode,
} from '../../../shared/map';
import type { Gaps } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import type { Engine } from '../../engine/engine';
import { excerptOf } from '../../engine/mining/map/excerpt';
import { compared, rankedBy, wholeGraph } from '../../engine/mining/map/whole-graph';
import type { Counters } from '../../engine/mining/counters';
import { findGaps } from '../../engine/query/gaps';
import type { Version } from '../../engine/query/version';
import { graph } from '../queries';
import { bindSelection, type Selection } from '../selection';

const HIGHLIGHTS = { links: 8, activities: 5 };
/** The time of a path that fewer of the cases take says little about the process. */
const RARE_SHARE = 0.01;
const REMEMBERED_GRAPHS = 4;
const BYTES_PER_ITEM = 300;

type GraphMethod = 'map' | 'relations' | 'matrix';
type Answer<M extends GraphMethod> = Omit<ChartReplies[M], keyof Gaps>;

/** A slider, a click or a page of the matrix asks for another part of the same graph. These are its keys in the cache. */
const recent = new WeakMap<Version, LRUCache<string, number>>();

export async function graphOf(
  engine: Engine,
  selection: Selection,
  counters: Counters,
  request: Request<GraphMethod>,
): Promise<GraphPart> {
  const { version, perspective, pace, storage } = selection;
  const { query, cases, against } = request;
  const durations = request.durations || needsEveryDuration(request.measure);
  const key = JSON.stringify([
    query,
    cases,
    against,
    durations,
    perspective.caseKey,
    perspective.activityKey,
  ]);
  const keys = recent.get(version) ?? new LRUCache<string, number>({ max: REMEMBERED_GRAPHS });
  const cacheKey = keys.get(key) ?? storage.reserveKeys();
  recent.set(version, keys.set(key, cacheKey));
  const known = storage.cached<GraphPart>(cacheKey);
  if (known) return known;

  let whole = wholeGraph(await graph(selection, counters, durations));
  if (against !== undefined) {
    const before = await bindSelection(engine, version, { ...request, query: against }, pace);
    const gaps = await findGaps({ ...before, predicate: before.consulted });
    whole = compared(whole, wholeGraph(await graph(before, counters, durations)), gaps.length > 0);
  }
  return storage.remember(cacheKey, whole, (whole.nodes.length + whole.links.length + 1) * BYTES_PER_ITEM);
}

function nodesAmong({ nodes }: GraphPart, types: (string | null | undefined)[]): MapNode[] {
  const wanted = new Set(types);
  return nodes.filter(({ type }) => wanted.has(type));
}

function highlightsOf(whole: GraphPart, { measure, rare }: Request<'map'>): Answer<'map'>['highlights'] {
  if (!whole.before && !isDuration(measure)) return { links: [], activities: [], nodes: [] };
  const isCommonIn = (figures: Figures | undefined, totals: GraphTotals | undefined): boolean =>
    !figures || !totals || (figures.cases ?? figures.count) >= totals.cases * RARE_SHARE;
  const counts = (item: Measured): boolean =>
    !!amountOf(item, measure) &&
    (rare ||
      !isDuration(measure) ||
      isCommonIn(item, whole) ||
      (!!item.before && isCommonIn(item.before, whole.before)));
  const links = rankedBy(whole.links.filter(isRelation).filter(counts), measure).slice(0, HIGHLIGHTS.links);
  const activities = rankedBy(whole.nodes.filter(counts), measure)
    .slice(0, HIGHLIGHTS.activities)
    .map(({ type }) => type);
  return {
    links,
    activities,
    nodes: nodesAmong(whole, [...activities, ...links.flatMap(({ from, to }) => [from, to])]),
  };
}

export function mapOf(whole: GraphPart, request: Request<'map'>): Answer<'map'> {
  const highlights = highlightsOf(whole, request);
  return {
    ...whole,
    ...excerptOf(whole, { ...request, pinned: highlights.links.slice(0, PINNED) }),
    highlights,
  };
}

export function relationsOf(whole: GraphPart, request: Request<'relations'>): Answer<'relations'> {
  const { from, to, measure, limit } = request;
  const matching = whole.links.filter(
    (link) => isRelation(link) && (from ?? link.from) === link.from && (to ?? link.to) === link.to,
  );
  const links = rankedBy(matching, measure).slice(0, limit);
  const nodes = nodesAmong(whole, [from, to, ...links.flatMap((link) => [link.from, link.to])]);
  return { ...whole, nodes, links, matching: matching.length };
}

export function matrixOf(whole: GraphPart, { row, column, size }: Request<'matrix'>): Answer<'matrix'> {
  const [rows, columns] = [row, column].map((first) =>
    whole.nodes.slice(first, first + size).map(({ type }) => type),
  );
  const [froms, tos] = [rows, columns].map((types) => new Set([null, ...types]));
  const links = whole.links.filter(({ from, to }) => froms.has(from) && tos.has(to));
  return { ...whole, nodes: nodesAmong(whole, [...rows, ...columns]), links, rows, columns };
}

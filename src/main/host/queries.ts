import { parseQuery } from '../../shared/query/parse';
import type { Range } from '../../shared/ranges';
import type { DatasetSummary, Gaps, Graph, Replies, RowCounts, Stats } from '../../shared/replies';
import type { Engine } from '../engine/engine';
import { toDays, toGraph } from '../engine/mining/charts';
import type { Counters } from '../engine/mining/counters';
import { totalsOf } from '../engine/mining/totals';
import { bind } from '../engine/query/bind';
import { findGaps } from '../engine/query/gaps';
import { Pace } from '../engine/query/pace';
import { readPageOfEvents, type PageRequest } from '../engine/query/page';
import type { Query } from '../engine/query/scan';
import { CHAIN_ID } from '../kinds/evm/schema';
import type { Kind } from '../kinds/kind';
import { kinds } from './kinds';

/** A user's query, bound to the version that answers it. */
export interface Selection extends Query {
  kind: Kind;
  counters: Counters;
}

export function toGaps(gaps: Range[]): Gaps {
  return { gaps, partial: gaps.length > 0 };
}

export function toRowCounts([blocks, transactions, events]: number[]): RowCounts {
  return { blocks, transactions, events };
}

/** Answers from one version of the dataset, and adds what that version is missing. */
export function select<T extends object>(
  engine: Engine,
  request: { dataset: string; query: string },
  signal: AbortSignal | undefined,
  answer: (selection: Selection) => T | Promise<T>,
): Promise<T & Gaps> {
  const dataset = engine.dataset(request.dataset);
  const kind = kinds[dataset.schema.name];
  const predicate = bind(parseQuery(request.query, Object.keys(kind.vocabulary.fields)), kind.vocabulary);
  return engine.scheduler.foreground(() =>
    dataset.read(async (version) => {
      const selection = { version, predicate, pace: new Pace(signal), kind, counters: dataset.counters };
      return { ...(await answer(selection)), ...toGaps(await findGaps(selection)) };
    }),
  );
}

export async function listEvents(
  selection: Selection,
  page: PageRequest,
): Promise<Omit<Replies['events'], keyof Gaps>> {
  const { events, next } = await readPageOfEvents(selection, page);
  return { events: events.map((row) => selection.kind.toEvent(row)), next };
}

export async function dayChart(selection: Selection): Promise<Omit<Replies['days'], keyof Gaps>> {
  return toDays(await totalsOf(selection, selection.counters, 'days'), selection.kind.nameType);
}

export async function graph(selection: Selection): Promise<Graph> {
  return toGraph(await totalsOf(selection, selection.counters, 'relations'), selection.kind.nameType);
}

export async function stats(selection: Selection): Promise<Stats> {
  const { version } = selection;
  const { events, cases, nodes, edges } = await graph(selection);
  const { blocks, transactions } = toRowCounts(version.rows);
  return {
    kind: version.schema.name,
    events,
    cases,
    types: nodes.length,
    relations: edges.length,
    directlyFollows: events - cases,
    bytes: version.bytes,
    blocks,
    transactions,
    coverage: Object.fromEntries(
      version.schema.tables.map(({ name }, table) => [name, version.complete(table)]),
    ),
  };
}

export function summarise(engine: Engine, name: string): DatasetSummary {
  const { record, rows, span, bytes } = engine.dataset(name).version;
  return {
    name,
    kind: record.kind,
    generated: record.generated,
    chainId: CHAIN_ID in record.facts ? Number(record.facts[CHAIN_ID]) : null,
    ...toRowCounts(rows),
    firstBlock: span?.[0] ?? null,
    lastBlock: span?.[1] ?? null,
    bytes,
    revision: record.revision,
    indexing: engine.upkeepOf(name).hasWork,
    fields: Object.keys(kinds[record.kind].vocabulary.fields),
  };
}

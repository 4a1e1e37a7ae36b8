// Keeps the answers on show up to date with their datasets, and records what each one cost.
import type { Query, QueryFunctionContext, QueryKey } from '@tanstack/react-query';
import { hasCode } from '../../shared/errors';
import type { DatasetSummary, Gaps } from '../../shared/replies';
import type { Explanation } from '../../shared/search';
import { queryClient } from './query-client';

export const ANSWERS = ['answer'];

/** The latest request for an answer. */
export interface Asking {
  /** As far as the page knew when it asked. */
  dataset?: DatasetSummary;
  job: string;
  startedAt: number;
  explanation?: Explanation;
}

/** In a query's `meta`: whether its answer should stay as it is, though its dataset has changed since it was `asked`. */
export type Hold = (now: DatasetSummary, asked: DatasetSummary) => boolean;

/** For a hint about a whole dataset, which is not worth asking for with every event that a live source adds. */
export const untilDoubled: Hold = (now, asked) =>
  now.events > asked.events &&
  now.events < 2 * asked.events &&
  now.lastImport?.time === asked.lastImport?.time;

const askings = new WeakMap<object, Asking>();
let latest = new Map<unknown, DatasetSummary>();

export function askingOf(query: object): Asking | undefined {
  return askings.get(query);
}

/** The revision is no part of it, so a new one replaces the answer in place, with no loading state between. */
export function answerKey({ name, kind }: DatasetSummary, ...question: unknown[]): QueryKey {
  return [...ANSWERS, name, kind, ...question];
}

function isOutdated(query: { queryKey: QueryKey }): boolean {
  return askings.get(query)?.dataset?.revision !== latest.get(query.queryKey[1])?.revision;
}

export const untilOutdated = (query: { queryKey: QueryKey }): number => (isOutdated(query) ? 0 : Infinity);

/** Runs the request behind an answer. A `continuation` adds to what was loaded, and makes that no fresher. */
export async function ask<T extends object>(
  { queryKey }: Pick<QueryFunctionContext, 'queryKey'>,
  request: (job: string) => Promise<T>,
  continuation = false,
): Promise<T> {
  const query = queryClient.getQueryCache().find({ queryKey })!;
  const dataset = continuation ? askings.get(query)?.dataset : latest.get(queryKey[1]);
  const asking: Asking = { ...askings.get(query), dataset, job: crypto.randomUUID(), startedAt: Date.now() };
  askings.set(query, asking);
  // Set apart, the cost does not make an unchanged answer look like a new one.
  const { explain, ...reply } = (await request(asking.job)) as T & Partial<Gaps>;
  asking.explanation = explain;
  return reply as T;
}

/** A slow answer rests for as long as it took, so that a live source never keeps the engine busy with one view. */
function isDue(query: Query, dataset: DatasetSummary): boolean {
  const { fetchStatus, dataUpdatedAt, errorUpdatedAt, error } = query.state;
  if (fetchStatus !== 'idle' || !isOutdated(query) || hasCode(error, 'CANCELLED')) return false;
  const asked = askings.get(query)?.dataset;
  if (asked && (query.meta?.hold as Hold | undefined)?.(dataset, asked)) return false;
  const endedAt = Math.max(dataUpdatedAt, errorUpdatedAt);
  return Date.now() - endedAt >= endedAt - (askings.get(query)?.startedAt ?? endedAt);
}

export function followRevisions(datasets: DatasetSummary[]): void {
  latest = new Map(datasets.map((dataset) => [dataset.name, dataset]));
  for (const dataset of datasets) {
    const queryKey = answerKey(dataset);
    void queryClient.refetchQueries({
      queryKey,
      type: 'active',
      predicate: (query) => isDue(query, dataset),
    });
  }
}

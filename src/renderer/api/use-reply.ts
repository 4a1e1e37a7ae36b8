import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DatasetSummary, Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { paramsOf, type Selection } from '../dataset/selection';
import { call } from './client';

type SelectionMethod = 'count' | 'days' | 'dfg' | 'relationDays' | 'variants' | 'cases' | 'stats';
type OwnParams<M extends SelectionMethod> = Omit<Params<M>, keyof Params<'count'>>;

/** Asks again when the dataset changes, and keeps the last answer until the next one is there. */
export function useReply<M extends SelectionMethod | 'block' | 'transaction'>(
  method: M,
  dataset: DatasetSummary,
  params: Omit<Params<M>, 'dataset'>,
  enabled = true,
): UseQueryResult<Replies[M]> {
  return useQuery<Replies[M]>({
    queryKey: [method, dataset.name, dataset.revision, params],
    queryFn: ({ signal }) => call(method, { dataset: dataset.name, ...params } as Params<M>, signal),
    placeholderData: keepPreviousData as never,
    enabled,
  });
}

/** A reply about the selected events, under their perspective. */
export function useSelected<M extends SelectionMethod>(
  method: M,
  selection: Selection,
  own?: OwnParams<M>,
  enabled = true,
): UseQueryResult<Replies[M]> {
  return useReply(method, selection.dataset, { ...paramsOf(selection), ...own } as Params<M>, enabled);
}

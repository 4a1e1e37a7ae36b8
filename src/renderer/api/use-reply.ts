import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DatasetSummary, Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from './client';

type ReadMethod = 'block' | 'transaction' | 'count' | 'days' | 'dfg';

/** Asks again when the dataset changes, and keeps the last answer until the next one is there. */
export function useReply<M extends ReadMethod>(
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

import type { UseQueryOptions } from '@tanstack/react-query';
import type { DatasetSummary, Replies } from '../../shared/replies';
import { call } from '../api/client';

/** Asks again when the dataset changes, and meanwhile keeps the same dataset's last answer. */
export function annotationQuery<M extends 'labels' | 'abis' | 'eventTypes'>(
  method: M,
  dataset: DatasetSummary | undefined,
): UseQueryOptions<Replies[M]> {
  const name = dataset?.name ?? '';
  const placeholderData = (last: unknown, query?: { queryKey: readonly unknown[] }): unknown =>
    query?.queryKey[1] === name ? last : undefined;
  return {
    queryKey: [method, name, dataset?.revision],
    queryFn: () => call<'labels' | 'abis' | 'eventTypes'>(method, { dataset: name }) as Promise<Replies[M]>,
    placeholderData: placeholderData as never,
    enabled: dataset !== undefined && (method === 'labels' ? dataset.kind !== 'log' : dataset.kind === 'evm'),
  };
}

import { useQuery } from '@tanstack/react-query';
import type { SourceStatus } from '../../shared/sources';
import { call } from '../api/client';
import { queryClient } from '../api/query-client';

const POLL_MS = 1000;
const queryKey = ['sources'];

/** All sources, or those of one dataset. */
export function useSources(dataset?: string): SourceStatus[] {
  const { data = [] } = useQuery({
    queryKey,
    queryFn: async () => (await call('sources', {})).sources,
    staleTime: POLL_MS,
    refetchInterval: POLL_MS,
  });
  return dataset === undefined ? data : data.filter((source) => source.dataset === dataset);
}

export function refreshSources(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey });
}

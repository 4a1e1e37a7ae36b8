import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DatasetSummary } from '../../shared/replies';
import { followRevisions } from './answers';
import { call } from './client';
import { queryClient } from './query-client';

const POLL_MS = 1000;

const datasetsQuery = {
  queryKey: ['datasets'],
  queryFn: async () => {
    const { datasets } = await call('datasets', {});
    followRevisions(datasets);
    return datasets;
  },
};

export function useDatasets(): UseQueryResult<DatasetSummary[]> {
  return useQuery(datasetsQuery);
}

/** Mounted once. Polling is how views follow changes made by other processes. */
export function usePolledDatasets(): UseQueryResult<DatasetSummary[]> {
  return useQuery({ ...datasetsQuery, refetchInterval: POLL_MS, refetchOnWindowFocus: 'always' });
}

export function prefetchDatasets(): void {
  void queryClient.prefetchQuery(datasetsQuery);
}

export function refreshDatasets(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: datasetsQuery.queryKey });
}

import type { DatasetSummary } from '../../shared/replies';
import { useDatasets } from '../api/datasets';
import { useRoute } from '../routes';

export function useCurrentDataset(): DatasetSummary | undefined {
  const route = useRoute();
  return useDatasets().data?.find(({ name }) => name === route.dataset);
}

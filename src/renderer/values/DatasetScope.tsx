import { createContext, use, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { ZoneContext } from './Timestamp';

const DatasetContext = createContext<DatasetSummary | null>(null);

export function useDataset(): DatasetSummary {
  return use(DatasetContext)!;
}

/** Tells the values below it which dataset they belong to. */
export function DatasetScope({
  dataset,
  children,
}: {
  dataset: DatasetSummary;
  children: ReactNode;
}): ReactNode {
  return (
    <DatasetContext value={dataset}>
      <ZoneContext value={dataset.zone}>{children}</ZoneContext>
    </DatasetContext>
  );
}

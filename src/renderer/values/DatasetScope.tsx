import { createContext, use, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useLabels, type Labels } from '../annotations/use-labels';
import { ZoneContext } from './Timestamp';

const DatasetContext = createContext<DatasetSummary | null>(null);

const LabelsContext = createContext<Labels>(new Map());

export function useAddressLabels(): Labels {
  return use(LabelsContext);
}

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
      <LabelsContext value={useLabels(dataset)}>
        <ZoneContext value={dataset.zone}>{children}</ZoneContext>
      </LabelsContext>
    </DatasetContext>
  );
}

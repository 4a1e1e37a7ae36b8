import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';

/** The one way to show a dataset's name, so that generated data is never taken for real. */
export function DatasetName({ dataset }: { dataset: DatasetSummary }): ReactNode {
  return (
    <span className="dataset-name">
      <span className="ellipsis">{dataset.name}</span>{' '}
      {dataset.generated && <span className="badge generated">Generated data</span>}
    </span>
  );
}

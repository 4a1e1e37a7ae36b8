import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useDatasets } from '../api/datasets';
import { Dialog } from '../ui/Dialog';

interface Props {
  what: 'ABIs' | 'Labels';
  current: DatasetSummary | undefined;
  onClose: () => void;
  children: (dataset: DatasetSummary) => ReactNode;
}

/** Asks which dataset is meant, unless the one on show can have such annotations. */
export function DatasetChoice({ what, current, onClose, children }: Props): ReactNode {
  const [name, setName] = useState(current?.name);
  const { data } = useDatasets();
  if (!data) return null;
  const datasets = data.filter(({ kind }) => (what === 'ABIs' ? kind === 'evm' : kind !== 'log'));
  const chosen = datasets.find((dataset) => dataset.name === name);
  if (chosen) return children(chosen);
  return (
    <Dialog title={what} onClose={onClose}>
      <p>
        {what} belong to the dataset of {what === 'ABIs' ? 'an EVM chain' : 'a chain'}.{' '}
        {datasets.length > 0 ? 'Which one?' : 'Import or follow one first.'}
      </p>
      <div className="row dataset-choice">
        {datasets.map((dataset) => (
          <button key={dataset.name} className="button" onClick={() => setName(dataset.name)}>
            {dataset.name}
          </button>
        ))}
      </div>
      <footer>
        <button className="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatBytes, plural, sum } from '../format';
import { useTitle } from '../shell/use-title';
import { SourcesPanel } from '../sources/SourcesPanel';
import { DemoButton } from '../welcome/DemoButton';
import { DatasetCard } from './DatasetCard';
import { StoreButtons } from './StoreButtons';
import './datasets.css';

export function DatasetsPage({ datasets }: { datasets: DatasetSummary[] }): ReactNode {
  useTitle('Datasets');
  return (
    <div className="page">
      <header className="page-title">
        <h1>Datasets</h1>
        <p className="facts">
          <span>
            {plural(
              sum(datasets, ({ events }) => events),
              'event',
            )}
          </span>
          <span>{formatBytes(sum(datasets, ({ bytes }) => bytes))}</span>
          <span className="when-wide">Drop files on the window to add more</span>
        </p>
        <div className="row end">
          {!datasets.some(({ generated, kind }) => generated && kind === 'evm') && <DemoButton />}
          <StoreButtons />
        </div>
      </header>
      <SourcesPanel />
      {datasets.map((dataset) => (
        <DatasetCard key={dataset.name} dataset={dataset} />
      ))}
    </div>
  );
}

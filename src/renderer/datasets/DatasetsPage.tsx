import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { formatBytes, formatCount } from '../format';
import { datasetUrl } from '../routes';
import { IconButton } from '../ui/IconButton';
import { BlockSpan } from '../values/BlockSpan';
import { DatasetName } from '../values/DatasetName';
import { DaySpan } from '../values/DaySpan';
import { Indexing } from '../values/Indexing';
import { DemoButton } from '../welcome/DemoButton';
import { DeleteDialog } from './DeleteDialog';

export function DatasetsPage({ datasets }: { datasets: DatasetSummary[] }): ReactNode {
  const [doomed, setDoomed] = useState<DatasetSummary>();
  return (
    <div className="page">
      <header className="page-title">
        <h1>Datasets</h1>
        <p className="muted">Drop files on the window to add more.</p>
        {!datasets.some(({ generated }) => generated) && (
          <div className="row end">
            <DemoButton />
          </div>
        )}
      </header>
      <div className="card scrolls">
        <table className="table roomy" aria-label="Datasets">
          <thead>
            <tr>
              <th>Name</th>
              <th>Kind</th>
              <th>Range</th>
              <th className="number">Blocks</th>
              <th className="number">Transactions</th>
              <th className="number">Events</th>
              <th className="number">On disk</th>
              <th>Index</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {datasets.map((dataset) => (
              <tr key={dataset.name}>
                <th scope="row">
                  <a href={datasetUrl(dataset.name)}>
                    <DatasetName dataset={dataset} />
                  </a>
                </th>
                <td>{dataset.kind === 'log' ? 'Event log' : `Chain ${dataset.chainId ?? ''}`}</td>
                <td>
                  {dataset.kind === 'log' ? <DaySpan dataset={dataset} /> : <BlockSpan dataset={dataset} />}
                </td>
                <td className="number">{dataset.blocks !== undefined && formatCount(dataset.blocks)}</td>
                <td className="number">
                  {dataset.transactions !== undefined && formatCount(dataset.transactions)}
                </td>
                <td className="number">{formatCount(dataset.events)}</td>
                <td className="number">{formatBytes(dataset.bytes)}</td>
                <td>{dataset.indexing ? <Indexing /> : <span className="muted">Ready</span>}</td>
                <td className="number">
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${dataset.name}`}
                    onClick={() => setDoomed(dataset)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {doomed && <DeleteDialog dataset={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

import type { ReactNode } from 'react';
import { useDatasets } from '../api/datasets';
import { datasetUrl } from '../routes';
import { Forks } from './Forks';
import { SourceRow } from './SourceRow';
import { useSources } from './use-sources';

/** The sources and forks of one dataset, or of all. A source is listed even before its dataset exists. */
export function SourcesPanel({ dataset }: { dataset?: string }): ReactNode {
  const sources = useSources(dataset);
  const datasets = (useDatasets().data ?? []).filter(({ name }) => name === (dataset ?? name));
  if (sources.length === 0 && !datasets.some(({ forks }) => forks.length > 0)) return null;
  return (
    <section className="card sources-panel" aria-label="Live sources">
      {dataset === undefined && (
        <header>
          <h2>Live sources</h2>
        </header>
      )}
      {sources.map((source) => (
        <SourceRow key={source.id} source={source}>
          {dataset === undefined && (
            <strong className="nowrap">
              {datasets.some(({ name }) => name === source.dataset) ? (
                <a href={datasetUrl(source.dataset)}>{source.dataset}</a>
              ) : (
                source.dataset
              )}
            </strong>
          )}
        </SourceRow>
      ))}
      {datasets.map((each) => (
        <Forks key={each.name} dataset={each} />
      ))}
    </section>
  );
}

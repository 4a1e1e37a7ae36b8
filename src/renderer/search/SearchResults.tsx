import type { ReactNode } from 'react';
import { useDatasets } from '../api/datasets';
import { Notice } from '../ui/Notice';
import { DatasetName } from '../values/DatasetName';
import { useSearch } from './SearchProvider';

export function SearchResults(): ReactNode {
  const { finding, error, open } = useSearch();
  const datasets = useDatasets().data ?? [];
  const found = finding?.matches.length ?? 0;
  const destinations = (found ? finding?.matches : finding?.suggestions) ?? [];

  return (
    <section className="menu search-results" aria-label="Search results" tabIndex={-1}>
      {error && <Notice tone="error">{error.message}</Notice>}
      {finding && (
        <p>
          <strong>{found ? `${found} matches.` : 'No match.'}</strong>{' '}
          {found ? 'Choose one.' : finding.advice}
        </p>
      )}
      {destinations.map((destination) => {
        const dataset = datasets.find(({ name }) => name === destination.dataset);
        return (
          <a key={destination.url} href={destination.url} onClick={() => open(destination)}>
            {destination.title}{' '}
            <span className="muted">{dataset ? <DatasetName dataset={dataset} /> : destination.dataset}</span>
          </a>
        );
      })}
    </section>
  );
}

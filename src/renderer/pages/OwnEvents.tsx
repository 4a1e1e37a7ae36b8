import type { ReactNode } from 'react';
import type { Replies } from '../../shared/replies';
import { EventList } from '../events/EventList';
import { useEventPages } from '../events/use-event-pages';
import { formatCount } from '../format';
import { datasetUrl } from '../routes';
import { useDataset } from '../values/DatasetScope';

interface Props {
  of: 'block' | 'transaction';
  query: string;
  count: number;
}

export const queryOfTransaction = (block: number, index: number): string => `block:${block} txIndex:${index}`;

/** Asks for a page's events together with its record, rather than after it. */
export function useEarlyEvents(query: string): void {
  useEventPages({ dataset: useDataset(), query, perspective: {} }, true);
}

export function TransactionEvents({
  transaction,
}: {
  transaction: Replies['transaction']['transaction'];
}): ReactNode {
  const { blockNumber, transactionIndex, events } = transaction;
  return (
    <OwnEvents of="transaction" query={queryOfTransaction(blockNumber, transactionIndex)} count={events} />
  );
}

export function OwnEvents({ of, query, count }: Props): ReactNode {
  const dataset = useDataset();
  const title = `Events of this ${of}`;
  return (
    <section className={`card own-events of-${of}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span className="muted">{formatCount(count)}</span>
        {count > 1 && (
          <span className="row end wide-gap">
            <a href={datasetUrl(dataset.name, 'events', query)}>Filter or export</a>
            <a href={datasetUrl(dataset.name, 'graph', query)}>Show as a map</a>
          </span>
        )}
      </header>
      <EventList
        key={query}
        dataset={dataset}
        query={query}
        perspective={{}}
        within={of}
        whenEmpty={(partial) => (
          <p className="card-note">
            {partial ? 'None are stored, but the chain may have some.' : 'There are none.'}
          </p>
        )}
      />
    </section>
  );
}

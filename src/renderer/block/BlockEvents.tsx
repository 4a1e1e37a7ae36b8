import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { EventList } from '../events/EventList';
import { formatCount } from '../format';
import { datasetUrl } from '../routes';

interface Props {
  dataset: DatasetSummary;
  blockNumber: number;
  transactionIndex?: number;
  logIndex?: number;
  count: number;
}

/** The events of a block, or of one of its transactions. */
export function BlockEvents({ dataset, blockNumber, transactionIndex, logIndex, count }: Props): ReactNode {
  const whole = transactionIndex === undefined;
  const query = whole ? `block:${blockNumber}` : `block:${blockNumber} txIndex:${transactionIndex}`;
  const title = `Events of this ${whole ? 'block' : 'transaction'}`;
  const eventId = logIndex === undefined ? undefined : `${blockNumber}-${transactionIndex}-${logIndex}`;
  return (
    <section className="card block-events" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span className="muted">{formatCount(count)}</span>
        {count > 1 && (
          <a className="end" href={datasetUrl(dataset.name, 'graph', query)}>
            Show as a map
          </a>
        )}
      </header>
      <EventList
        key={`${query} ${eventId}`}
        dataset={dataset}
        query={query}
        perspective={{}}
        inBlock
        initialEventId={eventId}
        whenEmpty={(partial) => (
          <p className="card-note">
            {partial ? 'None are stored, but the chain may have some.' : 'There are none.'}
          </p>
        )}
      />
    </section>
  );
}

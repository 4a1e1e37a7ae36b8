import type { ReactNode } from 'react';
import type { Event } from '../../shared/replies';
import { useReply, useSelected } from '../api/use-reply';
import { EventFields } from '../events/EventFields';
import { isLogEvent, queryOfEvent, type ChainEvent } from '../events/event-kinds';
import { caseTitle } from '../format';
import { caseUrl, transactionUrl } from '../routes';
import { Answer } from '../ui/Answer';
import { FilterIcon } from '../values/FilterIcon';
import { useDataset } from '../values/DatasetScope';
import { TransactionEvents } from './OwnEvents';
import { RecordPage } from './RecordPage';
import { NotStored } from './Stored';
import { BlockCrumb } from './TransactionPage';

export function EventPage({ id }: { id: string }): ReactNode {
  const dataset = useDataset();
  const selection = { dataset, query: queryOfEvent(dataset, id), perspective: {} };
  const reply = useSelected('events', selection, { limit: 1 });
  const event = reply.data?.events.at(0);
  return (
    <RecordPage
      title={event ? `Event ${event.label}` : 'Event'}
      within={event && crumbsOf(dataset.name, event)}
      tools={event && <FilterIcon field="type" value={event.type} />}
    >
      <Answer query={reply}>
        {() =>
          event ? (
            <>
              <section className="card padded event-page" aria-label="Event details">
                <EventFields selection={selection} event={event} />
              </section>
              {!isLogEvent(event) && <Siblings event={event} />}
            </>
          ) : (
            <NotStored what={`Event ${id}`} />
          )
        }
      </Answer>
    </RecordPage>
  );
}

function Siblings({ event: { blockNumber, transactionIndex } }: { event: ChainEvent }): ReactNode {
  const transaction = useReply('transaction', useDataset(), { blockNumber, transactionIndex }).data
    ?.transaction;
  return transaction && transaction.events > 1 && <TransactionEvents transaction={transaction} />;
}

function crumbsOf(dataset: string, event: Event): ReactNode[] {
  if (isLogEvent(event)) {
    return [
      <a key="case" href={caseUrl(dataset, event.case, {}, event.id)}>
        {caseTitle(event.case)}
      </a>,
    ];
  }
  const { blockNumber, transactionIndex } = event;
  return [
    <BlockCrumb key="block" number={blockNumber} />,
    <a key="transaction" href={transactionUrl(dataset, blockNumber, transactionIndex)}>
      Transaction {transactionIndex}
    </a>,
  ];
}

import type { ReactNode } from 'react';
import { useSelected } from '../api/use-reply';
import { EventFields } from '../events/EventFields';
import { isLogEvent, queryOfEvent } from '../events/event-kinds';
import { caseUrl, transactionUrl } from '../routes';
import { Answer } from '../ui/Answer';
import { CopyButton } from '../values/CopyButton';
import { useDataset } from '../values/DatasetScope';
import type { Event } from '../../shared/replies';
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
      tools={<CopyButton text={id} what="event id" />}
    >
      <Answer query={reply}>
        {() =>
          event ? (
            <section className="card padded event-page" aria-label="Event details">
              <EventFields selection={selection} event={event} />
            </section>
          ) : (
            <NotStored what={`Event ${id}`} />
          )
        }
      </Answer>
    </RecordPage>
  );
}

function crumbsOf(dataset: string, event: Event): ReactNode[] {
  if (isLogEvent(event)) {
    return [
      <a key="case" href={caseUrl(dataset, event.case, {}, event.id)}>
        Case {event.case}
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

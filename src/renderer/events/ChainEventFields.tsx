import type { ReactNode } from 'react';
import { useAnnotations } from '../annotations/AnnotationsProvider';
import { Field } from '../ui/Field';
import { Address } from '../values/Address';
import { Argument } from '../values/Argument';
import { BlockLink } from '../values/BlockLink';
import { Bytes } from '../values/Bytes';
import { CopyButton } from '../values/CopyButton';
import { EventTime } from '../values/EventTime';
import { Felt } from '../values/Felt';
import { FilterIcon } from '../values/FilterIcon';
import { Topic } from '../values/Topic';
import { TransactionLink } from '../values/TransactionLink';
import { argumentNames, isDecoded, type ChainEvent } from './event-kinds';

interface Props {
  dataset: string;
  event: ChainEvent;
  id: ReactNode;
}

export function ChainEventFields({ dataset, event, id }: Props): ReactNode {
  const { openAbis } = useAnnotations();
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <>
      <dl className="fields">
        {id}
        <Field name="Time">
          <EventTime time={event.time} />
        </Field>
        <Field name="Block">
          <BlockLink dataset={dataset} number={blockNumber} />
          <FilterIcon field="block" value={String(blockNumber)} />
        </Field>
        <Field name="Transaction">
          <TransactionLink {...{ dataset, blockNumber, transactionIndex }} hash={transactionHash} short />
          {transactionHash && (
            <>
              <FilterIcon field="tx" value={transactionHash} what="transaction" />
              <CopyButton text={transactionHash} what="transaction hash" />
            </>
          )}
        </Field>
      </dl>
      <dl className="fields stacked">
        <Field name="Contract">
          <Address value={event.address} field="address" />
        </Field>
        {isDecoded(event) &&
          argumentNames(event).map((name) => (
            <Field key={name} name={name} note={event.argTypes?.[name]}>
              <Argument event={event} name={name} />
            </Field>
          ))}
      </dl>
      {'topics' in event && event.topics.length > 0 && !event.args && (
        <p className="muted">
          No ABI fits this event.{' '}
          <button className="link" onClick={openAbis}>
            Add one
          </button>
        </p>
      )}
      <details open={argumentNames(event).length === 0}>
        <summary className="muted">Raw</summary>
        <RawFields event={event} />
      </details>
    </>
  );
}

function RawFields({ event }: { event: ChainEvent }): ReactNode {
  if ('topics' in event) {
    return (
      <dl className="fields stacked">
        {event.topics.map((topic, position) => (
          <Field key={position} name={`Topic ${position}`}>
            <Topic value={topic} position={position} />
          </Field>
        ))}
        <Field name="Data">
          <Bytes value={event.data} what="data" open />
        </Field>
      </dl>
    );
  }
  return (
    <dl className="fields stacked">
      {event.keys.map((key, position) => (
        <Field key={position} name={`Key ${position}`}>
          <Felt value={key} field={`key${position}`} />
        </Field>
      ))}
      {event.data.map((felt, position) => (
        <Field key={position} name={`Data ${position}`}>
          <Felt value={felt} field={`data${position}`} />
        </Field>
      ))}
    </dl>
  );
}

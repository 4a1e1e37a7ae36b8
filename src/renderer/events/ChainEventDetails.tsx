import type { ReactNode } from 'react';
import type { EvmEvent } from '../../shared/evm';
import { Field } from '../ui/Field';
import { Address } from '../values/Address';
import { BlockLink } from '../values/BlockLink';
import { Bytes } from '../values/Bytes';
import { CopyButton } from '../values/CopyButton';
import { FilterIcon } from '../values/FilterIcon';
import { Timestamp } from '../values/Timestamp';
import { Topic } from '../values/Topic';
import { TransactionLink } from '../values/TransactionLink';
import { EventPanel } from './EventPanel';

interface Props {
  dataset: string;
  event: EvmEvent;
  onClose: () => void;
}

export function ChainEventDetails({ dataset, event, onClose }: Props): ReactNode {
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <EventPanel
      event={event}
      onClose={onClose}
      below={
        <dl className="fields stacked">
          <Field name="Contract">
            <Address value={event.address} field="address" />
          </Field>
          {event.topics.map((topic, position) => (
            <Field key={position} name={`Topic ${position}`}>
              <Topic value={topic} position={position} />
            </Field>
          ))}
          <Field name="Data">
            <Bytes value={event.data} what="data" open />
          </Field>
        </dl>
      }
    >
      <Field name="Time">
        <Timestamp time={event.time} />
      </Field>
      <Field name="Block">
        <BlockLink dataset={dataset} number={blockNumber} />
        <FilterIcon field="block" value={String(blockNumber)} />
      </Field>
      <Field name="Transaction">
        <TransactionLink {...{ dataset, blockNumber, transactionIndex }} hash={transactionHash} short />
        {transactionHash && (
          <>
            <FilterIcon field="tx" value={transactionHash} />
            <CopyButton text={transactionHash} what="transaction hash" />
          </>
        )}
      </Field>
    </EventPanel>
  );
}

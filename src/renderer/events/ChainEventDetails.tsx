import type { ReactNode } from 'react';
import type { EvmEvent } from '../../shared/evm';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { Address } from '../values/Address';
import { BlockLink } from '../values/BlockLink';
import { Bytes } from '../values/Bytes';
import { CopyButton } from '../values/CopyButton';
import { FilterIcon } from '../values/FilterIcon';
import { Hex } from '../values/Hex';
import { Timestamp } from '../values/Timestamp';
import { Topic } from '../values/Topic';
import { TransactionLink } from '../values/TransactionLink';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  dataset: string;
  event: EvmEvent;
  onClose: () => void;
}

export function ChainEventDetails({ dataset, event, onClose }: Props): ReactNode {
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <SidePanel
      label="Event details"
      title={<TypeLabel type={event.type} label={event.label} />}
      onClose={onClose}
    >
      <dl className="fields">
        <Field name="Id">
          <Hex value={event.id} what="event id" />
        </Field>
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
      </dl>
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
    </SidePanel>
  );
}

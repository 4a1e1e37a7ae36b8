import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { EvmEvent } from '../../shared/evm';
import { Address } from '../values/Address';
import { BlockLink } from '../values/BlockLink';
import { DataSummary } from '../values/DataSummary';
import { FilterIcon } from '../values/FilterIcon';
import { Timestamp } from '../values/Timestamp';
import { Topic } from '../values/Topic';
import { TransactionLink } from '../values/TransactionLink';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  domId: string;
  dataset: string;
  event: EvmEvent;
  index: number;
  inBlock: boolean;
  selected: boolean;
  onSelect: (id: string | undefined) => void;
}

export const EventRow = memo(function EventRow(props: Props): ReactNode {
  const { domId, dataset, event, index, inBlock, selected, onSelect } = props;
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <div
      id={domId}
      role="row"
      className="event-row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      onClick={() => onSelect(selected ? undefined : event.id)}
    >
      <div role="gridcell" className="opener" title="Show details">
        <ChevronRight />
        {inBlock ? event.logIndex : <Timestamp time={event.time} zone={false} />}
      </div>
      <div role="gridcell">
        <TypeLabel type={event.type} label={event.label} tabIndex={-1} />
      </div>
      <div role="gridcell">
        <Address value={event.address} field="address" short />
      </div>
      <div role="gridcell">
        <TransactionLink
          {...{ dataset, blockNumber, transactionIndex }}
          hash={transactionHash}
          short
          tabIndex={-1}
        />
        {transactionHash && <FilterIcon field="tx" value={transactionHash} tabIndex={-1} />}
      </div>
      {!inBlock && (
        <div role="gridcell">
          <BlockLink dataset={dataset} number={blockNumber} tabIndex={-1} />
          <FilterIcon field="block" value={String(blockNumber)} tabIndex={-1} />
        </div>
      )}
      <div role="gridcell" className="topics">
        {event.topics.slice(1).map((topic, offset) => (
          <Topic key={offset} value={topic} position={offset + 1} short />
        ))}
      </div>
      <div role="gridcell" className="data">
        <DataSummary value={event.data} />
      </div>
    </div>
  );
});

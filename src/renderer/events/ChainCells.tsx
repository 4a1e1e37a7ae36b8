import type { ReactNode } from 'react';
import type { EvmEvent } from '../../shared/evm';
import { Address } from '../values/Address';
import { BlockLink } from '../values/BlockLink';
import { DataSummary } from '../values/DataSummary';
import { FilterIcon } from '../values/FilterIcon';
import { Topic } from '../values/Topic';
import { TransactionLink } from '../values/TransactionLink';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  dataset: string;
  event: EvmEvent;
  inBlock: boolean;
}

export function ChainCells({ dataset, event, inBlock }: Props): ReactNode {
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <>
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
      <div role="gridcell">
        <DataSummary value={event.data} />
      </div>
    </>
  );
}

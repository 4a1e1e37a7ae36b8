import type { ReactNode } from 'react';
import { Address } from '../values/Address';
import { BlockLink } from '../values/BlockLink';
import { FilterIcon } from '../values/FilterIcon';
import { TransactionLink } from '../values/TransactionLink';
import { TypeLabel } from '../values/TypeLabel';
import { ArgumentCells } from './ArgumentCells';
import type { Columns } from './columns';
import type { ChainEvent } from './event-kinds';

interface Props {
  dataset: string;
  event: ChainEvent;
  columns: Columns;
}

export function ChainCells({ dataset, event, columns }: Props): ReactNode {
  const { blockNumber, transactionIndex, transactionHash } = event;
  return (
    <>
      <div role="gridcell">
        <TypeLabel type={event.type} label={event.label} tabIndex={-1} />
      </div>
      {!columns.ofOneContract && (
        <div role="gridcell">
          <Address value={event.address} field="address" short />
        </div>
      )}
      <ArgumentCells event={event} names={columns.args} />
      {columns.within !== 'transaction' && (
        <div role="gridcell">
          <TransactionLink
            {...{ dataset, blockNumber, transactionIndex }}
            hash={transactionHash}
            short
            tabIndex={-1}
          />
          {transactionHash && <FilterIcon field="tx" value={transactionHash} tabIndex={-1} />}
        </div>
      )}
      {!columns.within && (
        <div role="gridcell">
          <BlockLink dataset={dataset} number={blockNumber} tabIndex={-1} />
          <FilterIcon field="block" value={String(blockNumber)} tabIndex={-1} />
        </div>
      )}
    </>
  );
}

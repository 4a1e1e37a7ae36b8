import type { ReactNode } from 'react';
import type { EvmTransaction } from '../../shared/evm';
import type { StarknetTransaction } from '../../shared/starknet';
import { formatCount } from '../format';
import { Address } from '../values/Address';
import { Fee } from '../values/Fee';
import { Quantity } from '../values/Quantity';
import { TransactionLink } from '../values/TransactionLink';
import { TransactionStatus } from '../values/TransactionStatus';
import { Unknown } from '../values/Unknown';

interface Props {
  dataset: string;
  transaction: EvmTransaction | StarknetTransaction;
}

export function TransactionRow({ dataset, transaction }: Props): ReactNode {
  const { blockNumber, transactionIndex, hash } = transaction;
  const isEvm = 'gas' in transaction;
  return (
    <tr>
      <td className="muted">{transactionIndex}</td>
      <td>
        <TransactionLink {...{ dataset, blockNumber, transactionIndex, hash }} short />
      </td>
      <td>
        <Address value={transaction.from} field="tx.from" short linked />
      </td>
      <td>{isEvm ? <Recipient {...transaction} /> : (transaction.type ?? <Unknown />)}</td>
      <td>
        <TransactionStatus status={transaction.status} />
      </td>
      <td className="number">{formatCount(transaction.events)}</td>
      <td className="number">
        {isEvm ? <Quantity value={transaction.value} unit="ether" /> : <Fee {...transaction} />}
      </td>
    </tr>
  );
}

function Recipient({ contractAddress, to }: EvmTransaction): ReactNode {
  return contractAddress ? 'New contract' : <Address value={to} field="tx.to" short linked />;
}

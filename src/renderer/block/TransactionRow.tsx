import type { ReactNode } from 'react';
import type { EvmTransaction } from '../../shared/evm';
import { formatCount } from '../format';
import { Address } from '../values/Address';
import { Quantity } from '../values/Quantity';
import { TransactionLink } from '../values/TransactionLink';
import { TransactionStatus } from '../values/TransactionStatus';

interface Props {
  dataset: string;
  transaction: EvmTransaction;
  chosen: boolean;
}

export function TransactionRow({ dataset, transaction, chosen }: Props): ReactNode {
  const { blockNumber, transactionIndex, hash } = transaction;
  return (
    <tr aria-current={chosen}>
      <td className="muted">{transactionIndex}</td>
      <td>
        <TransactionLink {...{ dataset, blockNumber, transactionIndex, hash }} short />
      </td>
      <td>
        <Address value={transaction.from} field="tx.from" short />
      </td>
      <td>
        {transaction.contractAddress ? (
          'New contract'
        ) : (
          <Address value={transaction.to} field="tx.to" short />
        )}
      </td>
      <td>
        <TransactionStatus status={transaction.status} />
      </td>
      <td className="number">{formatCount(transaction.events)}</td>
      <td className="number">
        <Quantity value={transaction.value} unit="ether" />
      </td>
    </tr>
  );
}

import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { formatCount } from '../format';
import { Answer } from '../ui/Answer';
import { Pager } from '../ui/Pager';
import { useOffset } from '../ui/use-offset';
import { TransactionRow } from './TransactionRow';

export const TRANSACTIONS_PER_PAGE = 10;

interface Props {
  dataset: DatasetSummary;
  blockNumber: number;
  stored: number;
  onChain: number | null;
}

export function TransactionTable({ dataset, blockNumber, stored, onChain }: Props): ReactNode {
  const [offset, turnTo] = useOffset(blockNumber);
  const page = useReply('block', dataset, { number: blockNumber, offset, limit: TRANSACTIONS_PER_PAGE });
  const isEvm = dataset.kind === 'evm';

  return (
    <section className="card" aria-label="Transactions">
      <header>
        <h2>Transactions</h2>
        <span className="muted">
          {formatCount(stored)}
          {stored !== onChain && (onChain === null ? ' stored' : ` of ${formatCount(onChain)} stored`)}
        </span>
        <Pager
          of="transactions"
          offset={offset}
          size={TRANSACTIONS_PER_PAGE}
          total={stored}
          onTurn={turnTo}
        />
      </header>
      {stored === 0 ? (
        <p className="card-note">{onChain === 0 ? 'There are none.' : 'None are stored.'}</p>
      ) : (
        <Answer query={page}>
          {({ transactions }) => (
            <table className="table transactions">
              <thead>
                <tr>
                  <th>Index</th>
                  <th>Hash</th>
                  <th>From</th>
                  <th>{isEvm ? 'To' : 'Type'}</th>
                  <th>Status</th>
                  <th className="number">Events</th>
                  <th className="number">{isEvm ? 'Value' : 'Fee'}</th>
                </tr>
              </thead>
              <tbody>
                {transactions.map((transaction) => (
                  <TransactionRow
                    key={transaction.transactionIndex}
                    dataset={dataset.name}
                    transaction={transaction}
                  />
                ))}
              </tbody>
            </table>
          )}
        </Answer>
      )}
    </section>
  );
}

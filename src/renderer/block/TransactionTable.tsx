import { useState, type ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { formatCount } from '../format';
import { Answer } from '../ui/Answer';
import { Pager } from '../ui/Pager';
import { TransactionRow } from './TransactionRow';

const PAGE = 10;

interface Props {
  dataset: DatasetSummary;
  blockNumber: number;
  stored: number;
  onChain: number | null;
  /** The index of the transaction to highlight. */
  chosen?: number;
}

export function TransactionTable({ dataset, blockNumber, stored, onChain, chosen = -1 }: Props): ReactNode {
  const [turnedTo, turnTo] = useState<number>();
  // Where only some transactions are stored, an index does not tell its place among them. Its place is
  // no later than the index, so that many rows are enough to find it.
  const mustSearch = chosen > 0 && stored !== onChain;
  const earlier = useReply(
    'block',
    dataset,
    { number: blockNumber, limit: Math.min(chosen + 1, 10_000) },
    mustSearch,
  );
  const place = mustSearch
    ? (earlier.data?.transactions.findIndex(({ transactionIndex }) => transactionIndex === chosen) ?? 0)
    : chosen;
  const offset = turnedTo ?? Math.floor(Math.max(place, 0) / PAGE) * PAGE;
  const page = useReply('block', dataset, { number: blockNumber, offset, limit: PAGE }, stored > 0);

  return (
    <section className="card" aria-label="Transactions">
      <header>
        <h2>Transactions</h2>
        <span className="muted">
          {formatCount(stored)}
          {stored !== onChain && (onChain === null ? ' stored' : ` of ${formatCount(onChain)} stored`)}
        </span>
        <Pager of="transactions" offset={offset} size={PAGE} total={stored} onTurn={turnTo} />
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
                  <th>To</th>
                  <th>Status</th>
                  <th className="number">Events</th>
                  <th className="number">Value</th>
                </tr>
              </thead>
              <tbody>
                {transactions.map((transaction) => (
                  <TransactionRow
                    key={transaction.transactionIndex}
                    dataset={dataset.name}
                    transaction={transaction}
                    chosen={transaction.transactionIndex === chosen}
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

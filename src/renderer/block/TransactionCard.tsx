import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { blockUrl, go } from '../routes';
import { Answer } from '../ui/Answer';
import { IconButton } from '../ui/IconButton';
import { BlockEvents } from './BlockEvents';
import { TransactionFields } from './TransactionFields';

interface Props {
  dataset: DatasetSummary;
  blockNumber: number;
  transactionIndex: number;
  logIndex?: number;
}

export function TransactionCard(props: Props): ReactNode {
  const { dataset, blockNumber, transactionIndex } = props;
  const reply = useReply('transaction', dataset, { blockNumber, transactionIndex });
  return (
    <section className="card chosen-transaction" aria-label="Transaction details">
      <header>
        <h2>Transaction {transactionIndex}</h2>
        <span className="end">
          <IconButton
            icon={X}
            label="Show the whole block"
            onClick={() => go(blockUrl(dataset.name, blockNumber))}
          />
        </span>
      </header>
      <Answer query={reply}>
        {({ transaction }) => (
          <>
            <TransactionFields transaction={transaction} />
            <BlockEvents {...props} count={transaction.events} />
          </>
        )}
      </Answer>
    </section>
  );
}

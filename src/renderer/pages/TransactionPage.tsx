import type { ReactNode } from 'react';
import { useReply } from '../api/use-reply';
import { formatCount } from '../format';
import { blockUrl, caseUrl } from '../routes';
import { Field } from '../ui/Field';
import { GapsNotice } from '../ui/GapsNotice';
import { BlockLink } from '../values/BlockLink';
import { useDataset } from '../values/DatasetScope';
import { Timestamp } from '../values/Timestamp';
import { queryOfTransaction, TransactionEvents, useEarlyEvents } from './OwnEvents';
import { RecordPage } from './RecordPage';
import { Stored } from './Stored';
import { TransactionFields } from './TransactionFields';

interface Props {
  blockNumber: number;
  transactionIndex: number;
}

export function TransactionPage({ blockNumber, transactionIndex }: Props): ReactNode {
  const dataset = useDataset();
  const reply = useReply('transaction', dataset, { blockNumber, transactionIndex });
  const block = useReply('block', dataset, { number: blockNumber, limit: 1 }).data?.block;
  useEarlyEvents(queryOfTransaction(blockNumber, transactionIndex));
  const title = `Transaction ${transactionIndex}`;
  const caseId = reply.data?.transaction.hash ?? `${blockNumber}-${transactionIndex}`;
  return (
    <RecordPage
      title={title}
      within={[<BlockCrumb key="block" number={blockNumber} />]}
      tools={
        Boolean(reply.data?.transaction.events) && (
          <a className="end" href={caseUrl(dataset.name, caseId)}>
            Show as a case
          </a>
        )
      }
    >
      <Stored what={`${title} of block ${formatCount(blockNumber)}`} query={reply}>
        {({ transaction, gaps, partial }) => (
          <>
            <GapsNotice gaps={gaps} partial={partial} />
            <section className="card padded" aria-label="Transaction details">
              <TransactionFields transaction={transaction}>
                <Field name="Block">
                  <BlockLink dataset={dataset.name} number={blockNumber} />
                </Field>
                <Field name="Time">{block ? <Timestamp time={block.time} /> : ''}</Field>
              </TransactionFields>
            </section>
            <TransactionEvents transaction={transaction} />
          </>
        )}
      </Stored>
    </RecordPage>
  );
}

export function BlockCrumb({ number }: { number: number }): ReactNode {
  return <a href={blockUrl(useDataset().name, number)}>Block {formatCount(number)}</a>;
}

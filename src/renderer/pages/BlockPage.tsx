import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useReply } from '../api/use-reply';
import { formatCount } from '../format';
import { blockUrl, go } from '../routes';
import { GapsNotice } from '../ui/GapsNotice';
import { CopyButton } from '../values/CopyButton';
import { useDataset } from '../values/DatasetScope';
import { BlockFields } from './BlockFields';
import { OwnEvents, useEarlyEvents } from './OwnEvents';
import { RecordPage } from './RecordPage';
import { Stored } from './Stored';
import { TRANSACTIONS_PER_PAGE, TransactionTable } from './TransactionTable';

export function BlockPage({ number }: { number: number }): ReactNode {
  const dataset = useDataset();
  const reply = useReply('block', dataset, { number, offset: 0, limit: TRANSACTIONS_PER_PAGE });
  useEarlyEvents(`block:${number}`);
  const title = `Block ${formatCount(number)}`;

  // Neighbours come from the last answer, which may still be that of another block.
  const neighbours = reply.data?.block.number === number ? reply.data : undefined;
  const step = (to?: number | null) => ({
    className: 'button',
    disabled: to === null || reply.isError,
    onClick: () => to != null && go(blockUrl(dataset.name, to)),
  });

  const tools = (
    <>
      <CopyButton text={String(number)} what="block number" />
      <nav className="row end" aria-label="Neighbouring blocks">
        <button {...step(neighbours?.previous)} aria-label="Previous block">
          <ChevronLeft /> Previous
        </button>
        <button {...step(neighbours?.next)} aria-label="Next block">
          Next <ChevronRight />
        </button>
      </nav>
    </>
  );
  return (
    <RecordPage title={title} tools={tools}>
      <Stored what={title} query={reply}>
        {({ block, storedTransactions, events, gaps, partial }) => (
          <>
            <GapsNotice gaps={gaps} partial={partial} />
            <BlockFields dataset={dataset.name} block={block} events={events} />
            <TransactionTable
              dataset={dataset}
              blockNumber={block.number}
              stored={storedTransactions}
              onChain={block.transactionCount}
            />
            <OwnEvents of="block" query={`block:${block.number}`} count={events} />
          </>
        )}
      </Stored>
    </RecordPage>
  );
}

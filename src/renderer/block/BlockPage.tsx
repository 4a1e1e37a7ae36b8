import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { FilterProvider } from '../dataset/filter-context';
import { formatCount } from '../format';
import { blockUrl, datasetUrl, go, useRoute, wholeNumberIn } from '../routes';
import { Answer } from '../ui/Answer';
import { GapsNotice } from '../ui/GapsNotice';
import { Empty } from '../ui/State';
import { BlockSpan } from '../values/BlockSpan';
import { CopyButton } from '../values/CopyButton';
import { DatasetName } from '../values/DatasetName';
import { BlockEvents } from './BlockEvents';
import { BlockFields } from './BlockFields';
import { TransactionCard } from './TransactionCard';
import { TransactionTable } from './TransactionTable';
import './block.css';

export function BlockPage({ dataset, number }: { dataset: DatasetSummary; number: number }): ReactNode {
  const { params } = useRoute();
  const transactionIndex = wholeNumberIn(params.get('tx'));
  const logIndex = wholeNumberIn(params.get('log'));
  const reply = useReply('block', dataset, { number, limit: 1 });
  const page = useRef<HTMLDivElement>(null);

  useEffect(() => {
    page.current?.scrollTo({ top: 0 });
  }, [number, transactionIndex]);

  if (hasCode(reply.error, 'NOT_FOUND')) {
    return (
      <Empty title={`Block ${formatCount(number)} is not stored in ${dataset.name}`}>
        Stored blocks: <BlockSpan dataset={dataset} />
      </Empty>
    );
  }

  // Neighbours come from the last answer, which may still be that of another block.
  const neighbours = reply.data?.block.number === number ? reply.data : undefined;
  const step = (to?: number | null) => ({
    className: 'button',
    disabled: to === null,
    onClick: () => to != null && go(blockUrl(dataset.name, to)),
  });

  return (
    <FilterProvider
      dataset={dataset}
      query=""
      onChange={(term) => go(datasetUrl(dataset.name, 'events', term))}
    >
      <div ref={page} className="page">
        <header className="page-title">
          <a href={datasetUrl(dataset.name)}>
            <DatasetName dataset={dataset} />
          </a>
          <ChevronRight className="muted" />
          <h1>Block {formatCount(number)}</h1>
          <CopyButton text={String(number)} what="block number" />
          <nav className="row end" aria-label="Neighbouring blocks">
            <button {...step(neighbours?.previous)} aria-label="Previous block">
              <ChevronLeft /> Previous
            </button>
            <button {...step(neighbours?.next)} aria-label="Next block">
              Next <ChevronRight />
            </button>
          </nav>
        </header>
        <Answer query={reply}>
          {({ block, storedTransactions, events, gaps, partial }) => {
            const place = { dataset, blockNumber: block.number };
            const chosen = block.number === number ? transactionIndex : undefined;
            return (
              <>
                <GapsNotice gaps={gaps} partial={partial} />
                <BlockFields dataset={dataset.name} block={block} events={events} />
                {chosen !== undefined && (
                  <TransactionCard {...place} transactionIndex={chosen} logIndex={logIndex} />
                )}
                <TransactionTable
                  key={`${block.number} ${chosen}`}
                  {...place}
                  stored={storedTransactions}
                  onChain={block.transactionCount}
                  chosen={chosen}
                />
                {chosen === undefined && <BlockEvents {...place} count={events} />}
              </>
            );
          }}
        </Answer>
      </div>
    </FilterProvider>
  );
}

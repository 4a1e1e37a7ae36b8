import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { plural } from '../format';
import { BlockSpan } from '../values/BlockSpan';
import { DatasetName } from '../values/DatasetName';
import { Indexing } from '../values/Indexing';
import { HashToTry } from '../welcome/HashToTry';

export function DatasetHeader({ dataset }: { dataset: DatasetSummary }): ReactNode {
  return (
    <>
      <header className="page-title">
        <h1>
          <DatasetName dataset={dataset} />
        </h1>
        <p className="facts">
          {dataset.chainId !== null && <span>Chain {dataset.chainId}</span>}
          <span>
            {plural(dataset.blocks, 'block')}: <BlockSpan dataset={dataset} />
          </span>
          <span>{plural(dataset.transactions, 'transaction')}</span>
        </p>
        {dataset.indexing && <Indexing />}
      </header>
      {dataset.generated && <HashToTry dataset={dataset} />}
    </>
  );
}

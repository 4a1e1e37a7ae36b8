import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { BlockLink } from './BlockLink';

export function BlockSpan({
  dataset: { name, firstBlock, lastBlock },
}: {
  dataset: DatasetSummary;
}): ReactNode {
  if (firstBlock === null || lastBlock === null) return <span className="muted">none</span>;
  return (
    <span className="nowrap">
      <BlockLink dataset={name} number={firstBlock} />
      {lastBlock !== firstBlock && (
        <>
          {' – '}
          <BlockLink dataset={name} number={lastBlock} />
        </>
      )}
    </span>
  );
}

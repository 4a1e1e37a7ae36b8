import type { ComponentProps, ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import { Answer } from '../ui/Answer';
import { Empty } from '../ui/State';
import { BlockSpan } from '../values/BlockSpan';
import { useDataset } from '../values/DatasetScope';

export function NotStored({ what }: { what: string }): ReactNode {
  const dataset = useDataset();
  return (
    <Empty title={`${what} is not stored in ${dataset.name}`}>
      {dataset.kind !== 'log' && (
        <>
          Stored blocks: <BlockSpan dataset={dataset} />
        </>
      )}
    </Empty>
  );
}

/** An answer about one record, which the dataset may lack. */
export function Stored<T>({
  what,
  ...answer
}: { what: string } & ComponentProps<typeof Answer<T>>): ReactNode {
  return hasCode(answer.query.error, 'NOT_FOUND') ? <NotStored what={what} /> : <Answer {...answer} />;
}

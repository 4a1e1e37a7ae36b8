import type { ReactNode } from 'react';
import type { DatasetSummary } from '../../shared/replies';
import { useReply } from '../api/use-reply';
import { useSearch } from '../search/SearchProvider';
import { Notice } from '../ui/Notice';
import { Hex } from '../values/Hex';

const offeredHashes = new Map<string, string>();

export function rememberHashToTry(dataset: string, hash: string): void {
  offeredHashes.set(dataset, hash);
}

export function HashToTry({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { search } = useSearch();
  const offered = offeredHashes.get(dataset.name);
  const newest = useReply('block', dataset, { number: dataset.lastBlock ?? 0, limit: 1 }, !offered);
  const hash = offered ?? newest.data?.block.hash;
  if (!hash) return null;
  return (
    <Notice tone="info">
      This chain is made up. Try a search:{' '}
      <Hex value={hash} what="block hash">
        <button className="link" title="Search for this hash" onClick={() => search(hash)}>
          {hash}
        </button>
      </Hex>
    </Notice>
  );
}

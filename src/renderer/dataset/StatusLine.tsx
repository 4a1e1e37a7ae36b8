import { notifyManager, useQuery } from '@tanstack/react-query';
import { useSyncExternalStore, type ReactNode } from 'react';
import type { Explanation } from '../../shared/search';
import { ANSWERS, askingOf, untilDoubled, type Asking } from '../api/answers';
import { call } from '../api/client';
import { queryClient } from '../api/query-client';
import { formatBytes, formatCount, plural } from '../format';

/** An answer that takes less needs no progress bar. */
const PATIENCE_MS = 400;
const POLL_MS = 250;

const cache = queryClient.getQueryCache();
const subscribe = (onChange: () => void) => cache.subscribe(notifyManager.batchCalls(onChange));

/** The requests behind what is on show, but for hints about the whole dataset. */
function askings(dataset: string, fetchStatus?: 'fetching'): Asking[] {
  return cache
    .findAll({ queryKey: [...ANSWERS, dataset], type: 'active', fetchStatus })
    .filter(({ queryKey, meta }) => 'explain' in (queryKey.at(-1) as object) && meta?.hold !== untilDoubled)
    .flatMap((answer) => askingOf(answer) ?? []);
}

/** The progress of the view's queries while they run, and then what the slowest cost. */
export function StatusLine({ dataset }: { dataset: string }): ReactNode {
  const isRunning = useSyncExternalStore(subscribe, () => askings(dataset, 'fetching').length > 0);
  const cost = useSyncExternalStore(subscribe, () =>
    askings(dataset)
      .flatMap(({ explanation }) => explanation ?? [])
      .sort((a, b) => b.milliseconds - a.milliseconds)
      .at(0),
  );
  const { data: slow } = useQuery({
    queryKey: ['slow answers', dataset],
    queryFn: async () => {
      const ids = askings(dataset, 'fetching')
        .filter(({ startedAt }) => Date.now() - startedAt > PATIENCE_MS)
        .map(({ job }) => job);
      if (ids.length === 0) return null;
      const shares = (await call('jobs', {})).jobs
        .filter(({ job }) => ids.includes(job))
        .map((job) => job.progress);
      return { progress: shares.length > 0 ? Math.min(...shares) : undefined };
    },
    enabled: isRunning,
    staleTime: 0,
    refetchInterval: POLL_MS,
  });
  const cancel = () => askings(dataset, 'fetching').forEach(({ job }) => void call('cancel', { job }));

  return (
    <footer className="status-line">
      {isRunning && slow ? (
        <>
          <span role="status">Scanning…</span>
          <progress aria-label="Progress of the query" value={slow.progress} />
          <button className="link" onClick={cancel}>
            Cancel
          </button>
        </>
      ) : (
        cost && <Cost {...cost} />
      )}
    </footer>
  );
}

function Cost({
  segments,
  totalSegments,
  pages,
  bloomRows,
  bytes,
  requests,
  milliseconds,
}: Explanation): ReactNode {
  return (
    <p
      className="facts ellipsis"
      title="What the slowest query of this view read. Bytes that were in memory do not count."
    >
      <span>
        {formatCount(segments)} of {plural(totalSegments, 'segment')}
      </span>
      <span>{plural(pages, 'page')}</span>
      <span>{plural(bloomRows, 'bloom row')}</span>
      <span>{formatBytes(bytes)} read</span>
      {requests > 0 && <span>{plural(requests, 'request')} to the bucket</span>}
      <span>{milliseconds < 10 ? milliseconds.toFixed(1) : formatCount(Math.round(milliseconds))} ms</span>
    </p>
  );
}

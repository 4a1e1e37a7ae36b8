import type { ReactNode } from 'react';
import { hasCode } from '../../shared/errors';
import { Empty, Failure, Loading } from './State';

interface Props<T> {
  query: { data: T | undefined; error: Error | null; isPlaceholderData: boolean; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** A query's loading, failed and answered states. An answer that is about to be replaced is dimmed. */
export function Answer<T>({ query, children }: Props<T>): ReactNode {
  if (hasCode(query.error, 'NO_EVENTS'))
    return <Empty title="The raw log is off">{query.error?.message}</Empty>;
  if (hasCode(query.error, 'CANCELLED')) {
    return (
      <Empty title="The query was cancelled">
        <button className="link" onClick={() => void query.refetch()}>
          Run it again
        </button>
      </Empty>
    );
  }
  if (query.error) return <Failure error={query.error} retry={query.refetch} />;
  if (query.data === undefined) return <Loading />;
  return (
    <div className="answer" aria-busy={query.isPlaceholderData}>
      {children(query.data)}
    </div>
  );
}

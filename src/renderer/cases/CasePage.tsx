import { useEffect, type ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import type { DatasetSummary } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { queryOfEvent } from '../events/event-kinds';
import { useEventPages } from '../events/use-event-pages';
import { caseTitle, plural } from '../format';
import { RecordPage } from '../pages/RecordPage';
import { caseUrl, datasetUrl, perspectiveIn, useRoute } from '../routes';
import { formatDuration } from '../time';
import { Answer } from '../ui/Answer';
import { Empty } from '../ui/State';
import { CopyButton } from '../values/CopyButton';
import { Timeline } from './Timeline';
import './cases.css';

/** A longer case opens at the time of the event that is sought, and not with every page before it. */
const MOST_EVENTS_TO_PASS = 1000;

/** One whole case, whatever filter led to it. */
export function CasePage({ dataset, id }: { dataset: DatasetSummary; id: string }): ReactNode {
  const { params } = useRoute();
  const perspective = perspectiveIn(params);
  const soughtId = params.get('event');
  const selection = { dataset, query: termText('case', id), perspective };
  const summary = useSelected('cases', selection, { limit: 1 }).data?.cases[0];
  const skips = soughtId !== null && (summary?.events ?? 0) > MOST_EVENTS_TO_PASS;
  const alone = { dataset, query: skips ? queryOfEvent(dataset, soughtId) : '', perspective: {} };
  const sought = useSelected('events', alone, { limit: 1 }, skips).data?.events.at(0);
  const since = skips && sought?.id === soughtId ? sought.time : undefined;
  const listed = since ? { ...selection, query: `${selection.query} time:>=${since}` } : selection;
  const { query: pages, events, loadMore } = useEventPages(listed, true);
  const seeking =
    soughtId !== null &&
    (!skips || sought?.id === soughtId) &&
    !events.some((event) => event.id === soughtId);

  useEffect(() => {
    if (seeking) loadMore?.();
  }, [seeking, loadMore]);

  const tools = (
    <>
      <CopyButton text={id} what="case id" />
      {summary && (
        <p className="facts">
          <span>{plural(summary.events, 'event')}</span>
          <span>{formatDuration(summary.seconds)}</span>
          <span>{dataset.zone}</span>
        </p>
      )}
      <a className="end" href={datasetUrl(dataset.name, 'graph', selection.query, perspective)}>
        Show as a map
      </a>
    </>
  );
  return (
    <RecordPage title={caseTitle(id)} tools={tools}>
      {since && (
        <a className="button start" href={caseUrl(dataset.name, id, perspective)}>
          Show from the start
        </a>
      )}
      <Answer query={pages}>
        {() =>
          events.length ? (
            <Timeline dataset={dataset} events={events} soughtId={soughtId} />
          ) : (
            <Empty title="There is no such case" />
          )
        }
      </Answer>
      {pages.hasNextPage && (
        <button className="button start" onClick={loadMore}>
          Show later events
        </button>
      )}
    </RecordPage>
  );
}

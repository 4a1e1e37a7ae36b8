import { useEffect, type ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import type { DatasetSummary } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { useEventPages } from '../events/use-event-pages';
import { caseTitle, plural } from '../format';
import { RecordPage } from '../pages/RecordPage';
import { datasetUrl, perspectiveIn, useRoute } from '../routes';
import { formatDuration } from '../time';
import { Answer } from '../ui/Answer';
import { Empty } from '../ui/State';
import { CopyButton } from '../values/CopyButton';
import { Timeline } from './Timeline';
import './cases.css';

/** One whole case, whatever filter led to it. */
export function CasePage({ dataset, id }: { dataset: DatasetSummary; id: string }): ReactNode {
  const { params } = useRoute();
  const perspective = perspectiveIn(params);
  const soughtId = params.get('event');
  const selection = { dataset, query: termText('case', id), perspective };
  const summary = useSelected('cases', selection, { limit: 1 }).data?.cases[0];
  const { query: pages, events, loadMore } = useEventPages(selection, true);
  const seeking = soughtId !== null && !events.some((event) => event.id === soughtId);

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

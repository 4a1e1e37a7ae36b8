import { ChevronRight } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import type { DatasetSummary } from '../../shared/replies';
import { useSelected } from '../api/use-reply';
import { FilterProvider } from '../dataset/filter-context';
import { useEventPages } from '../events/use-event-pages';
import { plural } from '../format';
import { datasetUrl, go, perspectiveIn, useRoute } from '../routes';
import { formatDuration } from '../time';
import { Answer } from '../ui/Answer';
import { Empty } from '../ui/State';
import { CopyButton } from '../values/CopyButton';
import { DatasetName } from '../values/DatasetName';
import { Timeline } from './Timeline';
import './cases.css';

/** One whole case, whatever filter led to it. */
export function CasePage({ dataset, id }: { dataset: DatasetSummary; id: string }): ReactNode {
  const { params } = useRoute();
  const perspective = perspectiveIn(params);
  const soughtId = params.get('event');
  const selection = { dataset, query: termText('case', id), perspective };
  const summary = useSelected('cases', selection, { limit: 1 }).data?.cases[0];
  const pages = useEventPages(selection, true);
  const { hasNextPage, isFetching, isError, fetchNextPage } = pages;
  const events = pages.data?.pages.flatMap((page) => page.events) ?? [];
  const seeking = soughtId !== null && !events.some((event) => event.id === soughtId);

  useEffect(() => {
    if (seeking && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [seeking, hasNextPage, isFetching, isError, fetchNextPage, events.length]);

  return (
    <FilterProvider
      dataset={dataset}
      query=""
      onChange={(term) => go(datasetUrl(dataset.name, 'events', term, perspective))}
    >
      <div className="page">
        <header className="page-title">
          <a href={datasetUrl(dataset.name, 'cases', '', perspective)}>
            <DatasetName dataset={dataset} />
          </a>
          <ChevronRight className="muted" />
          <h1 className="ellipsis">Case {id}</h1>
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
        </header>
        <Answer query={pages}>
          {() =>
            events.length ? (
              <Timeline dataset={dataset} events={events} soughtId={soughtId} />
            ) : (
              <Empty title="There is no such case" />
            )
          }
        </Answer>
        {hasNextPage && (
          <button className="button start" disabled={isFetching} onClick={() => void fetchNextPage()}>
            Show later events
          </button>
        )}
      </div>
    </FilterProvider>
  );
}

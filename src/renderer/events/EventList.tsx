import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '../api/client';
import type { Selection } from '../dataset/selection';
import { Answer } from '../ui/Answer';
import { EventDetails } from './EventDetails';
import { EventTable } from './EventTable';
import './events.css';

const PAGE = 200;

interface Props extends Selection {
  /** On a block's page: chain order, and no columns for what all rows share. */
  inBlock?: boolean;
  initialEventId?: string;
  whenEmpty: (partial: boolean) => ReactNode;
}

/** The events of a query, loaded page by page, with the details of the chosen one beside them. */
export function EventList({ dataset, query, inBlock = false, initialEventId, whenEmpty }: Props): ReactNode {
  const [oldestFirst, setOldestFirst] = useState(inBlock);
  const [selectedId, setSelectedId] = useState(initialEventId);
  const params = { dataset: dataset.name, query, oldestFirst, limit: PAGE };
  const pages = useInfiniteQuery({
    queryKey: ['events', dataset.revision, params],
    queryFn: ({ pageParam, signal }) => call('events', { ...params, cursor: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const canLoad = pages.hasNextPage && !pages.isFetching;

  return (
    <Answer query={pages}>
      {(data) => {
        const events = data.pages.flatMap((page) => page.events);
        if (events.length === 0) return whenEmpty(data.pages[0].partial);
        const selected = events.find(({ id }) => id === selectedId);
        return (
          <div className="with-panel">
            <EventTable
              dataset={dataset.name}
              events={events}
              listId={`${oldestFirst} ${query}`}
              inBlock={inBlock}
              complete={!pages.hasNextPage}
              onNearEnd={canLoad ? pages.fetchNextPage : undefined}
              oldestFirst={oldestFirst}
              onReverse={() => setOldestFirst(!oldestFirst)}
              selectedId={selectedId}
              onSelect={setSelectedId}
            />
            {selected && (
              <EventDetails
                dataset={dataset.name}
                event={selected}
                onClose={() => setSelectedId(undefined)}
              />
            )}
          </div>
        );
      }}
    </Answer>
  );
}

import { useState, type ReactNode } from 'react';
import type { Selection } from '../dataset/selection';
import { Answer } from '../ui/Answer';
import { ChainEventDetails } from './ChainEventDetails';
import { chainColumns, logColumns } from './columns';
import { EventTable } from './EventTable';
import { LogEventDetails } from './LogEventDetails';
import { isLogEvent, useEventPages } from './use-event-pages';
import './events.css';

interface Props extends Selection {
  /** On a block's page: chain order, and no columns for what all rows share. */
  inBlock?: boolean;
  initialEventId?: string;
  whenEmpty: (partial: boolean) => ReactNode;
}

/** The events of a query, loaded page by page, with the details of the chosen one beside them. */
export function EventList({ inBlock = false, initialEventId, whenEmpty, ...selection }: Props): ReactNode {
  const { dataset, query } = selection;
  const [oldestFirst, setOldestFirst] = useState(inBlock);
  const [selectedId, setSelectedId] = useState(initialEventId);
  const pages = useEventPages(selection, oldestFirst);
  const canLoad = pages.hasNextPage && !pages.isFetching;
  const deselect = () => setSelectedId(undefined);

  return (
    <Answer query={pages}>
      {(data) => {
        const [first] = data.pages;
        const events = data.pages.flatMap((page) => page.events);
        if (events.length === 0) return whenEmpty(first.partial);
        const selected = events.find(({ id }) => id === selectedId);
        return (
          <div className="with-panel">
            <EventTable
              selection={selection}
              columns={
                dataset.kind === 'log'
                  ? logColumns(dataset, first.events.filter(isLogEvent))
                  : chainColumns(inBlock)
              }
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
            {selected &&
              (isLogEvent(selected) ? (
                <LogEventDetails selection={selection} event={selected} onClose={deselect} />
              ) : (
                <ChainEventDetails dataset={dataset.name} event={selected} onClose={deselect} />
              ))}
          </div>
        );
      }}
    </Answer>
  );
}

import { useMemo, useState, type ReactNode } from 'react';
import type { DatasetSummary, Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { eventUrl } from '../routes';
import { Answer } from '../ui/Answer';
import { SidePanel } from '../ui/SidePanel';
import { TypeLabel } from '../values/TypeLabel';
import { columnsOf, type Within } from './columns';
import { EventFields } from './EventFields';
import { EventTable } from './EventTable';
import { useEventPages } from './use-event-pages';
import './events.css';

interface Props extends Selection {
  /** On the page of a block or transaction: chain order, and no columns for what all rows share. */
  within?: Within;
  /** It then needs no column. */
  ofOneContract?: boolean;
  whenEmpty: (partial: boolean) => ReactNode;
}

/** Whether all that has happened to a dataset is that it got more events. */
function onlyGrew(before: DatasetSummary, now: DatasetSummary): boolean {
  return now.events > before.events && now.forks[0]?.time === before.forks[0]?.time;
}

/** The events of a query, loaded page by page, with the details of the chosen one beside them. */
export function EventList({ within, ofOneContract = false, whenEmpty, ...selection }: Props): ReactNode {
  const { dataset, query } = selection;
  const [oldestFirst, setOldestFirst] = useState(within !== undefined);
  const listId = `${oldestFirst} ${query}`;

  // New events would push the rows away from under someone who has scrolled down, so they wait.
  const [left, setLeft] = useState<{ listId: string; dataset: DatasetSummary }>();
  const hold = (now: DatasetSummary) =>
    !oldestFirst && left?.listId === listId && onlyGrew(left.dataset, now);
  const pages = useEventPages(selection, oldestFirst, hold);
  const { events } = pages;

  // Columns are sized by a full first page, and then stay put while a live source replaces its events.
  const firstPage = pages.query.data?.pages[0];
  const sizedFor = pages.query.isPlaceholderData ? undefined : listId;
  const [sample, setSample] = useState({ sizedFor, dataset, page: firstPage });
  const isSettled = sample.sizedFor === listId && sample.page?.next && onlyGrew(sample.dataset, dataset);
  if (sample.page !== firstPage && !isSettled) setSample({ sizedFor, dataset, page: firstPage });
  const columns = useMemo(
    () => columnsOf(dataset, sample.page?.events ?? [], within, ofOneContract),
    [dataset, sample, within, ofOneContract],
  );

  // The chosen event stays on show when new ones push it off the list, unless a fork may have dropped it.
  const [chosen, setChosen] = useState<{ event: Event; listId: string; fork?: string }>();
  const fork = dataset.forks[0]?.time;
  const outlasting = chosen?.listId === listId && chosen.fork === fork ? chosen.event : undefined;
  const selected = chosen && (events.find(({ id }) => id === chosen.event.id) ?? outlasting);

  function onScrolled(isAtTop: boolean): void {
    if (isAtTop) pages.dropLaterPages();
    setLeft(isAtTop ? undefined : { listId, dataset });
  }

  return (
    <Answer query={pages.query}>
      {(data) =>
        events.length === 0 ? (
          whenEmpty(data.pages[0].partial)
        ) : (
          <div className="with-panel">
            <EventTable
              selection={selection}
              columns={columns}
              events={events}
              listId={listId}
              complete={!pages.query.hasNextPage}
              held={hold(dataset)}
              onNearEnd={pages.loadMore}
              onScrolled={onScrolled}
              oldestFirst={oldestFirst}
              onReverse={() => setOldestFirst(!oldestFirst)}
              selectedId={selected?.id}
              onSelect={(event) => setChosen(event && { event, listId, fork })}
            />
            {selected && (
              <SidePanel
                label="Event details"
                title={<TypeLabel type={selected.type} label={selected.label} />}
                onClose={() => setChosen(undefined)}
              >
                <EventFields
                  selection={selection}
                  event={selected}
                  url={eventUrl(dataset.name, selected.id)}
                />
              </SidePanel>
            )}
          </div>
        )
      }
    </Answer>
  );
}

import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowUp } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { eventUrl, go } from '../routes';
import { useStable } from '../ui/use-stable';
import type { Columns } from './columns';
import { EventHeader } from './EventHeader';
import { EventRow } from './EventRow';

const ROW_HEIGHT = 28;
const LOAD_AHEAD_ROWS = 100;
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  selection: Selection;
  columns: Columns;
  events: Event[];
  /** A change of it scrolls back to the top. */
  listId: string;
  complete: boolean;
  /** The dataset has events that are newer than the list. */
  held: boolean;
  onNearEnd?: () => void;
  /** Called on leaving the top, and on coming back. */
  onScrolled: (isAtTop: boolean) => void;
  oldestFirst: boolean;
  onReverse: () => void;
  selectedId?: string;
  onSelect: (event: Event | undefined) => void;
}

export function EventTable(props: Props): ReactNode {
  const { selection, columns, events, listId, complete, onNearEnd, selectedId } = props;
  const onSelect = useStable(props.onSelect);
  // Under the default perspective, a row renders only when its own event changes.
  const perspective = Object.values(selection.perspective).some(Boolean) ? selection.perspective : undefined;
  const scroller = useRef<HTMLDivElement>(null);
  const tableId = useId();
  // oxlint-disable-next-line react/incompatible-library -- concerns React Compiler, which is not in use
  const virtualizer = useVirtualizer({
    count: events.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The sticky header takes the height of one row.
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  });
  const rows = virtualizer.getVirtualItems();
  const nearEnd = (rows.at(-1)?.index ?? 0) >= events.length - LOAD_AHEAD_ROWS;
  const isAtTop = !virtualizer.range?.startIndex;
  const selectedIndex = selectedId ? events.findIndex(({ id }) => id === selectedId) : -1;
  const scrollToTop = () => scroller.current?.scrollTo({ top: 0 });

  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [listId]);
  const onScrolled = useEffectEvent(props.onScrolled);
  useEffect(() => onScrolled(isAtTop), [isAtTop]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') onSelect(undefined);
    if (event.key === 'Enter' && selectedId && event.target === event.currentTarget)
      go(eventUrl(selection.dataset.name, selectedId));
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const starts = selectedIndex < 0 && Number.isFinite(step);
    const wanted = starts ? (virtualizer.range?.startIndex ?? 0) : selectedIndex + step;
    const index = Math.max(0, Math.min(wanted, events.length - 1));
    onSelect(events[index]);
    virtualizer.scrollToIndex(index);
  }

  return (
    <div className="event-list">
      <div
        ref={scroller}
        role="grid"
        className="event-table"
        style={{ '--columns': columns.widths } as CSSProperties}
        aria-label="Events"
        aria-rowcount={complete ? events.length + 1 : -1}
        aria-activedescendant={
          rows.some(({ index }) => index === selectedIndex) ? tableId + selectedId : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <EventHeader
          headings={columns.headings}
          oldestFirst={props.oldestFirst}
          onReverse={props.onReverse}
        />
        <div
          role="rowgroup"
          style={{ height: virtualizer.getTotalSize(), paddingTop: (rows[0]?.index ?? 0) * ROW_HEIGHT }}
        >
          {rows.map(({ index }) => (
            <EventRow
              key={events[index].id}
              domId={tableId + events[index].id}
              perspective={perspective}
              columns={columns}
              event={events[index]}
              index={index}
              selected={index === selectedIndex}
              onSelect={onSelect}
            />
          ))}
        </div>
        {!complete && (
          <div className="more muted" aria-hidden>
            Loading more…
          </div>
        )}
      </div>
      {props.held && (
        <button className="button primary newer" onClick={scrollToTop}>
          <ArrowUp /> New events have arrived
        </button>
      )}
    </div>
  );
}

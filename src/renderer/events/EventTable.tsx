import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import type { Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import type { Columns } from './columns';
import { EventHeader } from './EventHeader';
import { EventRow } from './EventRow';

const ROW_HEIGHT = 28;
const LOAD_AHEAD_ROWS = 60;
const KEY_STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15 };

interface Props {
  selection: Selection;
  columns: Columns;
  events: Event[];
  /** A change of it scrolls back to the top. */
  listId: string;
  inBlock: boolean;
  complete: boolean;
  onNearEnd?: () => unknown;
  oldestFirst: boolean;
  onReverse: () => void;
  selectedId?: string;
  onSelect: (id: string | undefined) => void;
}

export function EventTable(props: Props): ReactNode {
  const { selection, columns, events, listId, inBlock, complete, onNearEnd, selectedId, onSelect } = props;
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
    overscan: 10,
  });
  const rows = virtualizer.getVirtualItems();
  const nearEnd = (rows.at(-1)?.index ?? 0) >= events.length - LOAD_AHEAD_ROWS;
  const selectedIndex = events.findIndex(({ id }) => id === selectedId);

  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd, events.length]);

  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [listId]);

  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex);
  }, [selectedIndex, virtualizer]);

  function moveSelection(event: KeyboardEvent): void {
    if (event.key === 'Escape') onSelect(undefined);
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const index = selectedIndex < 0 ? (virtualizer.range?.startIndex ?? 0) : selectedIndex + step;
    onSelect(events[Math.max(0, Math.min(index, events.length - 1))].id);
  }

  return (
    <div
      ref={scroller}
      role="grid"
      className="event-table"
      data-kind={selection.dataset.kind}
      style={{ '--columns': columns.widths } as CSSProperties}
      aria-label="Events"
      aria-rowcount={complete ? events.length + 1 : -1}
      aria-activedescendant={selectedIndex < 0 ? undefined : tableId + selectedId}
      tabIndex={0}
      onKeyDown={moveSelection}
    >
      <EventHeader headings={columns.headings} oldestFirst={props.oldestFirst} onReverse={props.onReverse} />
      <div
        role="rowgroup"
        style={{ height: virtualizer.getTotalSize(), paddingTop: (rows[0]?.index ?? 0) * ROW_HEIGHT }}
      >
        {rows.map(({ index }) => (
          <EventRow
            key={events[index].id}
            domId={tableId + events[index].id}
            selection={selection}
            attributes={columns.attributes}
            event={events[index]}
            index={index}
            inBlock={inBlock}
            selected={index === selectedIndex}
            onSelect={onSelect}
          />
        ))}
      </div>
      {!complete && <div className="more muted">Loading more…</div>}
    </div>
  );
}

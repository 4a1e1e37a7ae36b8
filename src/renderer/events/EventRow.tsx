import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { Timestamp } from '../values/Timestamp';
import { ChainCells } from './ChainCells';
import type { Columns } from './columns';
import { indexOf, isLogEvent } from './event-kinds';
import { LogCells } from './LogCells';

interface Props {
  domId: string;
  selection: Selection;
  columns: Columns;
  event: Event;
  index: number;
  selected: boolean;
  onSelect: (event: Event | undefined) => void;
}

export const EventRow = memo(function EventRow(props: Props): ReactNode {
  const { domId, selection, columns, event, index, selected, onSelect } = props;
  return (
    <div
      id={domId}
      role="row"
      className="event-row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      onClick={() => onSelect(selected ? undefined : event)}
    >
      <div role="gridcell" className="opener" title="Show details">
        <ChevronRight />
        {columns.within && !isLogEvent(event) ? indexOf(event) : <Timestamp time={event.time} zone={false} />}
      </div>
      {isLogEvent(event) ? (
        <LogCells selection={selection} attributes={columns.attributes} event={event} />
      ) : (
        <ChainCells dataset={selection.dataset.name} event={event} columns={columns} />
      )}
    </div>
  );
});

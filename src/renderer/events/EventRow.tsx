import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Attribute } from '../../shared/log';
import type { Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { Timestamp } from '../values/Timestamp';
import { ChainCells } from './ChainCells';
import { LogCells } from './LogCells';
import { isLogEvent } from './use-event-pages';

interface Props {
  domId: string;
  selection: Selection;
  attributes: Attribute[];
  event: Event;
  index: number;
  inBlock: boolean;
  selected: boolean;
  onSelect: (id: string | undefined) => void;
}

export const EventRow = memo(function EventRow(props: Props): ReactNode {
  const { domId, selection, attributes, event, index, inBlock, selected, onSelect } = props;
  return (
    <div
      id={domId}
      role="row"
      className="event-row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      onClick={() => onSelect(selected ? undefined : event.id)}
    >
      <div role="gridcell" className="opener" title="Show details">
        <ChevronRight />
        {inBlock && !isLogEvent(event) ? event.logIndex : <Timestamp time={event.time} zone={false} />}
      </div>
      {isLogEvent(event) ? (
        <LogCells selection={selection} attributes={attributes} event={event} />
      ) : (
        <ChainCells dataset={selection.dataset.name} event={event} inBlock={inBlock} />
      )}
    </div>
  );
});

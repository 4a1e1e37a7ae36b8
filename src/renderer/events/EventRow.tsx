import { memo, type ReactNode } from 'react';
import type { Event } from '../../shared/replies';
import type { Perspective } from '../dataset/selection';
import { useDataset } from '../values/DatasetScope';
import { Timestamp } from '../values/Timestamp';
import { ChainCells } from './ChainCells';
import type { Columns } from './columns';
import { indexOf, isLogEvent } from './event-kinds';
import { LogCells } from './LogCells';

interface Props {
  domId: string;
  /** For the links to a log's cases. */
  perspective?: Perspective;
  columns: Columns;
  event: Event;
  index: number;
  selected: boolean;
  onSelect: (event: Event | undefined) => void;
}

export const EventRow = memo(function EventRow(props: Props): ReactNode {
  const { domId, perspective = {}, columns, event, index, selected, onSelect } = props;
  const dataset = useDataset();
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
        {columns.within && !isLogEvent(event) ? indexOf(event) : <Timestamp time={event.time} zone={false} />}
      </div>
      {isLogEvent(event) ? (
        <LogCells selection={{ dataset, perspective }} attributes={columns.attributes} event={event} />
      ) : (
        <ChainCells dataset={dataset.name} event={event} columns={columns} />
      )}
    </div>
  );
});

import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  inBlock: boolean;
  oldestFirst: boolean;
  onReverse: () => void;
}

export function EventHeader({ inBlock, oldestFirst, onReverse }: Props): ReactNode {
  return (
    <div role="row" aria-rowindex={1} className="event-row head">
      <div role="columnheader" aria-sort={oldestFirst ? 'ascending' : 'descending'}>
        <button onClick={onReverse} title={oldestFirst ? 'Show newest first' : 'Show oldest first'}>
          {inBlock ? 'Log' : 'Time (UTC)'} {oldestFirst ? <ArrowUp /> : <ArrowDown />}
        </button>
      </div>
      <div role="columnheader">Event</div>
      <div role="columnheader">Contract</div>
      <div role="columnheader">Transaction</div>
      {!inBlock && <div role="columnheader">Block</div>}
      <div role="columnheader">Topics</div>
      <div role="columnheader" className="data">
        Data (raw)
      </div>
    </div>
  );
}

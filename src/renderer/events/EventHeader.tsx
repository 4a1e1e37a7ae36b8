import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  headings: string[];
  oldestFirst: boolean;
  onReverse: () => void;
}

export function EventHeader({ headings: [order, ...others], oldestFirst, onReverse }: Props): ReactNode {
  return (
    <div role="row" aria-rowindex={1} className="event-row head">
      <div role="columnheader" aria-sort={oldestFirst ? 'ascending' : 'descending'}>
        <button onClick={onReverse} title={oldestFirst ? 'Show newest first' : 'Show oldest first'}>
          {order} {oldestFirst ? <ArrowUp /> : <ArrowDown />}
        </button>
      </div>
      {others.map((heading, index) => (
        <div key={index} role="columnheader" className="ellipsis" title={heading}>
          {heading}
        </div>
      ))}
    </div>
  );
}

import type { ReactNode } from 'react';
import { DataSummary } from '../values/DataSummary';
import { Felt } from '../values/Felt';
import { Topic } from '../values/Topic';
import type { ChainEvent } from './event-kinds';

const MAX_FELTS = 8;

/** An event's values in one line. One that does not fit is left out whole, since a cut number reads as a smaller one. */
export function Arguments({ event }: { event: ChainEvent }): ReactNode {
  return <div className="arguments">{rawValues(event)}</div>;
}

function rawValues(event: ChainEvent): ReactNode {
  if ('topics' in event) {
    return (
      <>
        {event.topics.slice(1).map((topic, offset) => (
          <Topic key={offset} value={topic} position={offset + 1} short />
        ))}
        <DataSummary value={event.data} />
      </>
    );
  }
  return [
    ...event.keys.slice(1).map((value, offset) => ({ value, field: `key${offset + 1}` })),
    ...event.data.slice(0, MAX_FELTS).map((value) => ({ value, field: 'data' })),
  ].map((felt, index) => <Felt key={index} {...felt} short />);
}

import type { ReactNode } from 'react';
import type { EvmEvent } from '../../shared/evm';
import { Argument } from '../values/Argument';
import { DataSummary } from '../values/DataSummary';
import { Felt } from '../values/Felt';
import { Topic } from '../values/Topic';
import { argumentNames, isDecoded, type ChainEvent } from './event-kinds';

const MAX_FELTS = 8;

/**
 * A cell for each of `names`, or one across them all for an event that does not fit them. There, a value that has no
 * room is left out whole, since a number that is cut off reads as a smaller one.
 */
export function ArgumentCells({ event, names }: { event: ChainEvent; names: string[] }): ReactNode {
  const own = argumentNames(event);
  const decoded = isDecoded(event) ? event : undefined;
  if (decoded && names.length > 0 && own.every((name) => names.includes(name))) {
    return names.map((name) => (
      <div key={name} role="gridcell">
        {own.includes(name) && <Argument event={decoded} name={name} short />}
      </div>
    ));
  }
  const span = Math.max(names.length, 1);
  return (
    <div role="gridcell" aria-colspan={span} style={{ gridColumn: `span ${span}` }}>
      <div className="arguments">{decoded ? namedValues(decoded) : rawValues(event)}</div>
    </div>
  );
}

function namedValues(event: EvmEvent): ReactNode {
  return argumentNames(event).map((name) => (
    <span key={name}>
      <span className="muted">{name}</span> <Argument event={event} name={name} short />
    </span>
  ));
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
    ...event.data.slice(0, MAX_FELTS).map((value, position) => ({ value, field: `data${position}` })),
  ].map((felt, index) => <Felt key={index} {...felt} short />);
}

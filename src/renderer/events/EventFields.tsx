import type { ReactNode } from 'react';
import type { LogEvent } from '../../shared/log';
import type { Event } from '../../shared/replies';
import type { Selection } from '../dataset/selection';
import { Field } from '../ui/Field';
import { attributeText, AttributeValue } from '../values/AttributeValue';
import { CaseLink } from '../values/CaseLink';
import { EventTime } from '../values/EventTime';
import { FilterIcon } from '../values/FilterIcon';
import { Hex } from '../values/Hex';
import { Timestamp } from '../values/Timestamp';
import { ChainEventFields } from './ChainEventFields';
import { isLogEvent } from './event-kinds';
import './events.css';

interface Props {
  selection: Selection;
  event: Event;
  /** Of the event's page, unless that is where they stand. */
  url?: string;
}

export function EventFields({ selection, event, url }: Props): ReactNode {
  const id = (
    <Field name="Id">
      <Hex value={event.id} what="event id">
        {url && <a href={url}>{event.id}</a>}
      </Hex>
    </Field>
  );
  return isLogEvent(event) ? (
    <LogEventFields selection={selection} event={event} id={id} />
  ) : (
    <ChainEventFields dataset={selection.dataset.name} event={event} id={id} />
  );
}

function LogEventFields({
  selection,
  event,
  id,
}: {
  selection: Selection;
  event: LogEvent;
  id: ReactNode;
}): ReactNode {
  const attributes = selection.dataset.attributes.filter((one) => attributeText(event, one) !== undefined);
  return (
    <>
      <dl className="fields">
        {id}
        <Field name="Case">
          <CaseLink {...selection} id={event.case} event={event.id} />
          <FilterIcon field="case" value={event.case} />
        </Field>
        {event.start && (
          <Field name="Started">
            <Timestamp time={event.start} />
          </Field>
        )}
        <Field name={event.start ? 'Completed' : 'Time'}>
          <EventTime time={event.time} />
        </Field>
      </dl>
      <dl className="fields attributes">
        {attributes.map((attribute) => (
          <Field key={attribute.name} name={attribute.name}>
            <AttributeValue event={event} attribute={attribute} />
          </Field>
        ))}
      </dl>
    </>
  );
}

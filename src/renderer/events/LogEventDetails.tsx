import type { ReactNode } from 'react';
import type { LogEvent } from '../../shared/log';
import type { Selection } from '../dataset/selection';
import { Field } from '../ui/Field';
import { attributeText, AttributeValue } from '../values/AttributeValue';
import { CaseLink } from '../values/CaseLink';
import { FilterIcon } from '../values/FilterIcon';
import { Timestamp } from '../values/Timestamp';
import { EventPanel } from './EventPanel';

interface Props {
  selection: Selection;
  event: LogEvent;
  onClose: () => void;
}

export function LogEventDetails({ selection, event, onClose }: Props): ReactNode {
  const attributes = selection.dataset.attributes.filter((one) => attributeText(event, one) !== undefined);
  return (
    <EventPanel
      event={event}
      onClose={onClose}
      below={
        <dl className="fields attributes">
          {attributes.map((attribute) => (
            <Field key={attribute.name} name={attribute.name}>
              <AttributeValue event={event} attribute={attribute} />
            </Field>
          ))}
        </dl>
      }
    >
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
        <Timestamp time={event.time} />
      </Field>
    </EventPanel>
  );
}

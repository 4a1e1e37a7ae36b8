import type { ReactNode } from 'react';
import type { LogEvent } from '../../shared/log';
import type { Selection } from '../dataset/selection';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { attributeText, AttributeValue } from '../values/AttributeValue';
import { CaseLink } from '../values/CaseLink';
import { FilterIcon } from '../values/FilterIcon';
import { Hex } from '../values/Hex';
import { Timestamp } from '../values/Timestamp';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  selection: Selection;
  event: LogEvent;
  onClose: () => void;
}

export function LogEventDetails({ selection, event, onClose }: Props): ReactNode {
  const attributes = selection.dataset.attributes.filter((one) => attributeText(event, one) !== undefined);
  return (
    <SidePanel
      label="Event details"
      title={<TypeLabel type={event.type} label={event.label} />}
      onClose={onClose}
    >
      <dl className="fields">
        <Field name="Id">
          <Hex value={event.id} what="event id" />
        </Field>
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
      </dl>
      <dl className="fields attributes">
        {attributes.map((attribute) => (
          <Field key={attribute.name} name={attribute.name}>
            <AttributeValue event={event} attribute={attribute} />
          </Field>
        ))}
      </dl>
    </SidePanel>
  );
}

import type { ReactNode } from 'react';
import type { Event } from '../../shared/replies';
import { Field } from '../ui/Field';
import { SidePanel } from '../ui/SidePanel';
import { Hex } from '../values/Hex';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  event: Event;
  onClose: () => void;
  /** The fields after the id. */
  children: ReactNode;
  below?: ReactNode;
}

export function EventPanel({ event, onClose, children, below }: Props): ReactNode {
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
        {children}
      </dl>
      {below}
    </SidePanel>
  );
}

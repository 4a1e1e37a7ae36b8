import type { ReactNode } from 'react';
import type { Attribute, LogEvent } from '../../shared/log';
import type { Selection } from '../dataset/selection';
import { AttributeValue } from '../values/AttributeValue';
import { CaseLink } from '../values/CaseLink';
import { FilterIcon } from '../values/FilterIcon';
import { TypeLabel } from '../values/TypeLabel';

interface Props {
  selection: Omit<Selection, 'query'>;
  attributes: Attribute[];
  event: LogEvent;
}

export function LogCells({ selection, attributes, event }: Props): ReactNode {
  return (
    <>
      <div role="gridcell" className="row tight">
        <CaseLink {...selection} id={event.case} event={event.id} tabIndex={-1} />
        <FilterIcon field="case" value={event.case} tabIndex={-1} />
      </div>
      <div role="gridcell">
        <TypeLabel type={event.type} label={event.label} tabIndex={-1} />
      </div>
      {attributes.map((attribute) => (
        <div key={attribute.name} role="gridcell">
          <AttributeValue event={event} attribute={attribute} tabIndex={-1} />
        </div>
      ))}
    </>
  );
}

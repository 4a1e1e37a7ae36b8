import type { ReactNode } from 'react';
import type { Attribute, LogEvent } from '../../shared/log';
import { FilterValue } from './FilterValue';
import { Timestamp } from './Timestamp';

/** Undefined if the event lacks it, even where it is named `constructor`. */
export function attributeText({ attributes }: LogEvent, { name }: Attribute): string | undefined {
  return Object.hasOwn(attributes, name) ? String(attributes[name]) : undefined;
}

interface Props {
  event: LogEvent;
  attribute: Attribute;
  tabIndex?: number;
}

export function AttributeValue({ event, attribute, tabIndex }: Props): ReactNode {
  const text = attributeText(event, attribute);
  if (text === undefined) return null;
  return (
    <FilterValue field={attribute.field} value={text} tabIndex={tabIndex}>
      {attribute.type === 'time' ? <Timestamp time={text} zone={false} /> : text}
    </FilterValue>
  );
}

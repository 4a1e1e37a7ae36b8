import type { ReactNode } from 'react';
import { FilterValue } from './FilterValue';

interface Props {
  type: string;
  label: string;
  field?: string;
  tabIndex?: number;
}

/** Filters by the id, since several types may share the label. */
export function TypeLabel({ type, label, field = 'type', tabIndex }: Props): ReactNode {
  return (
    <FilterValue field={field} value={type} tabIndex={tabIndex}>
      {label.startsWith('0x') ? <code>{label}</code> : <span className="type-name">{label}</span>}
    </FilterValue>
  );
}

import type { ReactNode } from 'react';
import { FilterValue } from './FilterValue';

interface Props {
  field: string;
  value: string;
  /** What the value is called, if not by its field. */
  what?: string;
  tabIndex?: number;
}

/** Stands beside a value whose own click follows a link. */
export function FilterIcon({ what, ...value }: Props): ReactNode {
  return <FilterValue {...value} label={`Filter by this ${what ?? value.field}`} />;
}

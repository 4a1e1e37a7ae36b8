import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { FilterValue } from './FilterValue';

/** Stands beside a value whose own click follows a link. */
export function FilterIcon(props: { field: string; value: string; tabIndex?: number }): ReactNode {
  return (
    <FilterValue {...props} label={`Filter by this ${props.field}`}>
      <ListFilter className="filter-icon" />
    </FilterValue>
  );
}

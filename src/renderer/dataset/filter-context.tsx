import { createContext, use, type ReactNode } from 'react';
import { untilDoubled } from '../api/answers';
import { useReply } from '../api/use-reply';
import { useStable } from '../ui/use-stable';
import { withTerm, withTermFor } from './query-text';
import { regroups, type Perspective, type Selection } from './selection';

/** The filter that all views share. Each change is one step of the history. */
export interface SharedFilter {
  query: string;
  /** Narrows it by the terms of a query. */
  add: (term: string) => void;
  /** Puts `term` in place of its terms on `field`. An empty one only removes them. */
  replace: (field: string, term: string) => void;
  set: (query: string) => void;
  /** Set once per case, so that `add` applies a term on one of them to whole cases. */
  caseLevelFields: string[];
}

const FilterContext = createContext<SharedFilter | null>(null);
// Apart from the rest, so that the values in a table do not render again with every change of the filter.
const AddTermContext = createContext<SharedFilter['add'] | null>(null);

export function useFilter(): SharedFilter {
  return use(FilterContext)!;
}

export function useAddTerm(): SharedFilter['add'] {
  return use(AddTermContext)!;
}

interface Props extends Omit<Selection, 'perspective'> {
  perspective?: Perspective;
  onChange: (query: string) => void;
  children: ReactNode;
}

/** Each page that shows values provides it. */
export function FilterProvider({ dataset, query, perspective = {}, onChange, children }: Props): ReactNode {
  const hasOwnCases = dataset.kind === 'log' && dataset.keepsEvents && !regroups(perspective);
  const found = useReply('caseLevelFields', dataset, {}, hasOwnCases, untilDoubled).data?.fields;
  const caseLevelFields = (hasOwnCases && found) || [];
  const filter: SharedFilter = {
    query,
    add: (term) => onChange(withTerm(query, term, dataset.fields, caseLevelFields)),
    replace: (field, term) => onChange(withTermFor(query, field, term, dataset.fields)),
    set: onChange,
    caseLevelFields,
  };
  return (
    <FilterContext value={filter}>
      <AddTermContext value={useStable(filter.add)}>{children}</AddTermContext>
    </FilterContext>
  );
}

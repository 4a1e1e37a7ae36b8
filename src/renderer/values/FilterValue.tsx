import type { ReactNode } from 'react';
import { termText } from '../../shared/query/filter';
import { useAddTerm } from '../dataset/filter-context';
import './values.css';

interface Props {
  field: string;
  value: string;
  /** -1 inside a long table, whose details panel offers the same values to the keyboard. */
  tabIndex?: number;
  /** With it the button is an icon, and has no children. */
  label?: string;
  children?: ReactNode;
}

/** A value that a click adds to the filter. */
export function FilterValue({ field, value, tabIndex, label, children }: Props): ReactNode {
  const addTerm = useAddTerm();
  const term = termText(field, value);
  return (
    <button
      type="button"
      className={label ? 'side-icon filter-icon' : 'filter-value'}
      title={`${term}\nClick to filter, Alt-click to exclude`}
      aria-label={label}
      tabIndex={tabIndex}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !event.altKey) return;
        event.preventDefault();
        addTerm(`-${term}`);
      }}
      onClick={(event) => {
        event.stopPropagation();
        addTerm(event.altKey ? `-${term}` : term);
      }}
    >
      {children}
    </button>
  );
}

import { useCallback, useState } from 'react';
import { withTerm } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { orderTest } from '../dataset/terms';
import type { Relation } from './node-labels';
import type { Target } from './Shapes';

/** A clicked relation, with the selection that it was clicked in. */
export interface ChosenRelation extends Relation {
  within: Selection;
}

/** The queries between which a relation's panel switches. */
export function alternativesTo({
  from,
  to,
  within: { dataset, query },
}: ChosenRelation): [title: string, query: string][] {
  const narrowed = (term: string) => withTerm(query, term, dataset.fields);
  return [
    ['Cases with this path', narrowed(orderTest('follows', from, to))],
    ['Cases without it', narrowed(`-${orderTest('follows', from, to)}`)],
    ['Eventually followed', narrowed(orderTest('eventually', from, to))],
    ['All cases', query],
  ];
}

export type Choice = { type: string } | ChosenRelation;

/** What the side panel shows. A relation's panel closes once the filter is none of its own. */
export function useMapChoice(
  selection: Selection,
): [Choice | undefined, (target: Target | undefined) => void] {
  const [made, setMade] = useState<Choice>();
  const outdated =
    made &&
    'within' in made &&
    (JSON.stringify(made.within.perspective) !== JSON.stringify(selection.perspective) ||
      !alternativesTo(made).some(([, query]) => query === selection.query));
  const choose = useCallback(
    (target: Target | undefined) =>
      setMade(target && 'from' in target ? { ...target, within: selection } : target),
    [selection],
  );
  return [outdated ? undefined : made, choose];
}

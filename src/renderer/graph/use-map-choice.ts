import { useState } from 'react';
import { useAddTerm } from '../dataset/filter-context';
import { withTerm } from '../dataset/query-text';
import type { Selection } from '../dataset/selection';
import { activityTest, orderTest } from '../dataset/terms';
import type { Target } from './Shapes';

/** A clicked relation, with the selection that it was clicked in. */
export interface Relation {
  from: string;
  to: string;
  before: Selection;
}

/** The queries between which a relation's panel switches. */
export function alternativesTo({
  from,
  to,
  before: { dataset, query },
}: Relation): [title: string, query: string][] {
  const narrowed = (term: string) => withTerm(query, term, dataset.fields);
  return [
    ['Cases with this path', narrowed(orderTest('follows', from, to))],
    ['Cases without it', narrowed(`-${orderTest('follows', from, to)}`)],
    ['Eventually followed', narrowed(orderTest('eventually', from, to))],
    ['All cases', query],
  ];
}

type Choice = { type: string } | Relation;

/** What the side panel shows. A click on a line also filters the cases. */
export function useMapChoice(
  selection: Selection,
): [Choice | undefined, (target: Target | undefined) => void] {
  const addTerm = useAddTerm();
  const [made, setMade] = useState<Choice>();
  const outdated =
    made &&
    'before' in made &&
    (JSON.stringify(made.before.perspective) !== JSON.stringify(selection.perspective) ||
      !alternativesTo(made).some(([, query]) => query === selection.query));
  const choice = outdated ? undefined : made;

  function choose(target: Target | undefined): void {
    const filter = selection.dataset.keepsEvents ? addTerm : undefined;
    if (target && 'from' in target) {
      if (choice && 'from' in choice && choice.from === target.from && choice.to === target.to) return;
      setMade({ ...target, before: selection });
      filter?.(orderTest('follows', target.from, target.to));
    } else {
      setMade(target);
      if (target?.terminal) filter?.(activityTest(target.terminal, target.type));
    }
  }
  return [choice, choose];
}

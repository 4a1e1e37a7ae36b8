import * as v from 'valibot';
import type { Ends } from '../../shared/map';
import { distinctLabels } from '../values/distinct-labels';

type Labelled = readonly { type: string; label: string }[];

/** By type ids. */
export interface Relation {
  from: string;
  to: string;
}

export function nodeLabels(nodes: Labelled): (type: string) => string {
  return distinctLabels(nodes.map(({ type, label }) => [type, label]));
}

export function relationNames(nodes: Labelled): (link: Ends) => string {
  const labelOf = nodeLabels(nodes);
  return ({ from, to }) =>
    `${from === null ? 'Start' : labelOf(from)} → ${to === null ? 'End' : labelOf(to)}`;
}

const RELATION_KEY = v.pipe(v.string(), v.parseJson(), v.strictTuple([v.string(), v.string()]));

/** The reverse of `linkKey`, for text from the route. */
export function relationIn(key: string | undefined): Relation | undefined {
  const { success, output } = v.safeParse(RELATION_KEY, key);
  return success ? { from: output[0], to: output[1] } : undefined;
}

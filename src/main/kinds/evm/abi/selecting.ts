// `Layout.decode` as predicates: the events that a layout decodes.
import { allOf, anyOf, EVERYTHING, type Predicate } from '../../../engine/query/predicate';
import { EMITTER } from '../../chain/tables';
import { TOPICS } from '../schema';
import type { AbiCatalog } from './catalog';
import type { Layout } from './layout';
import { dataPasses, topicPasses, topicRef } from './word-sieves';

export function emittedBy(addresses: Iterable<string>): Predicate {
  const values = Array.from(addresses, (address) => Buffer.from(address.slice(2), 'hex'));
  return { op: 'oneOf', ref: EMITTER, values };
}

/** Further conditions. One on the data stands in for the layout's own test of it, so it must fail where that does. */
export interface Narrowing {
  topics?: Predicate;
  data?: Predicate;
}

function fitting(layout: Layout, { topics = EVERYTHING, data }: Narrowing = {}): Predicate {
  const { event, addresses, topicCount, topicChecks } = layout;
  const present = (position: number): Predicate => ({ op: 'present', ref: topicRef(position) });
  return allOf(
    { op: 'oneOf', ref: topicRef(0), values: [Buffer.from(event.topic, 'hex')] },
    addresses.size > 0 ? emittedBy(addresses) : EVERYTHING,
    topicCount < TOPICS.length ? { op: 'not', operand: present(topicCount) } : EVERYTHING,
    present(topicCount - 1),
    topics,
    data ?? (layout.hasData ? dataPasses(layout.fitsData) : EVERYTHING),
    ...topicChecks.map(({ position, type, isValid }) => topicPasses(position, isValid, `topics as ${type}`)),
  );
}

export function decodedBy(catalog: AbiCatalog, layout: Layout, narrowing?: Narrowing): Predicate {
  const rivals = catalog.rivalsOf(layout).map((rival) => fitting(rival));
  return allOf(
    fitting(layout, narrowing),
    rivals.length > 0 ? { op: 'not', operand: anyOf(rivals) } : EVERYTHING,
  );
}

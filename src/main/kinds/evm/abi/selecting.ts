// `Layout.decode` as predicates: the events that a layout decodes.
import { columnDimension } from '../../../engine/query/dimension';
import { allOf, anyOf, type Predicate } from '../../../engine/query/predicate';
import { sieveFor } from '../../../engine/query/sieve';
import { borrow } from '../../../engine/store/arena';
import type { ColumnRef } from '../../../engine/store/schema';
import { EMITTER, ofEvent } from '../../chain/tables';
import { TOPICS } from '../schema';
import type { AbiCatalog } from './catalog';
import type { Layout } from './layout';
import type { WordTest } from './words';

export const DATA = ofEvent('data');
export const topicRef = (position: number): ColumnRef => ofEvent(TOPICS[position]);

/** Most layouts meet no event in a segment, and preparing a test of a topic costs a pass over its dictionary. */
function onlyIfReached(predicate: Predicate): Predicate {
  return {
    op: 'computed',
    sieve: (segment) => (rows) => (rows.length > 0 ? sieveFor(predicate, segment)(rows) : rows),
  };
}

/** Unlike `passes`, it reads only the values that the remaining events have. */
export function topicPasses(position: number, test: WordTest): Predicate {
  const topics = columnDimension(topicRef(position));
  return onlyIfReached({
    op: 'computed',
    sieve: (segment) => (rows) => {
      const { codes, values } = topics(segment, rows);
      const kept = borrow(Uint32Array, rows.length);
      let length = 0;
      for (let i = 0; i < rows.length; i++)
        if (codes[i] > 0 && test(values.data, values.offsets[codes[i] - 1])) kept[length++] = rows[i];
      return kept.subarray(0, length);
    },
  });
}

export function emittedBy(addresses: Iterable<string>): Predicate {
  const values = Array.from(addresses, (address) => Buffer.from(address.slice(2), 'hex'));
  return { op: 'oneOf', ref: EMITTER, values };
}

/** A further condition. A test of the data stands in for the layout's own, so it must fail where that does. */
export interface Narrowing {
  events?: Predicate;
  data?: (data: Buffer) => boolean;
}

function fitting(layout: Layout, { events, data = (bytes) => layout.fitsData(bytes) }: Narrowing): Predicate {
  const { event, addresses, topicCount, topicChecks } = layout;
  const present = (position: number): Predicate => ({ op: 'present', ref: topicRef(position) });
  const shape: Predicate[] = [present(topicCount - 1)];
  if (topicCount < TOPICS.length) shape.push({ op: 'not', operand: present(topicCount) });
  return allOf(
    { op: 'oneOf', ref: topicRef(0), values: [Buffer.from(event.topic, 'hex')] },
    ...(addresses.size > 0 ? [emittedBy(addresses)] : []),
    onlyIfReached(allOf(...shape)),
    ...(events ? [events] : []),
    ...(layout.hasData ? [{ op: 'passes', ref: DATA, test: data } as const] : []),
    ...topicChecks.map(({ position, isValid }) => topicPasses(position, isValid)),
  );
}

export function decodedBy(catalog: AbiCatalog, layout: Layout, narrowing: Narrowing = {}): Predicate {
  const rivals = catalog.rivalsOf(layout).map((rival) => fitting(rival, {}));
  const own = fitting(layout, narrowing);
  return rivals.length > 0 ? allOf(own, onlyIfReached({ op: 'not', operand: anyOf(rivals) })) : own;
}

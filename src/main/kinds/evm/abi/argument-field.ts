import type { Term } from '../../../../shared/query/filter';
import type { Field } from '../../../engine/query/bind';
import { allOf, anyOf, EVERYTHING, type Predicate } from '../../../engine/query/predicate';
import type { AddressBook } from '../../address-book';
import type { AbiCatalog } from './catalog';
import type { Leaf } from './leaves';
import { decodedBy, emittedBy, topicPasses, topicRef } from './selecting';
import { valueTests, type ValueTest } from './value-tests';
import { isInteger, WORD_BYTES } from './words';

/** One name may have several types in several events. A term applies to those that can read it. */
function readings(
  term: Exclude<Term, { op: 'has' }>,
  leaves: Leaf[],
  book: AddressBook,
): [Leaf, ValueTest][] {
  const read: [Leaf, ValueTest][] = [];
  const refusals: unknown[] = [];
  for (const leaf of leaves) {
    try {
      for (const test of valueTests(term, leaf, book)) read.push([leaf, test]);
    } catch (error) {
      if (isInteger(leaf.type) && term.op === 'range') refusals.unshift(error);
      else refusals.push(error);
    }
  }
  // A string takes any text, and would hide a mistyped number or symbol.
  const isNumeric =
    term.op === 'equals' && /^-?\d/.test(term.value) && leaves.some(({ type }) => isInteger(type));
  if (read.every(([{ type }]) => isNumeric && type === 'string') && refusals.length > 0) throw refusals[0];
  return read;
}

function dataTest(leaf: Leaf, { passes }: ValueTest): (data: Buffer) => boolean {
  const { layout, argument } = leaf;
  if (layout.decodeData) return (data) => leaf.valuesIn(data).some((value) => passes(value, 0));
  const at = argument.position * WORD_BYTES;
  return (data) => layout.fitsData(data) && passes(data, at);
}

export function argumentField(catalog: AbiCatalog, leaves: Leaf[], book: AddressBook): Field {
  return (term) => {
    if (term.op === 'has') return anyOf(leaves.map(({ layout }) => decodedBy(catalog, layout)));
    const scanned: Predicate[] = [];
    // Layouts that want the same words in the same topic share one look at the bloom rows.
    const found = new Map<string, { lookup: Predicate; layouts: Predicate[] }>();
    for (const [leaf, test] of readings(term, leaves, book)) {
      const { layout, argument } = leaf;
      if (!argument.isIndexed) {
        const ofToken = test.token ? emittedBy([test.token.address]) : EVERYTHING;
        scanned.push(allOf(ofToken, decodedBy(catalog, layout, { data: dataTest(leaf, test) })));
      } else if (test.words) {
        const key = `${argument.position} ${Buffer.concat(test.words).toString('hex')}`;
        const lookup: Predicate = { op: 'oneOf', ref: topicRef(argument.position), values: test.words };
        const group = found.get(key) ?? { lookup, layouts: [] };
        group.layouts.push(decodedBy(catalog, layout));
        if (test.words.length > 0) found.set(key, group);
      } else {
        scanned.push(decodedBy(catalog, layout, { events: topicPasses(argument.position, test.passes) }));
      }
    }
    return anyOf([
      ...Array.from(found.values(), ({ lookup, layouts }) => allOf(lookup, anyOf(layouts))),
      ...scanned,
    ]);
  };
}

import type { Term } from '../../../../shared/query/filter';
import type { Field } from '../../../engine/query/bind';
import { allOf, anyOf, EVERYTHING, type Predicate } from '../../../engine/query/predicate';
import type { AddressBook } from '../../address-book';
import type { AbiCatalog } from './catalog';
import type { Leaf } from './leaves';
import { decodedBy, emittedBy, type Narrowing } from './selecting';
import { valueTests, type ValueTest } from './value-tests';
import { dataPasses, dataWithin, topicPasses, topicRef } from './word-sieves';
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
    term.op !== 'range' && /^-?\d/.test(term.value) && leaves.some(({ type }) => isInteger(type));
  if (read.every(([{ type }]) => isNumeric && type === 'string') && refusals.length > 0) throw refusals[0];
  return read;
}

function narrowing(leaf: Leaf, { passes, words, ends }: ValueTest): Narrowing {
  const { layout, argument } = leaf;
  if (argument.isIndexed) return words ? {} : { topics: topicPasses(argument.position, passes) };
  if (layout.decodeData) {
    const holdsOne = (data: Buffer): boolean => leaf.valuesIn(data).some((value) => passes(value, 0));
    return { data: dataPasses((bytes, at, end) => holdsOne(bytes.subarray(at, end))) };
  }
  const { fitsData: fits, args } = layout;
  const offset = argument.position * WORD_BYTES;
  if (!ends)
    return { data: dataPasses((bytes, at, end) => fits(bytes, at, end) && passes(bytes, at + offset)) };
  const types = args.filter(({ isIndexed }) => !isIndexed).map(({ type }) => type);
  return { data: dataWithin({ offset, fits, name: `${offset} in ${types.join()}` }, ends, passes) };
}

/** The part of a test that the bloom rows answer, with a key that is the same for the same part. */
function lookupOf({ argument }: Leaf, { words, token }: ValueTest): [key: string, lookup: Predicate] {
  if (token) return [token.address, emittedBy([token.address])];
  if (!argument.isIndexed || !words) return ['', EVERYTHING];
  const key = `${argument.position} ${Buffer.concat(words).toString('hex')}`;
  return [key, { op: 'oneOf', ref: topicRef(argument.position), values: words }];
}

export function argumentField(catalog: AbiCatalog, leaves: Leaf[], book: AddressBook): Field {
  return (term) => {
    if (term.op === 'has') return anyOf(leaves.map(({ layout }) => decodedBy(catalog, layout)));
    const groups = new Map<string, { lookup: Predicate; layouts: Predicate[] }>();
    for (const [leaf, test] of readings(term, leaves, book)) {
      if (test.words?.length === 0) continue;
      const [key, lookup] = lookupOf(leaf, test);
      const group = groups.get(key) ?? { lookup, layouts: [] };
      group.layouts.push(decodedBy(catalog, leaf.layout, narrowing(leaf, test)));
      groups.set(key, group);
    }
    return anyOf(Array.from(groups.values(), ({ lookup, layouts }) => allOf(lookup, anyOf(layouts))));
  };
}

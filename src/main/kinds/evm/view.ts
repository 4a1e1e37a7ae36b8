import type { Field } from '../../engine/query/bind';
import { columnDimension, havingValue, mapDimension, type Dimension } from '../../engine/query/dimension';
import { readWholeNumber } from '../../engine/query/intervals';
import type { ColumnRef } from '../../engine/store/schema';
import { EMITTER, ofEvent, ofTransaction, SENDER } from '../chain/tables';
import { chainViews } from '../chain/views';
import type { Dialect, View, ViewRequest } from '../kind';
import { argumentDimension, canBeCase, caseTypeOf, textCase, textOfCase } from './abi/argument-cases';
import { integerWord, readWord } from './abi/words';
import { ADDRESS, HASH, WORD } from './hex-fields';
import { TOPICS } from './schema';
import type { Names } from './vocabulary';

const ADDRESS_CASES = new Map([
  ['address', EMITTER],
  ['tx.from', SENDER],
  ['tx.to', ofTransaction('to')],
]);

/** As words, so that an address is one case whether it is a sender, an emitter or in a topic. */
const padded = (ref: ColumnRef): Dimension =>
  mapDimension(columnDimension(ref), (address) => Buffer.concat([Buffer.alloc(12), address]));

/** A word of unknown type shows as a number if it is small, and as an address if it could be one. */
function nameWord(word: Buffer): string {
  const value = BigInt(`0x${word.toString('hex')}`);
  if (value < 2n ** 96n) return String(value);
  return `0x${word.toString('hex', value < 2n ** 160n ? 12 : 0)}`;
}

/** The types of the words that the request's case fields give. */
function caseTypes({ catalog }: Names, fields: string[]): string[] {
  const typesOf = (field: string): string[] =>
    catalog.leaves
      .get(field)
      ?.filter(canBeCase)
      .flatMap((leaf) => caseTypeOf(leaf) ?? []) ?? [ADDRESS_CASES.has(field) ? 'address' : 'unknown'];
  return [...new Set(fields.flatMap(typesOf))];
}

/** A case goes by the name that it shows under, and an address also by its label. */
function caseNamed({ book }: Names, cases: Dimension, byHex: Field, mayBeText: boolean): Field {
  return book.labelled((term) => {
    if (term.op !== 'equals') return byHex(term);
    const number = /^\d+$/.test(term.value) ? readWholeNumber(term.value) : undefined;
    // A number of 40 or 64 digits is also hex.
    const values = [
      WORD.read(term.value),
      number !== undefined && number < 2n ** 256n && integerWord(number),
    ];
    const wanted = [...values, mayBeText && textCase(term.value)].filter((value) => !!value);
    if (wanted.length === 0) return byHex(term);
    return havingValue(cases, (value) => value !== null && wanted.some((each) => each.equals(value)));
  });
}

export function evmViews(names: Names): Pick<Dialect, 'caseFields' | 'activityFields' | 'view'> {
  const { types, catalog, book } = names;
  const cases = new Map<string, () => Dimension>();
  for (const [field, ref] of ADDRESS_CASES) cases.set(field, () => padded(ref));
  for (const column of TOPICS.slice(1)) cases.set(column, () => columnDimension(ofEvent(column)));
  for (const [field, leaves] of [...catalog.leaves].sort(([a], [b]) => (a < b ? -1 : 1)))
    if (leaves.some(canBeCase)) cases.set(field, () => argumentDimension(catalog, leaves));

  const views = chainViews({
    types,
    hash: HASH,
    address: ADDRESS,
    addressDigits: 40,
    book,
    cases,
    caseSyntax: WORD,
    nameCase: nameWord,
  });

  function view(request: ViewRequest): View {
    const plain = views.view(request);
    if (typeof plain.cases === 'number') return plain;
    const fields = [request.case, ...Object.values(request.caseByType ?? {})].filter(
      (field) => field !== undefined,
    );
    const [type, ...others] = caseTypes(names, fields);
    const isTyped = others.length === 0 && type !== 'unknown';
    const hasArguments = fields.some((field) => catalog.leaves.has(field));
    return {
      ...plain,
      caseKey: `${plain.caseKey} ${catalog.id}`,
      caseField: caseNamed(names, plain.cases, plain.caseField, hasArguments),
      nameCase: (value) => textOfCase(value) ?? (isTyped ? String(readWord(type, value)) : nameWord(value)),
    };
  }

  return { ...views, view };
}

import type { Field, Vocabulary } from '../../engine/query/bind';
import { numberField, timeField } from '../../engine/query/ordered-fields';
import { anyOf, type Predicate } from '../../engine/query/predicate';
import { KEY, type ColumnRef } from '../../engine/store/schema';
import type { AddressBook } from '../address-book';
import { holding, placeFields } from '../chain/fields';
import { hexField, type HexSyntax } from '../chain/hex-field';
import { BLOCK_HASH, EMITTER, ofEvent, ofTransaction, SENDER, TRANSACTION_HASH } from '../chain/tables';
import type { EventTypes } from '../chain/types';
import { argumentField } from './abi/argument-field';
import type { AbiCatalog } from './abi/catalog';
import { ADDRESS, BYTES, HASH, WORD } from './hex-fields';
import { evmSchema, TOPICS } from './schema';

/** What one dataset's types, arguments and addresses are called. */
export interface Names {
  types: EventTypes;
  catalog: AbiCatalog;
  book: AddressBook;
}

/** A bare word is an event's label in any letter case, or an address, its label or a hash wherever it stands. */
function words({ types, book }: Names, text: string): Predicate {
  const hash = HASH.read(text);
  const addresses = ADDRESS.read(text) ? [text] : book.addressesOf(text);
  const topics = hash ? [text] : addresses;
  return anyOf([
    ...types.named(text),
    ...addresses.flatMap((address) => holding([EMITTER], ADDRESS.read(address))),
    ...topics.flatMap((topic) => holding(TOPICS.map(ofEvent), WORD.read(topic))),
    ...holding([TRANSACTION_HASH, BLOCK_HASH], hash),
  ]);
}

export function evmVocabulary(names: Names, zone: string): Vocabulary {
  const { types, catalog, book } = names;
  const orLabel = (ref: ColumnRef, syntax: HexSyntax): Field =>
    book.labelled(hexField(ref, { ...syntax, expected: `a label, or ${syntax.expected}` }));
  const fields = new Map<string, Field>(
    Object.entries({
      type: types.typeField,
      time: timeField(evmSchema, zone),
      address: orLabel(EMITTER, ADDRESS),
      ...Object.fromEntries(TOPICS.map((column) => [column, orLabel(ofEvent(column), WORD)])),
      data: hexField(ofEvent('data'), BYTES),
      ...placeFields(HASH),
      'tx.from': orLabel(SENDER, ADDRESS),
      'tx.to': orLabel(ofTransaction('to'), ADDRESS),
      logIndex: numberField(ofEvent(KEY)),
    }),
  );
  for (const [name, leaves] of catalog.leaves) fields.set(name, argumentField(catalog, leaves, book));
  return { fields, words: (text) => words(names, text) };
}

import { badQuery } from '../../../shared/query/tokens';
import type { Vocabulary } from '../../engine/query/bind';
import { numberField, timeField } from '../../engine/query/ordered-fields';
import { anyOf, type Predicate } from '../../engine/query/predicate';
import { KEY } from '../../engine/store/schema';
import type { AddressBook } from '../address-book';
import { holding, placeFields } from '../chain/fields';
import { hexField } from '../chain/hex-field';
import { BLOCK_HASH, EMITTER, ofEvent, ofTransaction, SENDER, TRANSACTION_HASH } from '../chain/tables';
import { FELT } from './felt';
import { KEYS, starknetSchema } from './schema';
import { starknetTypes } from './selectors';
import { anyDataWord, DERIVED_WORDS } from './words';

const IN_EVENT = [EMITTER, ...KEYS.map(ofEvent)];
const INDEXED = [...IN_EVENT, TRANSACTION_HASH, BLOCK_HASH];

/** A bare word is the label of a type or an address in any letter case, or a felt as an emitter, a key or a hash. */
function words(text: string, book: AddressBook): Predicate {
  const felt = FELT.read(text);
  if (!felt && /^(0x[\da-f]+|\d+)$/i.test(text)) throw badQuery(`"${text}" is not ${FELT.expected}.`);
  const labelled = book.addressesOf(text).flatMap((address) => holding(IN_EVENT, FELT.read(address)));
  return anyOf([...starknetTypes.named(text), ...holding(INDEXED, felt), ...labelled]);
}

export function starknetVocabulary(zone: string, book: AddressBook): Vocabulary {
  const fields = {
    type: starknetTypes.typeField,
    time: timeField(starknetSchema, zone),
    address: book.labelled(hexField(EMITTER, FELT)),
    ...placeFields(FELT),
    'tx.from': book.labelled(hexField(SENDER, FELT)),
    'tx.status': numberField(ofTransaction('status')),
    eventIndex: numberField(ofEvent(KEY)),
    data: book.labelled(anyDataWord),
    ...Object.fromEntries(DERIVED_WORDS.map(([name, { field }]) => [name, book.labelled(field)])),
    ...Object.fromEntries(KEYS.map((column) => [column, book.labelled(hexField(ofEvent(column), FELT))])),
  };
  return { fields: new Map(Object.entries(fields)), words: (text) => words(text, book) };
}

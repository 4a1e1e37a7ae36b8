import type { DatasetRecord } from '../../engine/query/record';
import { addressBookOf } from '../address-book';
import { chainResolver } from '../chain/resolve';
import { EMITTER, ofEvent, SENDER } from '../chain/tables';
import { chainViews } from '../chain/views';
import type { Dialect, Kind } from '../kind';
import { shortHexListing } from '../listing';
import { chainName } from './chain-id';
import { FELT, FELT_BYTES, feltText, shortForm } from './felt';
import { toBlock, toEvent, toTransaction } from './records';
import { KEYS, starknetSchema } from './schema';
import { starknetTypes } from './selectors';
import { starknetVocabulary } from './vocabulary';
import { columnWord, DERIVED_WORDS, type Word } from './words';

const CASES: [string, Word][] = [
  ['address', columnWord(EMITTER)],
  ['tx.from', columnWord(SENDER)],
  ...KEYS.slice(1, 6).map((column): [string, Word] => [column, columnWord(ofEvent(column))]),
  ...DERIVED_WORDS,
];

const LISTED = new Map([
  ['type', shortHexListing(starknetSchema.type)],
  ['tx.from', shortHexListing(SENDER)],
  ...['address', ...KEYS.slice(0, 10)].map((column) => [column, shortHexListing(ofEvent(column))] as const),
]);

function dialect(record: DatasetRecord): Dialect {
  const book = addressBookOf(record);
  const views = chainViews({
    types: starknetTypes,
    hash: FELT,
    address: FELT,
    addressDigits: FELT_BYTES * 2,
    book,
    cases: new Map(CASES.map(([name, word]) => [name, () => word.dimension()])),
    caseSyntax: FELT,
    nameCase: feltText,
  });
  return {
    vocabulary: starknetVocabulary(record.zone, book),
    attributes: [],
    listed: LISTED,
    ...views,
    toEvent,
  };
}

export const starknet: Kind = {
  name: 'starknet',
  schema: starknetSchema,
  dialect,
  resolve: chainResolver(FELT, shortForm),
  chain: { toBlock, toTransaction, toChainFact: chainName, toChainId: (fact) => fact },
};

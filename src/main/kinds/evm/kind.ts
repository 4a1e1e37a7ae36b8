import { WakelineError } from '../../../shared/errors';
import { readWholeNumber } from '../../engine/query/intervals';
import { chainResolver } from '../chain/resolve';
import type { Kind } from '../kind';
import { hexListing } from '../listing';
import { HASH } from './hex-fields';
import { toBlock, toEvent, toTransaction } from './records';
import { EVENTS, evmSchema, TOPICS, TRANSACTIONS } from './schema';
import { ACTIVITY_CHOICES, CASE_CHOICES, evmView } from './view';
import { evmVocabulary } from './vocabulary';

const LISTED = new Map([
  ['type', hexListing(evmSchema.type)],
  ...['address', ...TOPICS].map((column) => [column, hexListing({ table: EVENTS, column })] as const),
  ...['from', 'to'].map((column) => [`tx.${column}`, hexListing({ table: TRANSACTIONS, column })] as const),
]);

function toChainFact(id: number | string): string {
  const number = Number(readWholeNumber(String(id)));
  if (Number.isSafeInteger(number) && number > 0) return String(number);
  throw new WakelineError('BAD_REQUEST', `An EVM chain's id is a whole number from 1 on, not "${id}".`);
}

export const evm: Kind = {
  name: 'evm',
  schema: evmSchema,
  dialect: ({ zone }) => ({
    vocabulary: evmVocabulary(zone),
    attributes: [],
    listed: LISTED,
    caseFields: CASE_CHOICES,
    activityFields: ACTIVITY_CHOICES,
    view: evmView,
    toEvent,
  }),
  resolve: chainResolver(HASH, (hex) => `0x${hex}`),
  chain: { toBlock, toTransaction, toChainFact, toChainId: Number },
};

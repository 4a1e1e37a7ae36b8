import type { Kind } from '../kind';
import { hexListing } from '../listing';
import { toEvent } from './records';
import { resolve } from './resolve';
import { EVENTS, evmSchema, TOPICS, TRANSACTIONS } from './schema';
import { ACTIVITY_CHOICES, CASE_CHOICES, evmView } from './view';
import { evmVocabulary } from './vocabulary';

const LISTED = new Map([
  ['type', hexListing(evmSchema.type)],
  ...['address', ...TOPICS].map((column) => [column, hexListing({ table: EVENTS, column })] as const),
  ...['from', 'to'].map((column) => [`tx.${column}`, hexListing({ table: TRANSACTIONS, column })] as const),
]);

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
  resolve,
};

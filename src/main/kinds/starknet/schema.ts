import { extend, type Range } from '../../../shared/ranges';
import type { Batch } from '../../engine/store/batch';
import type { ColumnSchema, Schema } from '../../engine/store/schema';
import { amountText, BLOCKS, ofEvent, TRANSACTIONS } from '../chain/tables';
import { feltText, feltTexts } from './felt';

/** The keys that have a column, and terms in the bloom rows. A column that no event of a segment uses is not stored. */
export const KEYS = Array.from({ length: 50 }, (_, position) => `key${position}`);
/** Any keys after those, end to end. */
export const LATER_KEYS = ofEvent('laterKeys');
export const DATA = ofEvent('data');

const number: ColumnSchema = { type: 'number' };
const felt: ColumnSchema = { type: 'bytes', show: feltText };
const felts: ColumnSchema = { type: 'bytes', merge: 'strict', show: (value) => feltTexts(value).join(' ') };
const text: ColumnSchema = { type: 'bytes', show: String };
const word: ColumnSchema = { ...text, dictionary: 'words' };
const hash: ColumnSchema = { ...felt, index: 'key' };
const account: ColumnSchema = { ...felt, dictionary: 'accounts' };
const key: ColumnSchema = { ...felt, dictionary: 'keys', index: 'term', merge: 'strict' };

/** Keys are (block number, transaction index, index of the event in its transaction). */
export const starknetSchema: Schema = {
  name: 'starknet',
  tables: [
    {
      name: 'blocks',
      noun: 'block',
      columns: {
        hash,
        parentHash: felt,
        time: { ...number, knownBy: 'time' },
        sequencer: account,
        stateRoot: felt,
        version: word,
        transactionCount: number,
        // 1 if a source gave the block with that status.
        acceptedOnL1: number,
      },
    },
    {
      name: 'transactions',
      noun: 'transaction',
      columns: {
        hash,
        type: word,
        from: { ...account, knownBy: 'from' },
        status: number,
        revertReason: text,
        fee: { type: 'bytes', show: amountText },
        feeUnit: word,
      },
    },
    {
      name: 'events',
      noun: 'event',
      columns: {
        address: { ...felt, dictionary: 'emitters', index: 'term' },
        ...Object.fromEntries(KEYS.map((name) => [name, key])),
        key0: { ...key, dictionary: 'types' },
        laterKeys: felts,
        data: felts,
      },
    },
  ],
  time: { table: BLOCKS, column: 'time' },
  type: ofEvent('key0'),
  cases: TRANSACTIONS,
  link: { own: 'hash', previous: 'parentHash' },
  provenComplete,
};

/** A block is only ever stored with all of its transactions and events. */
function provenComplete(batch: Batch): Range[][] {
  const stored: Range[] = [];
  for (const block of batch[BLOCKS].keys[0]) extend(stored, block);
  return batch.map(() => stored);
}

// What the schemas of all chains have in common: three tables, and the columns that are named here.
import type { ColumnRef } from '../../engine/store/schema';

export const BLOCKS = 0;
export const TRANSACTIONS = 1;
export const EVENTS = 2;
/** The name of the dataset fact. */
export const CHAIN_ID = 'chain id';

export const ofEvent = (column: string): ColumnRef => ({ table: EVENTS, column });
export const ofTransaction = (column: string): ColumnRef => ({ table: TRANSACTIONS, column });

export const BLOCK_HASH: ColumnRef = { table: BLOCKS, column: 'hash' };
export const TRANSACTION_HASH = ofTransaction('hash');
export const SENDER = ofTransaction('from');
export const EMITTER = ofEvent('address');

/** Amounts are big-endian with no leading zero byte, so zero is empty and equal amounts are equal bytes. */
export function amountText(value: Buffer): string {
  return BigInt(`0x0${value.toString('hex')}`).toString();
}

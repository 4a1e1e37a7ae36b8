// Where the two JSON forms of a block keep their parts.
import { isObject, type JsonObject } from '../files/json-document';
import { BadRow } from '../files/report';

const SHOWN_CHARACTERS = 80;
const UNCONFIRMED: unknown[] = ['PENDING', 'PRE_CONFIRMED'];
const DROPPED: unknown[] = ['ABORTED', 'REVERTED', 'REJECTED'];

export interface Executed {
  transaction: JsonObject;
  receipt: JsonObject;
}

export function refuse(name: string, value: unknown, expected: string): never {
  if (value === undefined) throw new BadRow(`${name} is missing.`);
  throw new BadRow(`${name} is ${JSON.stringify(value).slice(0, SHOWN_CHARACTERS)}, not ${expected}.`);
}

export function objectIn(value: unknown, name: string): JsonObject {
  return isObject(value) ? value : refuse(name, value, 'an object');
}

export function listIn(value: unknown, name: string): unknown[] {
  return Array.isArray(value) ? value : refuse(name, value, 'a list');
}

export function countIn(value: unknown, name: string): number {
  const isCount = typeof value === 'number' && Number.isSafeInteger(value) && value >= 0;
  return isCount ? value : refuse(name, value, 'a whole number');
}

export function transactionsOf(block: JsonObject): Executed[] {
  const transactions = listIn(block.transactions, 'transactions');
  if ('transaction_receipts' in block) {
    const receipts = listIn(block.transaction_receipts, 'transaction_receipts');
    if (receipts.length !== transactions.length)
      throw new BadRow(`there are ${transactions.length} transactions but ${receipts.length} receipts.`);
    return transactions.map((transaction, at) => ({
      transaction: objectIn(transaction, 'a transaction'),
      receipt: objectIn(receipts[at], 'a receipt'),
    }));
  }
  return transactions.map((each) => {
    if (!isObject(each) || !isObject(each.receipt))
      throw new BadRow(
        'there are no receipts, and so no events. Fetch it with starknet_getBlockWithReceipts.',
      );
    return { transaction: objectIn(each.transaction, 'a transaction'), receipt: each.receipt };
  });
}

/** Why a block is not part of the chain's history, if it is not. */
export function whyDeclined({ status, block_hash: hash }: JsonObject): string | undefined {
  if (DROPPED.includes(status)) return `a block that the chain has dropped (${String(status)}).`;
  if (hash && !UNCONFIRMED.includes(status)) return undefined;
  return 'an unconfirmed block: it has no hash yet, and may still change. Fetch it again once it is accepted.';
}

// Records that hold others: blocks with transactions, receipts with logs. What they prove complete is
// marked last, and only if none of their rows was left out.
import { BLOCKS, LISTED_RECEIPT, LONE_RECEIPT, TRANSACTIONS } from '../../kinds/evm/schema';
import { isObject, type JsonObject } from '../files/json-document';
import { findLayout } from './layout';
import type { ObjectRows } from './object-rows';
import { LEFT_OUT } from './row-writer';
import { HASH_BYTES, isAbsent, toCount, toHex } from './values';

const HASH_ONLY = findLayout('transaction', ['transaction hash']);

/** Returns whether every log was written, and into `block` if that is known. */
function writeLogs(rows: ObjectRows, logs: unknown[], block = NaN, transaction = NaN): boolean {
  let isWhole = true;
  for (const log of logs) {
    const row = rows.write('log', log, block, transaction);
    if (row === LEFT_OUT || (!Number.isNaN(block) && rows.writer.key[BLOCKS] !== block)) isWhole = false;
  }
  return isWhole;
}

export interface Written {
  row: number;
  block: number;
  index: number;
  /** It is a receipt, and all of its logs were written. */
  hasLogs: boolean;
}

/** A transaction or a receipt, which share a row. */
export function writeTransaction(rows: ObjectRows, value: unknown, inBlock = NaN, position = NaN): Written {
  const { writer } = rows;
  const row = rows.write('transaction', value, inBlock, position);
  const block = writer.key[BLOCKS];
  const index = writer.key[TRANSACTIONS];
  const logs = row !== LEFT_OUT && isObject(value) ? value.logs : undefined;
  const hasLogs = Array.isArray(logs) && writeLogs(rows, logs, block, index);
  if (hasLogs) writer.transactions.numbers.receipt.set(row, LONE_RECEIPT);
  return { row, block, index, hasLogs };
}

/** Marks receipts as having come in a list from which none is missing. */
export function markListed(rows: ObjectRows, receipts: Written[]): void {
  for (const { row, hasLogs } of receipts) {
    if (hasLogs) rows.writer.transactions.numbers.receipt.set(row, LISTED_RECEIPT);
  }
}

/** A node's block, with the receipts or all the logs that were saved beside it. */
export function writeBlock(rows: ObjectRows, block: JsonObject, receipts: unknown, logs: unknown): void {
  const { writer } = rows;
  if (block.hash === null && Array.isArray(block.transactions)) {
    const message = 'the block is pending: it has no hash yet. Fetch it again by its number.';
    return writer.report.reject(message, rows.source.lineOf(block));
  }
  const row = rows.write('block', block);
  if (row === LEFT_OUT) return;
  const number = writer.key[BLOCKS];

  const count = writeTransactionList(rows, block, number);
  if (!Number.isNaN(count)) writer.blocks.numbers.transactionCount.set(row, count);

  let hasAllLogs = Array.isArray(logs) && writeLogs(rows, logs, number);
  if (Array.isArray(receipts)) {
    const written = receipts.map((receipt) => writeTransaction(rows, receipt, number));
    if (written.every((receipt) => receipt.row !== LEFT_OUT)) markListed(rows, written);
    hasAllLogs ||=
      written.length === count && written.every(({ hasLogs }) => hasLogs) && isRun(written, number);
  }
  if (hasAllLogs) writer.blocks.numbers.allLogs.set(row, 1);
}

/** Returns how many transactions the block has, or NaN if its list may not be whole. */
function writeTransactionList(rows: ObjectRows, block: JsonObject, number: number): number {
  const { transactions, gasUsed = block.gas_used } = block;
  if (!Array.isArray(transactions)) return NaN;
  // Some tools empty the list to save space.
  if (transactions.length === 0) return isAbsent(gasUsed) || toCount(gasUsed) === 0 ? 0 : NaN;
  const written = transactions.map((transaction: unknown, index): Written => {
    if (isObject(transaction)) dropStalePlace(rows, transaction, block.hash);
    if (typeof transaction !== 'string') return writeTransaction(rows, transaction, number, index);
    const row = rows.writer.write(HASH_ONLY, [transaction], rows.source.lineOf(block), number, index);
    return { row, block: number, index, hasLogs: false };
  });
  return isRun(written, number) ? written.length : NaN;
}

/** After a reorg, Polygon nodes list a state-sync transaction with the place that it had on the old branch. */
function dropStalePlace(rows: ObjectRows, transaction: JsonObject, blockHash: unknown): void {
  if (transaction.blockHash === blockHash) return;
  const [named, listing] = [transaction.blockHash, blockHash].map((hash) => toHex(hash, HASH_BYTES));
  if (!named || !listing || named === listing) return;
  transaction.blockHash = transaction.blockNumber = transaction.transactionIndex = null;
  const message =
    'a transaction names another block than the one that lists it. It was stored where it is listed.';
  rows.writer.report.note('stale transaction', rows.source.lineOf(transaction), () => message);
}

/** Whether these are transactions 0 to n - 1 of the block, in any order. */
function isRun(written: Written[], number: number): boolean {
  const inPlace = written.filter(
    ({ row, block, index }) => row !== LEFT_OUT && block === number && index < written.length,
  );
  return new Set(inPlace.map(({ index }) => index)).size === written.length;
}

/** A line of an SQD portal stream. Its lists are filtered, so they prove nothing complete. */
export function writePortalBlock(rows: ObjectRows, { header, transactions, logs }: JsonObject): void {
  if (rows.write('block', header) === LEFT_OUT) return;
  const number = rows.writer.key[BLOCKS];
  if (Array.isArray(transactions)) for (const each of transactions) rows.write('transaction', each, number);
  if (Array.isArray(logs)) writeLogs(rows, logs, number);
}

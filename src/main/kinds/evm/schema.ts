import type { Batch } from '../../engine/store/batch';
import type { ColumnSchema, Schema } from '../../engine/store/schema';
import { extend, type Range } from '../../../shared/ranges';
import { amountText, BLOCKS, CHAIN_ID, EVENTS, TRANSACTIONS } from '../chain/tables';

export { BLOCKS, CHAIN_ID, EVENTS, TRANSACTIONS };
export const TOPICS = ['topic0', 'topic1', 'topic2', 'topic3'];

/** Values of a transaction's `receipt` column: its receipt came with its logs, by itself or in a list. */
export const LONE_RECEIPT = 1;
export const LISTED_RECEIPT = 2;

const number: ColumnSchema = { type: 'number' };
const evidence: ColumnSchema = { type: 'number', merge: 'greatest' };
const bytes: ColumnSchema = { type: 'bytes' };
const amount: ColumnSchema = { type: 'bytes', show: amountText };
const hash: ColumnSchema = { type: 'bytes', index: 'key', knownBy: 'hash' };
const account: ColumnSchema = { type: 'bytes', dictionary: 'accounts' };
const topic: ColumnSchema = { type: 'bytes', dictionary: 'topics', index: 'term', merge: 'strict' };

/** Keys are (block number, transaction index, log index). */
export const evmSchema: Schema = {
  name: 'evm',
  tables: [
    {
      name: 'blocks',
      noun: 'block',
      columns: {
        hash,
        parentHash: bytes,
        time: { ...number, knownBy: 'time' },
        miner: account,
        gasUsed: number,
        gasLimit: amount,
        baseFeePerGas: amount,
        difficulty: amount,
        size: number,
        extraData: bytes,
        stateRoot: bytes,
        transactionsRoot: bytes,
        receiptsRoot: bytes,
        // Nodes of one chain differ on whether system transactions are listed.
        transactionCount: evidence,
        // 1 if the block came with all of its logs.
        allLogs: evidence,
      },
    },
    {
      name: 'transactions',
      noun: 'transaction',
      columns: {
        hash,
        from: { ...account, knownBy: 'from' },
        // A transaction that creates a contract has none.
        to: { ...account, knownBy: 'from' },
        nonce: amount,
        value: amount,
        gas: amount,
        gasPrice: amount,
        maxFeePerGas: amount,
        maxPriorityFeePerGas: amount,
        input: bytes,
        // The signature, without which ethers refuses a transaction. Nodes spell one parity as 0 or 27.
        v: evidence,
        r: amount,
        s: amount,
        type: number,
        status: number,
        gasUsed: number,
        cumulativeGasUsed: number,
        effectiveGasPrice: amount,
        contractAddress: account,
        receipt: evidence,
      },
    },
    {
      name: 'events',
      noun: 'log',
      columns: {
        address: { type: 'bytes', dictionary: 'emitters', index: 'term', knownBy: 'address' },
        topic0: { ...topic, dictionary: 'types' },
        topic1: topic,
        topic2: topic,
        topic3: topic,
        data: { ...bytes, knownBy: 'data' },
      },
    },
  ],
  time: { table: BLOCKS, column: 'time' },
  type: { table: EVENTS, column: 'topic0' },
  cases: TRANSACTIONS,
  link: { own: 'hash', previous: 'parentHash' },
  provenComplete,
};

function provenComplete([blocks, transactions]: Batch): Range[][] {
  const complete: Range[][] = [[], [], []];
  const receipts: Float64Array | undefined = transactions.numbers.receipt;
  let end = 0;
  for (let row = 0; row < blocks.length; row++) {
    const block = blocks.keys[0][row];
    const start = end;
    let weakestReceipt = LISTED_RECEIPT;
    for (; transactions.keys[0][end] === block; end++) {
      weakestReceipt = Math.min(weakestReceipt, receipts?.[end] || 0);
    }
    const stored = end - start;
    const count = blocks.numbers.transactionCount?.[row] ?? NaN;
    const noHole = stored === 0 || transactions.keys[1][end - 1] === stored - 1;
    // Without the block's own count, a list of receipts tells where the transactions end, unless gas is left over.
    const gasLeft =
      (blocks.numbers.gasUsed?.[row] ?? NaN) - (transactions.numbers.cumulativeGasUsed?.[end - 1] || NaN);
    const isListed = stored > 0 && weakestReceipt === LISTED_RECEIPT && !(gasLeft > 0);
    const hasEnd = Number.isNaN(count) ? isListed : stored >= count;
    const allTransactions = noHole && hasEnd;

    if (blocks.bytes.parentHash?.valid[row] || !Number.isNaN(count)) extend(complete[BLOCKS], block);
    if (allTransactions) extend(complete[TRANSACTIONS], block);
    if (blocks.numbers.allLogs?.[row] || (allTransactions && weakestReceipt > 0)) {
      extend(complete[EVENTS], block);
    }
  }
  return complete;
}

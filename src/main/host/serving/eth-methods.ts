import { includes } from '../../../shared/ranges';
import { findRow } from '../../engine/query/lookup';
import type { Version } from '../../engine/query/version';
import { rowNumbers } from '../../engine/store/row-numbers';
import type { SegmentReader } from '../../engine/store/segment-reader';
import type { StoredRow } from '../../engine/store/stored-row';
import { BLOCKS, EVENTS, TRANSACTIONS } from '../../kinds/evm/schema';
import { getLogs } from './eth-logs';
import { headOf, positional, readBlockName, readHash, readQuantity, unexpected } from './eth-params';
import { blockNamed, rowWithHash } from './eth-rows';
import { RPC_FIELDS } from './evm-fields';
import { jsonText } from './json-bytes';
import { objectWriter, writeList, type JsonField, type JsonFields, type RowWriter } from './json-columns';
import { isRecord, JsonText, type RpcError, type RpcMethod, type RpcMethods } from './json-rpc';
import { chainIdOf, notStored } from './not-stored';
import type { Reading } from './open-replies';

const HASH_CHARACTERS = 66;

type Find = (argument: unknown, reading: Reading) => StoredRow | undefined | Promise<StoredRow | undefined>;

const blockByNumber: Find = (name, { version }) => blockNamed(version, readBlockName(0, name));
const blockByHash: Find = (hash, reading) => rowWithHash(reading, BLOCKS, readHash(0, hash));
const transactionByHash: Find = (hash, reading) => rowWithHash(reading, TRANSACTIONS, readHash(0, hash));
/** EIP-1898 also allows `{blockHash}` and `{blockNumber}`. */
const blockByEither: Find = (given, reading) => {
  const name = isRecord(given) ? (given.blockHash ?? given.blockNumber) : given;
  return (typeof name === 'string' && name.length === HASH_CHARACTERS ? blockByHash : blockByNumber)(
    name,
    reading,
  );
};

/** A method that finds a row by its first argument, and answers null if there is none. */
function lookup(
  find: Find,
  write: (row: StoredRow, version: Version, second: unknown) => string,
  [required, most] = [1, 1],
): RpcMethod {
  return async (params, reading) => {
    const [first, second] = positional(params, required, most);
    const row = await find(first, reading);
    return row ? new JsonText([write(row, reading.version, second)]) : null;
  };
}

const hex = (value: number | bigint): string => `0x${value.toString(16)}`;
const isWhole = (version: Version, table: number, { key }: StoredRow): boolean =>
  includes(version.complete(table), key[0]);

function objectOf({ segment, table, row }: StoredRow, fields: JsonFields): string {
  return jsonText((out) => objectWriter(segment.open(), table, fields)(row, out));
}

/** A field that lists the rows of the next table. */
function childrenField(table: number, item: (reader: SegmentReader) => RowWriter): JsonField {
  return {
    table,
    open(reader) {
      const write = item(reader);
      return (row, out) => {
        writeList(rowNumbers(reader.descendants(table, [[row, row]], table + 1)), write, out);
        return true;
      };
    },
  };
}

const RECEIPT = {
  ...RPC_FIELDS.receipt,
  logs: childrenField(TRANSACTIONS, (reader) => objectWriter(reader, EVENTS, RPC_FIELDS.log)),
};
const WITH_HASHES = {
  ...RPC_FIELDS.block,
  transactions: childrenField(BLOCKS, (reader) => {
    const hash = RPC_FIELDS.transaction.hash.open(reader);
    return (row, out) => hash(row, out) || out.ascii('null');
  }),
};
const WITH_TRANSACTIONS = {
  ...RPC_FIELDS.block,
  transactions: childrenField(BLOCKS, (reader) => objectWriter(reader, TRANSACTIONS, RPC_FIELDS.transaction)),
};

/** A list of some of its transactions would pass for all of them, so such a block has no list. */
function writeBlock(block: StoredRow, version: Version, isFull: unknown): string {
  if (isFull != null && typeof isFull !== 'boolean') throw unexpected(1, isFull, 'true or false');
  if (!isWhole(version, TRANSACTIONS, block)) return objectOf(block, RPC_FIELDS.block);
  return objectOf(block, isFull ? WITH_TRANSACTIONS : WITH_HASHES);
}

function lacks(version: Version, what: string, { key: [block] }: StoredRow): RpcError {
  return notStored(version, what, [[block, block]]);
}

function countTransactions(block: StoredRow, version: Version): string {
  const count = isWhole(version, TRANSACTIONS, block)
    ? block.countBelow(TRANSACTIONS)
    : block.number('transactionCount');
  if (count === null) throw lacks(version, 'the transactions of', block);
  return `"${hex(count)}"`;
}

function writeTransactionAt(block: StoredRow, version: Version, index: unknown): string {
  const transaction = findRow(version, [block.key[0], readQuantity(1, index)]);
  if (transaction) return objectOf(transaction, RPC_FIELDS.transaction);
  if (isWhole(version, TRANSACTIONS, block)) return 'null';
  throw lacks(version, 'the transactions of', block);
}

function hasReceipt(version: Version, transaction: StoredRow): boolean {
  if (transaction.number('receipt')) return true;
  const hasOutcome = transaction.number('status') !== null || transaction.number('gasUsed') !== null;
  return hasOutcome && isWhole(version, EVENTS, transaction);
}

function writeReceipt(transaction: StoredRow, version: Version): string {
  if (!hasReceipt(version, transaction)) throw lacks(version, 'the receipts of', transaction);
  return objectOf(transaction, RECEIPT);
}

function writeReceipts(block: StoredRow, version: Version): string {
  const transactions = block.children(0, Infinity);
  if (!isWhole(version, TRANSACTIONS, block) || !transactions.every((each) => hasReceipt(version, each)))
    throw lacks(version, 'the receipts of', block);
  const write = objectWriter(block.segment.open(), TRANSACTIONS, RECEIPT);
  return jsonText((out) => writeList(rowNumbers(block.rowsBelow(TRANSACTIONS)), write, out));
}

export const ethMethods: RpcMethods = {
  eth_getLogs: getLogs,
  eth_blockNumber: (_, { version }) => hex(headOf(version)),
  eth_chainId: (_, { version }) => hex(BigInt(chainIdOf(version))),
  net_version: (_, { version }) => chainIdOf(version),
  web3_clientVersion: () => 'Wakeline',
  eth_getBlockByNumber: lookup(blockByNumber, writeBlock, [1, 2]),
  eth_getBlockByHash: lookup(blockByHash, writeBlock, [1, 2]),
  eth_getBlockTransactionCountByNumber: lookup(blockByNumber, countTransactions),
  eth_getBlockTransactionCountByHash: lookup(blockByHash, countTransactions),
  eth_getTransactionByBlockNumberAndIndex: lookup(blockByNumber, writeTransactionAt, [2, 2]),
  eth_getTransactionByBlockHashAndIndex: lookup(blockByHash, writeTransactionAt, [2, 2]),
  eth_getTransactionByHash: lookup(transactionByHash, (row) => objectOf(row, RPC_FIELDS.transaction)),
  eth_getTransactionReceipt: lookup(transactionByHash, writeReceipt),
  eth_getBlockReceipts: lookup(blockByEither, writeReceipts),
};

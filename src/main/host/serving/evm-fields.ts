// The stored fields of an EVM chain under their usual names, as JSON-RPC and the stream protocol write them.
import { KEY } from '../../engine/store/schema';
import type { SegmentReader } from '../../engine/store/segment-reader';
import { BLOCKS, EVENTS, TOPICS, TRANSACTIONS } from '../../kinds/evm/schema';
import { Literal } from '../text-bytes';
import {
  bytesField,
  decimalField as decimal,
  hexField as data,
  listField,
  numberField,
  type Cell,
  type JsonField,
  type JsonFields,
} from './json-columns';

const SIGHASH_DIGITS = 8;
const FALSE = new Literal('false');

const amount = (table: number, column: string): JsonField =>
  bytesField(table, column, (hex) => `"0x${(hex[0] === '0' ? hex.slice(1) : hex) || '0'}"`);
const quantity = (table: number, column: string): JsonField =>
  numberField(table, column, (out, value) => out.quantity(value));

function each(table: number, field: typeof data, columns: string[]): JsonFields {
  return Object.fromEntries(columns.map((column) => [column, field(table, column)]));
}

/** Null, rather than unknown, where the row has `witness`: that never comes without it. */
function nullWith(field: JsonField, witness: JsonField): JsonField {
  const open = (reader: SegmentReader): Cell => {
    const [value, known] = [field.open(reader), witness.open(reader)];
    return (row, out) => {
      const start = out.length;
      if (value(row, out)) return true;
      if (!known(row, out)) return false;
      out.length = start;
      out.ascii('null');
      return true;
    };
  };
  return { table: field.table, open };
}

const topics = listField(
  EVENTS,
  TOPICS.map((column) => data(EVENTS, column)),
);
const from = data(TRANSACTIONS, 'from');
const to = nullWith(data(TRANSACTIONS, 'to'), from);
const transactionHash = data(TRANSACTIONS, 'hash');
const gasUsed = quantity(TRANSACTIONS, 'gasUsed');

/** A transaction with a recipient creates no contract. One without may have an address that was not stored. */
const contractAddress = nullWith(data(TRANSACTIONS, 'contractAddress'), data(TRANSACTIONS, 'to'));

const header = {
  ...each(BLOCKS, data, ['hash', 'parentHash', 'miner', 'extraData']),
  ...each(BLOCKS, data, ['stateRoot', 'transactionsRoot', 'receiptsRoot']),
  ...each(BLOCKS, amount, ['gasLimit', 'baseFeePerGas', 'difficulty']),
  gasUsed: quantity(BLOCKS, 'gasUsed'),
};
const call = {
  hash: transactionHash,
  from,
  to,
  input: data(TRANSACTIONS, 'input'),
  ...each(TRANSACTIONS, amount, ['value', 'gas', 'gasPrice', 'maxFeePerGas', 'maxPriorityFeePerGas']),
  v: quantity(TRANSACTIONS, 'v'),
};
const outcome = {
  gasUsed,
  cumulativeGasUsed: quantity(TRANSACTIONS, 'cumulativeGasUsed'),
  effectiveGasPrice: amount(TRANSACTIONS, 'effectiveGasPrice'),
  contractAddress,
};
const event = { transactionHash, address: data(EVENTS, 'address'), topics, data: data(EVENTS, 'data') };

const place = {
  blockNumber: quantity(BLOCKS, KEY),
  blockHash: data(BLOCKS, 'hash'),
  transactionIndex: quantity(TRANSACTIONS, KEY),
};
const blockTimestamp = quantity(BLOCKS, 'time');
const type = quantity(TRANSACTIONS, 'type');

export const RPC_FIELDS = {
  block: {
    number: place.blockNumber,
    timestamp: blockTimestamp,
    size: quantity(BLOCKS, 'size'),
    ...header,
  },
  transaction: {
    ...place,
    blockTimestamp,
    type,
    ...call,
    ...each(TRANSACTIONS, amount, ['nonce', 'r', 's']),
  },
  receipt: {
    ...place,
    transactionHash,
    type,
    from,
    to,
    status: quantity(TRANSACTIONS, 'status'),
    ...outcome,
  },
  log: {
    ...place,
    blockTimestamp,
    logIndex: quantity(EVENTS, KEY),
    ...event,
    // What a fork removes is gone from the store.
    removed: numberField(BLOCKS, KEY, (out) => out.literal(FALSE)),
  },
} satisfies Record<string, JsonFields>;

const word = (table: number, column: string): JsonField =>
  bytesField(table, column, (hex) => `"0x${hex.padStart(64, '0')}"`);
const transactionIndex = decimal(TRANSACTIONS, KEY);

export const STREAM_FIELDS = {
  block: {
    number: decimal(BLOCKS, KEY),
    timestamp: decimal(BLOCKS, 'time'),
    size: decimal(BLOCKS, 'size'),
    ...header,
  },
  transaction: {
    transactionIndex,
    ...call,
    ...outcome,
    ...each(TRANSACTIONS, decimal, ['type', 'status']),
    ...each(TRANSACTIONS, word, ['r', 's']),
    nonce: bytesField(TRANSACTIONS, 'nonce', (hex) => BigInt(`0x0${hex}`).toString()),
    sighash: bytesField(TRANSACTIONS, 'input', (hex) =>
      hex.length < SIGHASH_DIGITS ? 'null' : `"0x${hex.slice(0, SIGHASH_DIGITS)}"`,
    ),
  },
  log: { logIndex: decimal(EVENTS, KEY), transactionIndex, ...event },
} satisfies Record<string, JsonFields>;

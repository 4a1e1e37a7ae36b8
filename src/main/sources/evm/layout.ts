import { plainName, type RowKind } from './record-kind';

export type ValueType = 'hash' | 'address' | 'bytes' | 'amount' | 'count' | 'flag' | 'transaction type';

/** A column of the schema that is copied from one cell. */
export interface Detail {
  column: string;
  type: ValueType;
  cell: number;
}

/** Beyond the end of any row, so that a field which the file lacks reads as undefined. */
export const NO_CELL = 2 ** 24;

/** Which cell holds each field, for all rows with the same header or keys. */
export interface Layout {
  kind: RowKind;
  names: readonly string[];
  /** The cells that any field is read from. */
  used: number[];
  blockNumber: number;
  blockHash: number;
  time: number;
  transactionIndex: number;
  transactionHash: number;
  logIndex: number;
  address: number;
  data: number;
  topics: number;
  /** For files with a column for each topic. */
  topicCells: number[];
  removed: number;
  chainId: number;
  /** A signature's `v`, which in a transaction of the first type tells the chain. */
  v: number;
  details: Detail[];
}

/** For each column: its type, then the names it goes by besides its own, in order of preference. */
const DETAILS: Record<RowKind, Record<string, [ValueType, ...string[]]>> = {
  block: {
    parentHash: ['hash'],
    miner: ['address', 'author'],
    stateRoot: ['hash'],
    transactionsRoot: ['hash'],
    receiptsRoot: ['hash'],
    gasUsed: ['count'],
    gasLimit: ['amount'],
    baseFeePerGas: ['amount'],
    difficulty: ['amount'],
    size: ['count'],
    extraData: ['bytes'],
    transactionCount: ['count', 'txcount'],
  },
  transaction: {
    from: ['address', 'fromaddress'],
    to: ['address', 'toaddress'],
    contractAddress: ['address', 'receiptcontractaddress'],
    nonce: ['amount'],
    value: ['amount'],
    gas: ['amount', 'gaslimit'],
    gasPrice: ['amount'],
    maxFeePerGas: ['amount'],
    maxPriorityFeePerGas: ['amount'],
    input: ['bytes', 'data'],
    type: ['transaction type', 'transactiontype'],
    status: ['flag', 'receiptstatus', 'txreceiptstatus', 'success'],
    gasUsed: ['count', 'receiptgasused'],
    cumulativeGasUsed: ['count', 'receiptcumulativegasused'],
    effectiveGasPrice: ['amount', 'receipteffectivegasprice'],
    v: ['count'],
    r: ['amount'],
    s: ['amount'],
  },
  log: {},
};

// cryo and BigQuery give exact copies of an amount under these suffixes.
const AMOUNT_SUFFIXES = ['string', 'str', 'lossless', 'binary', ''];

export function findLayout(kind: RowKind, names: readonly string[]): Layout {
  const plain = names.map(plainName);
  const used = new Set<number>();
  const find = (...wanted: string[]): number => {
    const cell = wanted.map((name) => plain.indexOf(name)).find((index) => index >= 0);
    if (cell !== undefined) used.add(cell);
    return cell ?? NO_CELL;
  };
  /** A record calls its own key and hash by short names. */
  const own = (owner: RowKind, name: string): string[] => (kind === owner ? [name] : []);
  const inLog = (...wanted: string[]): number => (kind === 'log' ? find(...wanted) : NO_CELL);
  // Dune once counted topics from 1.
  const firstTopic = plain.includes('topic4') && !plain.includes('topic0') ? 1 : 0;

  const details = Object.entries(DETAILS[kind]).map(([column, [type, ...others]]) => {
    // In ethereum-etl, `type` is the kind of record, so `transaction_type` goes first.
    const wanted = column === 'type' ? [...others, column] : [plainName(column), ...others];
    const suffixes = type === 'amount' ? AMOUNT_SUFFIXES : [''];
    return { column, type, cell: find(...wanted.flatMap((name) => suffixes.map((end) => name + end))) };
  });
  const fields = {
    blockNumber: find('blocknumber', ...own('block', 'number'), 'blockheight', 'blockno', 'block'),
    blockHash: find('blockhash', ...own('block', 'hash')),
    time: find('blocktimestamp', 'blocktime', 'timestamp', 'unixtimestamp', 'time'),
    transactionIndex: find('transactionindex', 'txindex', ...own('transaction', 'index')),
    transactionHash: find('transactionhash', 'txhash', ...own('transaction', 'hash')),
    logIndex: inLog('logindex', 'index'),
    address: inLog('address', 'contractaddress'),
    data: inLog('data'),
    topics: inLog('topics'),
    topicCells: [0, 1, 2, 3].map((position) => inLog(`topic${position + firstTopic}`)),
    removed: inLog('removed'),
    chainId: find('chainid'),
    v: kind === 'transaction' ? find('v') : NO_CELL,
  };
  return { kind, names, ...fields, used: [...used], details: details.filter(({ cell }) => cell !== NO_CELL) };
}

/** A name that the layout reads and that a header has twice. */
export function repeatedName({ names, used }: Layout): string | undefined {
  const plain = names.map(plainName);
  return names.find((_, cell) => used.includes(cell) && plain.lastIndexOf(plain[cell]) !== cell);
}

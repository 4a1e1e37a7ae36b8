export type RowKind = 'block' | 'transaction' | 'log';
/** `decoded`: an event after ABI decoding. `foreign`: anything else, such as a trace. */
export type RecordKind = RowKind | 'decoded' | 'foreign';

/** `blockNumber`, `block_number` and `Block Number` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

const TOPICS = ['topics', 'topic0', 'topic1'];
const LOG_PLACE = ['logindex', 'blocknumber', 'transactionhash', 'txhash'];
const DECODED = ['logindex', 'evtindex', 'evttxhash', 'evtblocknumber', 'tokenaddress', 'tokensymbol'];
// Traces and state changes name their transaction, but their `from`, `to` and `value` are not its own.
const INSIDE_TRANSACTION = [
  'traceaddress',
  'traceid',
  'tracetype',
  'subtraces',
  'calltype',
  'transferindex',
  'createindex',
  'fromvalue',
  'calltxhash',
];
const TRANSACTION_PLACE = ['transactionindex', 'txindex', 'transactionhash', 'txhash'];
const TRANSACTION_DETAIL = [
  'from',
  'fromaddress',
  'to',
  'toaddress',
  'input',
  'gasprice',
  'cumulativegasused',
  'effectivegasprice',
  'logs',
];
const BLOCK_DETAIL = [
  'hash',
  'blockhash',
  'parenthash',
  'miner',
  'gasused',
  'timestamp',
  'blocktimestamp',
  'blocktime',
];
const HEADER_ONLY = ['parenthash', 'miner', 'extradata', 'stateroot'];

/** What a record is, going by the names of its fields. */
export function recordKind(names: readonly string[]): RecordKind {
  const plain = new Set(names.map(plainName));
  const has = (...wanted: string[]): boolean => wanted.some((name) => plain.has(name));

  // When cryo decodes, it keeps topic0 and drops the other topics.
  if (!has('topic1') && names.some((name) => name.startsWith('event__'))) return 'decoded';
  if (has(...TOPICS) && (has(...LOG_PLACE) || (has('address') && has('data')))) return 'log';
  if (has('logindex') && has('data') && !has('args', 'event')) return 'log';
  if (has(...DECODED)) return 'decoded';
  if (has(...INSIDE_TRANSACTION)) return 'foreign';

  const hasBlockNumber = has('blocknumber');
  if (has(...TRANSACTION_PLACE) || (has('hash') && hasBlockNumber && !has(...HEADER_ONLY))) {
    const isBare = plain.size <= 5 && has('transactionindex', 'txindex') && !has('address');
    const hasDetail =
      has(...TRANSACTION_DETAIL) || (has(...TRANSACTION_PLACE) && has('status', 'gasused', 'nonce'));
    return hasDetail || isBare ? 'transaction' : 'foreign';
  }
  if (has('number', 'blocknumber') && has(...HEADER_ONLY)) return 'block';
  // A number and a time alone could be anything, so the number must be called a block's.
  const isBlockLike = hasBlockNumber ? has(...BLOCK_DETAIL) : has('number') && has('hash', 'blockhash');
  return isBlockLike && !has('address', 'contractaddress') ? 'block' : 'foreign';
}

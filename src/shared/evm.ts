// EVM records as the API gives them. Hex is lower case, amounts are decimal strings in wei, times are
// ISO UTC, and null means that no imported file gave the field.

/** Integers are decimal strings. A struct is an object, or an array if its members have no names. */
export type ArgValue = string | boolean | ArgValue[] | { [member: string]: ArgValue };

export interface EvmEvent {
  /** `BLOCK-TX-INDEX` */
  id: string;
  time: string | null;
  /** The first topic, or `(anonymous)`. */
  type: string;
  label: string;
  /** The transaction's hash, or `BLOCK-TX` while that is unknown. */
  case: string;
  blockNumber: number;
  blockHash: string | null;
  transactionHash: string | null;
  transactionIndex: number;
  logIndex: number;
  address: string | null;
  topics: string[];
  data: string | null;
  /** In the order of the signature. Absent if no ABI fits the event. An unnamed argument is `_` and its position. */
  args?: Record<string, ArgValue>;
  /** The Solidity type of each of `args`, or `hash` where a topic holds only the hash of the value. */
  argTypes?: Record<string, string>;
  /** Which of `args` are amounts of the emitting contract's own token. */
  tokenAmounts?: string[];
}

export interface EvmBlock {
  number: number;
  hash: string | null;
  parentHash: string | null;
  time: string | null;
  miner: string | null;
  gasUsed: number | null;
  gasLimit: string | null;
  baseFeePerGas: string | null;
  difficulty: string | null;
  size: number | null;
  extraData: string | null;
  stateRoot: string | null;
  transactionsRoot: string | null;
  receiptsRoot: string | null;
  /** On the chain; fewer may be stored. */
  transactionCount: number | null;
}

export interface EvmTransaction {
  blockNumber: number;
  transactionIndex: number;
  hash: string | null;
  from: string | null;
  to: string | null;
  nonce: string | null;
  value: string | null;
  gas: string | null;
  gasPrice: string | null;
  maxFeePerGas: string | null;
  maxPriorityFeePerGas: string | null;
  input: string | null;
  type: number | null;
  status: number | null;
  gasUsed: number | null;
  cumulativeGasUsed: number | null;
  effectiveGasPrice: string | null;
  contractAddress: string | null;
  /** How many of its events are stored. */
  events: number;
}

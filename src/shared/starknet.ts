// Starknet records as the API gives them. Felts are lower-case hex in short form, amounts are decimal strings, times
// are ISO UTC, and null means that no source gave the field.

export interface StarknetEvent {
  /** `BLOCK-TX-INDEX` */
  id: string;
  time: string | null;
  /** The first key, or `(anonymous)`. */
  type: string;
  label: string;
  /** The transaction's hash. */
  case: string;
  blockNumber: number;
  blockHash: string | null;
  transactionHash: string | null;
  transactionIndex: number;
  /** Within its transaction. */
  eventIndex: number;
  address: string;
  keys: string[];
  data: string[];
}

export interface StarknetBlock {
  number: number;
  hash: string | null;
  parentHash: string | null;
  time: string | null;
  sequencer: string | null;
  stateRoot: string | null;
  version: string | null;
  transactionCount: number | null;
}

export interface StarknetTransaction {
  blockNumber: number;
  transactionIndex: number;
  hash: string | null;
  /** Such as INVOKE or L1_HANDLER. */
  type: string | null;
  /** The account. */
  from: string | null;
  /** 1 if it succeeded, 0 if it reverted. */
  status: number | null;
  revertReason: string | null;
  fee: string | null;
  feeUnit: string | null;
  /** How many of its events are stored. */
  events: number;
}

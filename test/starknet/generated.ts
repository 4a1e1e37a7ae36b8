// A small Starknet chain made from numbers, in the form that nodes give it.
import { times } from '../support/records';

export const PRIME = 2n ** 251n + 17n * 2n ** 192n + 1n;
export const TRANSFER = '0x99cd8bde557814842a3121e8ddfd433a539b8c9f14bf31ebf108d12e6196e9';

export const felt = (value: number | bigint) => `0x${value.toString(16)}`;
export const padded = (text: string) => `0x${text.slice(2).toUpperCase().padStart(64, '0')}`;
export const blockHash = (number: number, branch = 0) => felt(2n ** 245n + BigInt(number * 16 + branch));
export const transactionHash = (number: number, index: number, branch = 0) =>
  felt(2n ** 250n + BigInt((number * 1000 + index) * 16 + branch));

export interface Emitted {
  from_address: string;
  keys: string[];
  data: string[];
}

export const event = (from_address: string, keys: string[], data: string[] = []): Emitted => ({
  from_address,
  keys,
  data,
});

/** `events` has a list for each transaction. */
export function nodeBlock(number: number, events: Emitted[][], branch = 0, parentBranch = branch) {
  return {
    status: 'ACCEPTED_ON_L2',
    block_hash: blockHash(number, branch),
    parent_hash: number === 0 ? '0x0' : blockHash(number - 1, parentBranch),
    block_number: number,
    new_root: felt(number + 1),
    timestamp: 1_700_000_000 + number * 3600,
    sequencer_address: '0x5e9',
    starknet_version: '0.14.0',
    transactions: events.map((emitted, index) => ({
      transaction: { type: 'INVOKE', version: '0x3', sender_address: felt(0xacc0 + index) },
      receipt: {
        transaction_hash: transactionHash(number, index, branch),
        actual_fee: { amount: felt(2n ** 70n + 1n), unit: 'FRI' },
        execution_status: 'SUCCEEDED',
        events: emitted,
      },
    })),
  };
}

export type NodeBlock = ReturnType<typeof nodeBlock>;

export function feederBlock({ parent_hash, new_root, transactions, ...rest }: NodeBlock) {
  return {
    ...rest,
    parent_block_hash: parent_hash,
    state_root: new_root,
    transactions: transactions.map(({ transaction, receipt }) => ({
      ...transaction,
      type: 'INVOKE_FUNCTION',
      transaction_hash: receipt.transaction_hash,
    })),
    transaction_receipts: transactions.map(({ receipt }) => ({
      ...receipt,
      actual_fee: receipt.actual_fee.amount,
    })),
  };
}

/** Three events a block. */
export const plainChain = (length: number) =>
  times(length, (number) =>
    nodeBlock(number, [
      [event('0xa', [TRANSFER], [felt(number)]), event('0xb', ['0x1', felt(number)])],
      [event('0xa', [])],
    ]),
  );

/** As `starknet_getEvents` lists them. */
export const eventsOf = (blocks: NodeBlock[]) =>
  blocks.flatMap(({ block_number, block_hash, transactions }) =>
    transactions.flatMap(({ receipt }, transaction_index) =>
      receipt.events.map((emitted, event_index) => ({
        ...emitted,
        block_number,
        block_hash,
        transaction_hash: receipt.transaction_hash,
        transaction_index,
        event_index,
      })),
    ),
  );

// A true chain, and the partial views of it that sources deliver.
import fc from 'fast-check';
import { BatchBuilder } from '../../../src/main/engine/store/batch-builder';
import { topicOf } from '../../../src/main/kinds/evm/topic';
import { evmSchema } from '../../../src/main/kinds/evm/schema';
import { address, blockHash, transactionHash, word } from '../../support/records';

const topic = (signature: string) => `0x${topicOf(signature).toString('hex')}`;
export const LABELS = {
  [topic('Transfer(address,address,uint256)')]: 'Transfer',
  [topic('Deposit(address,uint256)')]: 'Deposit',
  [topic('Deposit(address,address,uint256,uint256)')]: 'Deposit',
  [`0x${'ab'.repeat(32)}`]: '0xabababab',
};
export const LAST_BLOCK = 39;
export const timeOf = (block: number) => Date.UTC(2024, 0, 1) / 1000 + block * 4 * 3600;

export const someNumber = fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 30 }));
export const someBlock = fc.integer({ min: 0, max: LAST_BLOCK });
export const someType = fc.constantFrom(...Object.keys(LABELS));

const someLog = fc.record({
  transaction: fc.integer({ min: 0, max: 2 }),
  address: someNumber.map(address),
  topics: fc.oneof(
    { weight: 1, arbitrary: fc.constant<string[]>([]) },
    {
      weight: 9,
      arbitrary: fc
        .tuple(someType, fc.array(someNumber.map(word), { maxLength: 3 }))
        .map((parts) => parts.flat()),
    },
  ),
  data: fc.constantFrom('0x', '0x00', '0x01ff', `0x${'07'.repeat(200)}`),
});

export interface TrueLog {
  blockNumber: number;
  transactionIndex: number;
  logIndex: number;
  address: string;
  topics: string[];
  data: string;
}

export const someBlocks = fc.array(fc.array(someLog, { maxLength: 7 }), {
  minLength: LAST_BLOCK + 1,
  maxLength: LAST_BLOCK + 1,
});
type Blocks = typeof someBlocks extends fc.Arbitrary<infer T> ? T : never;

export class TrueChain {
  /** For each block, the fork that made it. */
  private readonly branches = Array<number>(LAST_BLOCK + 1).fill(0);
  private forks = 0;
  readonly orphans = new Set<string>();

  constructor(private readonly blocks: Blocks) {}

  /** Blocks from `from` on get other hashes and logs. Their transactions are mined again under the same hashes. */
  fork(from: number) {
    for (let block = from; block <= LAST_BLOCK; block++) this.orphans.add(this.hashOf(block));
    this.branches.fill(++this.forks, from);
  }

  hashOf(block: number) {
    return blockHash(block + 100 * (this.branches[block] ?? 0));
  }

  logsOf(blockNumber: number): TrueLog[] {
    return this.blocks[(blockNumber + 7 * this.branches[blockNumber]) % this.blocks.length]
      .toSorted((a, b) => a.transaction - b.transaction)
      .map(({ transaction, ...log }, logIndex) => ({
        blockNumber,
        transactionIndex: transaction,
        logIndex,
        ...log,
      }));
  }
}

/** What one source says of one block: its header, both whole, or some logs with or without hashes and emitters. */
export const someView = fc.record({
  block: someBlock,
  shape: fc.constantFrom('header', 'whole', 'logs', 'logs', 'poor logs'),
  picks: fc.integer({ min: 1, max: 127 }),
});
export type View = typeof someView extends fc.Arbitrary<infer T> ? T : never;

export interface Delivery {
  block: number;
  header?: { number: number; hash: string; parentHash: string; timestamp: number };
  logs: (Omit<TrueLog, 'address'> & { address?: string; blockHash?: string; transactionHash?: string })[];
  isWhole: boolean;
}

export function deliver(chain: TrueChain, { block, shape, picks }: View): Delivery {
  const header = {
    number: block,
    hash: chain.hashOf(block),
    parentHash: chain.hashOf(block - 1),
    timestamp: timeOf(block),
  };
  if (shape === 'header') return { block, header, logs: [], isWhole: false };
  const logs = chain
    .logsOf(block)
    .filter((_, index) => shape === 'whole' || picks & (1 << index))
    .map((log) =>
      shape === 'poor logs'
        ? { ...log, address: undefined }
        : { ...log, blockHash: header.hash, transactionHash: transactionHash(block, log.transactionIndex) },
    );
  return shape === 'whole' ? { block, header, logs, isWhole: true } : { block, logs, isWhole: false };
}

export function toRecords(deliveries: Delivery[]) {
  return deliveries.flatMap(({ header, logs, isWhole }): unknown[] =>
    isWhole ? [{ block: header, logs }] : header ? [header] : logs,
  );
}

export function toBatch(deliveries: Delivery[]) {
  const builder = new BatchBuilder(evmSchema);
  const [blocks, transactions, events] = builder.tables;
  const setHex = (table, column: string, row: number, hex?: string) =>
    hex && table.bytes[column].setHex(row, hex, 2);
  for (const { block, header, logs, isWhole } of deliveries) {
    if (header) {
      const row = blocks.add(1, [block]);
      setHex(blocks, 'hash', row, header.hash);
      setHex(blocks, 'parentHash', row, header.parentHash);
      blocks.numbers.time.set(row, header.timestamp);
      if (isWhole) blocks.numbers.allLogs.set(row, 1);
    }
    for (const log of logs) {
      const key = [block, log.transactionIndex, log.logIndex];
      setHex(blocks, 'hash', blocks.add(1, key), log.blockHash);
      setHex(transactions, 'hash', transactions.add(1, key), log.transactionHash);
      const row = events.add(1, key);
      setHex(events, 'address', row, log.address);
      setHex(events, 'data', row, log.data);
      log.topics.forEach((value, position) => setHex(events, `topic${position}`, row, value));
    }
  }
  return builder.finish();
}

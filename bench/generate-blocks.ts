// A linked chain as batches, for benchmarks that need more blocks than files could bring in good time.
import type { Engine } from '../src/main/engine/engine';
import type { Batch } from '../src/main/engine/store/batch';
import { BatchBuilder } from '../src/main/engine/store/batch-builder';
import { mix } from '../src/main/engine/store/fingerprint';
import { evmSchema } from '../src/main/kinds/evm/schema';

export const BLOCK_LOGS = 100;
const TRANSACTION_LOGS = 4;
const HISTORY_BATCH_BLOCKS = 500;

const word = Buffer.alloc(32);
const words = new Uint32Array(word.buffer, word.byteOffset, 8);

/** Noise that two numbers determine. It holds until the next call. */
function noise(a: number, b: number): Buffer {
  for (let at = 0; at < words.length; at++) words[at] = mix(mix(a * 8 + at) ^ b);
  return word;
}

export const transactionHash = (block: number, index: number): string =>
  `0x${noise(block, index + 1).toString('hex')}`;

export function blockBatch(from: number, count: number): Batch {
  const builder = new BatchBuilder(evmSchema);
  const [blocks, transactions, events] = builder.tables;
  for (let block = from; block < from + count; block++) {
    const row = blocks.add(0, [block]);
    blocks.bytes.hash.set(row, noise(block, 0));
    blocks.bytes.parentHash.set(row, noise(block - 1, 0));
    blocks.numbers.time.set(row, 1_700_000_000 + block * 12);
    blocks.numbers.allLogs.set(row, 1);
    for (let index = 0; index < BLOCK_LOGS; index++) {
      const key = [block, Math.floor(index / TRANSACTION_LOGS), index];
      if (index % TRANSACTION_LOGS === 0)
        transactions.bytes.hash.set(transactions.add(0, key), noise(block, key[1] + 1));
      const log = events.add(0, key);
      const dice = mix(block * BLOCK_LOGS + index);
      const skewed = (among: number): number => Math.floor(among ** ((dice % 1000) / 1000));
      events.bytes.address.set(log, noise(skewed(20_000), -1).subarray(12));
      events.bytes.topic0.set(log, noise(skewed(40), -2));
      events.bytes.topic1.set(log, noise((dice >>> 10) % 5000, -3).fill(0, 0, 12));
      events.bytes.data.set(log, noise(dice, -4).fill(0, 0, 28));
    }
  }
  return builder.finish();
}

/** As a follower commits them. */
export function appendBlocks(engine: Engine, dataset: string, batch: Batch): Promise<unknown> {
  return engine.append(engine.datasetFor(dataset, 'evm'), batch, {
    claims: [],
    facts: [],
    inputLabels: [''],
    following: {},
  });
}

/** Returns the number of the next block. */
export async function appendHistory(engine: Engine, dataset: string, events: number): Promise<number> {
  const blocks = Math.ceil(events / BLOCK_LOGS);
  for (let from = 0; from < blocks; from += HISTORY_BATCH_BLOCKS)
    await appendBlocks(engine, dataset, blockBatch(from, Math.min(HISTORY_BATCH_BLOCKS, blocks - from)));
  return blocks;
}

// A Starknet chain in which every event is a function of its number, so that answers can be checked without a copy.
import { createHash } from 'node:crypto';
import type { Batch } from '../src/main/engine/store/batch';
import { BatchBuilder } from '../src/main/engine/store/batch-builder';
import { mix } from '../src/main/engine/store/fingerprint';
import { FELT_BYTES } from '../src/main/kinds/starknet/felt';
import { starknetSchema } from '../src/main/kinds/starknet/schema';

export const EVENTS_PER_BLOCK = 100;
export const EVENTS_PER_TRANSACTION = 4;

function felts(name: string, length: number): Buffer[] {
  return Array.from({ length }, (_, at) =>
    createHash('sha256')
      .update(name + at)
      .digest()
      .fill(1, 0, 1),
  );
}

export const CONTRACTS = felts('contract', 5000);
export const SELECTORS = felts('selector', 200);
export const ACCOUNTS = felts('account', 200_000);

const draw = (event: number, part: number): number => mix(mix(event) + Math.imul(part, 0x9e3779b9));

/** Early items come up far more often, as popular contracts do. */
function favour(items: Buffer[], event: number, part: number): Buffer {
  return items[Math.floor((draw(event, part) / 2 ** 32) ** 4 * items.length)];
}

/** Every other event has two accounts among its keys. */
export function eventAt(event: number): { address: Buffer; keys: Buffer[] } {
  const keys = [favour(SELECTORS, event, 2)];
  if (event % 2 === 0) keys.push(favour(ACCOUNTS, event, 3), favour(ACCOUNTS, event, 4));
  return { address: favour(CONTRACTS, event, 1), keys };
}

export function generateBlocks(from: number, before: number): Batch {
  const builder = new BatchBuilder(starknetSchema);
  const [blocks, transactions, events] = builder.tables;
  const keyColumns = [events.bytes.key0, events.bytes.key1, events.bytes.key2];
  const data = Buffer.alloc(2 * FELT_BYTES);
  const hash = Buffer.alloc(FELT_BYTES);
  const hashOf = (number: number, salt: number): Buffer => {
    for (let at = 0; at < FELT_BYTES; at += 4) hash.writeUInt32BE(draw(number, salt + at), at);
    return hash.fill(1, 0, 1);
  };

  for (let number = from; number < before; number++) {
    const block = blocks.add(0, [number]);
    blocks.bytes.hash.set(block, hashOf(number, 100));
    blocks.bytes.parentHash.set(block, hashOf(number - 1, 100));
    blocks.numbers.time.set(block, 1_700_000_000 + number * 30);
    for (let at = 0; at < EVENTS_PER_BLOCK; at++) {
      const event = number * EVENTS_PER_BLOCK + at;
      const key = [number, Math.floor(at / EVENTS_PER_TRANSACTION), at % EVENTS_PER_TRANSACTION];
      if (key[2] === 0) transactions.bytes.hash.set(transactions.add(0, key), hashOf(event, 200));
      const row = events.add(0, key);
      const { address, keys } = eventAt(event);
      events.bytes.address.set(row, address);
      keys.forEach((value, position) => keyColumns[position].set(row, value));
      data.writeUInt32BE(draw(event, 5), FELT_BYTES - 4);
      events.bytes.data.set(row, data);
    }
  }
  return builder.finish();
}

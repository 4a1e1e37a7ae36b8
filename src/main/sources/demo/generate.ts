import { toOrigin } from '../../engine/store/batch';
import { BatchBuilder, type RowsBuilder } from '../../engine/store/batch-builder';
import { evmSchema, LISTED_RECEIPT, TOPICS } from '../../kinds/evm/schema';
import type { Parsed } from '../parsed';
import { BLOCK_SECONDS, SECONDS_PER_DAY, type DemoPart } from './calendar';
import { Dice } from './dice';
import { FLOWS, USERS, type DemoLog } from './flows';

const BLOCKS_PER_DAY = SECONDS_PER_DAY / BLOCK_SECONDS;
const GAS_LIMIT = Buffer.from('01c9c380', 'hex');
const ORIGIN = toOrigin(0, 0);
const NOTHING = Buffer.alloc(0);

const addressOf = (word: Buffer): Buffer => word.subarray(12);
const hashOf = (block: number): Buffer => (block < 0 ? Buffer.alloc(32) : new Dice(1, block).bytes(32));

/** A number of so many bytes, with no leading zero. */
function amount(dice: Dice, length: number): Buffer {
  return dice.bytes(length).fill(1 + dice.below(15), 0, 1);
}

export function generateDemo({ genesis, firstDay, days }: DemoPart): Parsed {
  const builder = new BatchBuilder(evmSchema);
  for (let day = firstDay; day < firstDay + days; day++) {
    const dice = new Dice(2, day);
    const mood = (day % 7 >= 5 ? 0.7 : 1) * (0.9 + dice.share() * 0.25);
    for (let slot = 0; slot < BLOCKS_PER_DAY; slot++) {
      const block = day * BLOCKS_PER_DAY + slot;
      const traffic = mood * (1 - 0.45 * Math.cos((2 * Math.PI * slot) / BLOCKS_PER_DAY));
      const flows = Object.values(FLOWS).flatMap((flow) =>
        Array.from({ length: dice.arrivals(flow.rate(day) * traffic) }, () => flow),
      );
      const calls = flows.map((flow) => {
        const user = dice.favour(USERS);
        return { user, logs: flow.logs(dice, user) };
      });
      addBlock(builder.tables, dice, block, genesis + block * BLOCK_SECONDS, calls);
    }
  }
  return { batch: builder.finish(), claims: [], facts: [], notices: {} };
}

function addBlock(
  [blocks, transactions, events]: RowsBuilder[],
  dice: Dice,
  block: number,
  time: number,
  calls: { user: Buffer; logs: DemoLog[] }[],
): void {
  const baseFee = amount(dice, 5);
  let gasUsed = 0;
  let logIndex = 0;
  calls.forEach(({ user, logs }, index) => {
    const gas = 21_000 + logs.length * (24_000 + dice.below(6000));
    const row = transactions.add(ORIGIN, [block, index]);
    const { bytes, numbers } = transactions;
    bytes.hash.set(row, dice.bytes(32));
    bytes.from.set(row, addressOf(user));
    bytes.to.set(row, addressOf(logs.at(-1)?.[0] ?? dice.favour(USERS)));
    bytes.value.set(row, logs.length === 0 ? amount(dice, 8) : NOTHING);
    bytes.effectiveGasPrice.set(row, baseFee);
    numbers.type.set(row, 2);
    numbers.status.set(row, 1);
    numbers.gasUsed.set(row, gas);
    numbers.cumulativeGasUsed.set(row, (gasUsed += gas));
    numbers.receipt.set(row, LISTED_RECEIPT);
    for (const log of logs) addLog(events, [block, index, logIndex++], log);
  });

  const row = blocks.add(ORIGIN, [block]);
  const { bytes, numbers } = blocks;
  bytes.hash.set(row, hashOf(block));
  bytes.parentHash.set(row, hashOf(block - 1));
  bytes.miner.set(row, addressOf(USERS[USERS.length - 1 - dice.below(12)]));
  bytes.gasLimit.set(row, GAS_LIMIT);
  bytes.baseFeePerGas.set(row, baseFee);
  numbers.time.set(row, time);
  numbers.gasUsed.set(row, gasUsed);
  numbers.transactionCount.set(row, calls.length);
}

function addLog(events: RowsBuilder, key: number[], [emitter, topics, data]: DemoLog): void {
  const row = events.add(ORIGIN, key);
  events.bytes.address.set(row, addressOf(emitter));
  topics.forEach((topic, position) => events.bytes[TOPICS[position]].set(row, topic));
  events.bytes.data.set(row, Buffer.concat(data));
}

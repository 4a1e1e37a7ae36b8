// A small chain as a node gives it, and filters on it.
import fc from 'fast-check';
import { Dice } from '../../src/main/sources/demo/dice';
import { hex, word } from '../support/anvil';

export const ADDRESSES = [1, 2, 3, 4].map((digit) => `0x${`a${digit}`.repeat(20)}`);
export const TOPICS = [1, 2, 3, 4].map(word);
export const SIGHASHES = ['0xa9059cbb', '0x095ea7b3'];

export const hashOf = (block: number, branch = 0) => word(branch * 2 ** 32 + block + 0x1000);

interface Options {
  branch?: number;
  /** The branch of the block before the first. */
  onBranch?: number;
  dataBytes?: number;
}

/** `{block, receipts}` for each block. */
export function chainOf(
  first: number,
  last: number,
  { branch = 0, onBranch = branch, dataBytes = 4 }: Options = {},
) {
  return Array.from({ length: last - first + 1 }, (_, at) => {
    const number = first + at;
    const dice = new Dice(number * 7919 + branch + 1);
    const pick = <T>(values: T[]) => values[dice.below(values.length)];
    const some = <T>(most: number, make: (index: number) => T) =>
      Array.from({ length: dice.below(most + 1) }, (_, index) => make(index));
    const blockHash = hashOf(number, branch);
    const timestamp = hex(1_700_000_000 + number * 12);
    let logIndex = 0;
    const both = some(3, (index) => {
      const hash = word(2 ** 48 + branch * 2 ** 32 + number * 16 + index);
      const place = { blockNumber: hex(number), blockHash, transactionIndex: hex(index) };
      const parties = { from: pick(ADDRESSES), to: pick([...ADDRESSES, null]) };
      const input = pick([...SIGHASHES.map((sighash) => `${sighash}00`), '0x']);
      const logs = some(3, () => ({
        ...place,
        blockTimestamp: timestamp,
        transactionHash: hash,
        logIndex: hex(logIndex++),
        address: pick(ADDRESSES),
        topics: some(4, () => pick(TOPICS)),
        data: `0x${hex(16 + branch)
          .slice(2)
          .repeat(dataBytes)}`,
        removed: false,
      }));
      return {
        transaction: {
          ...place,
          ...parties,
          hash,
          input,
          nonce: hex(dice.below(300)),
          value: hex(dice.below(2) * 10),
        },
        receipt: { ...place, ...parties, transactionHash: hash, status: '0x1', gasUsed: '0x5208', logs },
      };
    });
    const parentHash = hashOf(number - 1, at === 0 ? onBranch : branch);
    return {
      block: {
        number: hex(number),
        hash: blockHash,
        parentHash,
        timestamp,
        transactions: both.map((each) => each.transaction),
      },
      receipts: both.map((each) => each.receipt),
    };
  });
}

export type Chain = ReturnType<typeof chainOf>;
export const logsOf = (chain: Chain) => chain.flatMap(({ receipts }) => receipts.flatMap(({ logs }) => logs));

export const someOf = <T>(values: T[]) => fc.array(fc.constantFrom(...values), { maxLength: 3 });

/** Two block numbers in order. */
export const ranges = (first: number, last: number) =>
  fc
    .tuple(fc.integer({ min: first, max: last }), fc.integer({ min: first, max: last }))
    .map((ends) => ends.sort((a, b) => a - b));

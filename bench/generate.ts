// Seeded logs in the shape of mainnet's: skewed contracts and types, 0 to 4 topics, data that is mostly zeros.
import { closeSync, openSync, writeSync } from 'node:fs';
import { topicOf } from '../src/main/kinds/evm/topic';
import { Dice } from '../src/main/sources/demo/dice';

export const HITS_PER_RARE_ADDRESS = 7;
const RARE_ADDRESSES = 1801;
const SAMPLES = 6000;
const DAYS = 90;
const START = Date.UTC(2024, 0, 1) / 1000;

export interface GeneratedLogs {
  rareAddresses: string[];
  /** Most frequent first. */
  busyAddresses: string[];
  types: string[];
  transactionHashes: string[];
}

export function generateLogs(path: string, count: number, seed: number): GeneratedLogs {
  const dice = new Dice(seed);
  const hex = (length: number, width = length): string => dice.bytes(length, width).toString('hex');
  const many = <T>(length: number, make: () => T): T[] => Array.from({ length }, make);
  // Near to Zipf's law: the first item is drawn about as often as all from the 1,000th to the 2,000th.
  const skewed = <T>(items: T[]): T => items[Math.floor(items.length ** dice.share()) - 1];
  const quantity = (value: number): string => `"0x${value.toString(16)}"`;

  const addresses = many(50_000, () => `0x${hex(20)}`);
  const accounts = many(500_000, () => `"0x${hex(20, 32)}"`);
  const types = many(400, () => ({ topic: `0x${hex(32)}`, indexed: dice.below(4), words: dice.below(6) }));
  Object.assign(types[0], {
    topic: `0x${topicOf('Transfer(address,address,uint256)').toString('hex')}`,
    indexed: 2,
    words: 1,
  });
  const rareAddresses = many(RARE_ADDRESSES, () => `0x${hex(20)}`);
  const planted = new Map<number, string>();
  while (planted.size < Math.min(count / 2, RARE_ADDRESSES * HITS_PER_RARE_ADDRESS)) {
    const position = dice.below(count);
    if (!planted.has(position)) planted.set(position, rareAddresses[planted.size % RARE_ADDRESSES]);
  }

  const transactionHashes: string[] = [];
  const fd = openSync(path, 'w');
  for (let written = 0, block = 18_000_000; written < count; block++) {
    const time = START + Math.floor((written / count) * DAYS * 86_400);
    const blockFields = `"blockNumber":${quantity(block)},"blockHash":"0x${hex(32)}","blockTimestamp":${quantity(time)}`;
    const lines: string[] = [];
    for (
      let transaction = 0, end = 20 + dice.below(160);
      transaction < end && written < count;
      transaction++
    ) {
      const hash = `0x${hex(32)}`;
      if (dice.share() < (SAMPLES * 3) / count) transactionHashes.push(hash);
      for (let logs = 1 + Math.floor(dice.share() ** 2 * 9); logs > 0 && written < count; logs--) {
        const type = dice.share() < 0.4 ? types[0] : skewed(types);
        const topics =
          dice.share() < 0.001 ? [] : [`"${type.topic}"`, ...many(type.indexed, () => skewed(accounts))];
        const data = many(dice.share() < 0.002 ? 60 : type.words, () => hex(dice.below(13), 32)).join('');
        const address = planted.get(written++) ?? skewed(addresses);
        lines.push(
          `{"address":"${address}","topics":[${topics.join()}],"data":"0x${data}",${blockFields},` +
            `"transactionHash":"${hash}","transactionIndex":${quantity(transaction)},` +
            `"logIndex":${quantity(lines.length)},"removed":false}\n`,
        );
      }
    }
    writeSync(fd, lines.join(''));
  }
  closeSync(fd);
  // In file order, neighbours would share cached pages.
  transactionHashes.sort();
  return {
    rareAddresses,
    busyAddresses: addresses.slice(0, 40),
    types: types.map(({ topic }) => topic),
    transactionHashes,
  };
}

// npx tsx bench/arguments.ts [--events N] [--seed N]: filters on decoded arguments.
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { blobValue } from '@duckdb/node-api';
import { topicOf } from '../src/main/kinds/evm/topic';
import { Dice } from '../src/main/sources/demo/dice';
import { openEngine } from './doors';
import { Duck, quoted } from './duckdb';
import { contender, Report } from './report';

const { values } = parseArgs({
  options: { events: { type: 'string', default: '2000000' }, seed: { type: 'string', default: '1' } },
});
const dataset = 'logs';
const count = Number(values.events);
const dice = new Dice(Number(values.seed));
const hex = (length: number, width = length): string => dice.bytes(length, width).toString('hex');
const many = <T>(length: number, make: (at: number) => T): T[] => Array.from({ length }, (_, at) => make(at));
const skewed = <T>(items: T[]): T => items[Math.floor(items.length ** dice.share()) - 1];
const word = (value: bigint | string) => BigInt(value).toString(16).padStart(64, '0');
const blob = (digits: string) => blobValue(Buffer.from(digits, 'hex'));

const TRANSFER = topicOf('Transfer(address,address,uint256)').toString('hex');
const contracts = many(5000, () => `0x${hex(20)}`);
const wallets = many(200_000, () => `0x${hex(20)}`);
const otherTypes = many(200, () => hex(32));

/** Of the logs 45% are ERC-20 transfers and 5% ERC-721 transfers. */
function writeLogs(path: string): void {
  const file = openSync(path, 'w');
  for (let from = 0; from < count; from += 200) {
    const lines = many(Math.min(200, count - from), (logIndex) => {
      const share = dice.share();
      const topics = [
        share < 0.5 ? TRANSFER : skewed(otherTypes),
        word(skewed(wallets)),
        word(skewed(wallets)),
      ];
      if (share < 0.05) topics.push(hex(2, 32));
      const data = many(share < 0.05 ? 0 : share < 0.5 ? 1 : dice.below(6), () =>
        hex(1 + dice.below(11), 32),
      );
      return JSON.stringify({
        blockNumber: from / 200,
        transactionIndex: logIndex >> 2,
        logIndex,
        address: skewed(contracts),
        topics: topics.map((topic) => `0x${topic}`),
        data: `0x${data.join('')}`,
      });
    });
    writeSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}

const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  const file = join(folder, 'logs.ndjson');
  writeLogs(file);
  const { service, client } = await openEngine(join(folder, 'store'));
  await client('import', { dataset, paths: [file] });
  await client('setLabels', {
    dataset,
    labels: [{ address: contracts[1], name: 'Coin', symbol: 'COIN', decimals: 6 }],
  });
  await service.idle();
  const duck = await Duck.open(join(folder, 'logs.duckdb'));
  await duck.run(`CREATE TABLE logs AS SELECT unhex(address[3:]) AS address, unhex(data[3:]) AS data,
    ${many(4, (at) => `unhex(topics[${at + 1}][3:]) AS topic${at}`).join()}
    FROM read_json(${quoted(file)}, columns = {address: 'VARCHAR', data: 'VARCHAR', topics: 'VARCHAR[]'})`);

  const report = new Report(`${count.toLocaleString('en')} generated logs, counted by their arguments`);
  async function race<Term>(
    work: string,
    terms: Term[],
    query: (term: Term) => string,
    where: string,
    bound: (term: Term) => string,
  ): Promise<void> {
    const statement = await duck.prepare(
      `SELECT count(*)::INT FROM logs WHERE topic0 = unhex('${TRANSFER}') AND ${where}`,
    );
    await report.race(
      work,
      terms,
      contender(
        (term) => client('count', { dataset, query: query(term) }),
        (reply) => reply.count,
      ),
      contender(
        (term) => statement(blob(bound(term))),
        (rows) => rows[0][0],
      ),
    );
  }

  const amounts = many(9, (at) => BigInt(at + 1));
  const above = 'topic3 IS NULL AND data > ?';
  await race(
    'Transfers above an amount',
    amounts,
    (n) => `arg.value:>${n}e18`,
    above,
    (n) => word(n * 10n ** 18n),
  );
  await race(
    'The same in one token',
    amounts,
    (n) => `arg.value:>${n}000COIN`,
    `address = unhex('${contracts[1].slice(2)}') AND ${above}`,
    (n) => word(n * 10n ** 9n),
  );
  await race(
    'Transfers to a rare wallet',
    wallets.slice(20_000, 20_090),
    (to) => `arg.to:${to}`,
    'topic2 = ?',
    word,
  );
  await race('Transfers to a busy wallet', wallets.slice(0, 9), (to) => `arg.to:${to}`, 'topic2 = ?', word);
  duck.close();
  await service.close();
} finally {
  rmSync(folder, { recursive: true, force: true });
}

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { blobValue } from '@duckdb/node-api';
import type { EvmEvent } from '../src/shared/evm';
import type { Replies } from '../src/shared/replies';
import { Contest, type Question, type Setting } from './contest';
import { Duck, quoted, type Row } from './duckdb';
import { raceChainExport } from './export';
import { reportImportPeak } from './footprint';
import { HITS_PER_RARE_ADDRESS } from './generate';
import {
  BETWEEN_DAYS,
  count,
  dataset,
  dayChart,
  dayRanges,
  EVERYTHING,
  graph,
  variants,
  type Filter,
  type Table,
} from './questions';
import { timed } from './report';

const TOPICS = [1, 2, 3, 4]
  .map((position) => `unhex(topics[${position}][3:]) AS topic${position - 1}`)
  .join();
const TEXT_FIELDS =
  'address data blockNumber blockHash blockTimestamp transactionHash transactionIndex logIndex'.split(' ');
const load = (path: string): string => `
  CREATE TABLE logs AS SELECT
    blockNumber::UINTEGER AS block, transactionIndex::UINTEGER AS tx_index, logIndex::UINTEGER AS log_index,
    make_timestamp(blockTimestamp::BIGINT * 1000000) AS time, unhex(blockHash[3:]) AS block_hash,
    unhex(transactionHash[3:]) AS tx_hash, unhex(address[3:]) AS address, unhex(data[3:]) AS data, ${TOPICS}
  FROM read_json(${quoted(path)}, format = 'newline_delimited',
    columns = {topics: 'VARCHAR[]', ${TEXT_FIELDS.map((name) => `${name}: 'VARCHAR'`).join()}})`;
const INDEXES = ['address', 'tx_hash', 'block_hash'].map(
  (name) => `CREATE INDEX by_${name} ON logs (${name})`,
);

const blob = (hex: string) => blobValue(Buffer.from(hex.slice(2), 'hex'));
const hexOf = (value: unknown): string =>
  value ? `0x${Buffer.from(value as Uint8Array).toString('hex')}` : '(anonymous)';

const ourEvents = ({ events }: Replies['events']): unknown =>
  (events as EvmEvent[]).map((e) => [
    e.id,
    e.time,
    e.blockHash,
    e.transactionHash,
    e.address,
    e.data,
    ...e.topics,
  ]);
const theirEvents = (rows: Row[]): unknown =>
  rows.map((row) => [
    row.slice(0, 3).join('-'),
    (row[3] as Date).toISOString(),
    ...row.slice(4).filter(Boolean).map(hexOf),
  ]);

const LOGS: Table = {
  name: 'logs',
  type: 'topic0',
  showType: hexOf,
  case: 'block, tx_index',
  order: 'log_index',
};

const equal = (field: string, column = field): Filter => ({
  query: (hex) => `${field}:${hex}`,
  where: `${column} = ?`,
  bind: (hex) => [blob(hex)],
});
const without = (field: string, column = field): Filter => ({
  query: (hex) => `-${field}:${hex}`,
  where: `${column} IS DISTINCT FROM ?`,
  bind: (hex) => [blob(hex)],
});

/** A LIMIT where all hits fit on a page would keep DuckDB from using its index. */
const newest = ({ query, where, bind }: Filter, limit = ''): Question<Replies['events']> => ({
  ask: (client, term) => client('events', { dataset, query: query(term) }),
  ours: ourEvents,
  sql: `SELECT * FROM logs WHERE ${where} ORDER BY block DESC, log_index DESC ${limit}`,
  bind,
  theirs: theirEvents,
});

const placeOf = (column: string, parts: string[]): Question<Replies['resolve']> => ({
  ask: (client, text) => client('resolve', { text }),
  ours: ({ matches }) =>
    matches.map((match) => [match.blockNumber, match.transactionIndex].slice(0, parts.length)),
  sql: `SELECT ${parts.join()} FROM logs WHERE ${column} = ? LIMIT 1`,
  bind: (hex) => [blob(hex)],
  theirs: (rows) => rows,
});

/** Cuts a list into equal parts, so that no term is asked twice. */
const deal = (terms: string[], hands: number): string[][] =>
  Array.from({ length: hands }, (_, hand) => terms.filter((_term, at) => at % hands === hand));

async function termsOf(duck: Duck) {
  const values = (column: string, rest: string): Promise<string[]> =>
    duck.texts(
      `SELECT '0x' || lower(hex(${column})) FROM logs WHERE ${column} IS NOT NULL GROUP BY ${column} ${rest}`,
    );
  const common = (column: string, limit: number) =>
    values(column, `ORDER BY count(*) DESC, ${column} LIMIT ${limit}`);
  const rare = (column: string, limit: number) =>
    values(
      column,
      `HAVING count(*) <= ${HITS_PER_RARE_ADDRESS} ORDER BY count(*) DESC, hash(${column}) LIMIT ${limit}`,
    );
  const some = (column: string) => values(column, `ORDER BY hash(${column}) LIMIT 3000`);
  return {
    rareAddresses: deal(await rare('address', 1800), 4),
    rareTopics: deal(await rare('topic1', 600), 2),
    transactions: deal(await some('tx_hash'), 2),
    blocks: deal(await some('block_hash'), 2),
    busyAddresses: deal(await common('address', 54), 6),
    types: deal(await common('topic0', 36), 4),
    days: await dayRanges(duck, LOGS),
  };
}

/** Returns DuckDB's copy with ART indexes. */
async function raceImport(contest: Contest, { folder, file, report }: Setting): Promise<Duck> {
  const seconds = async (work: () => Promise<unknown>): Promise<number> => (await timed(work)).ms / 1000;
  const ourImport = await seconds(() => contest.client('import', { dataset, paths: [file] }));
  const ourIndexes = await seconds(() => contest.idle());
  const theirImport = await seconds(() => contest.duck.run(load(file)));
  const copy = join(folder, 'indexed.duckdb');
  copyFileSync(contest.duck.path, copy);
  const indexed = await Duck.open(copy);
  const theirIndexes = await seconds(() => indexed.run(INDEXES.join(';')));
  await indexed.run('CREATE INDEX by_topic1 ON logs (topic1)');
  report.row('Import, until durable and queryable', ourImport, theirImport, 's');
  report.row(
    'Import with all indexes (DuckDB: ART)',
    ourImport + ourIndexes,
    theirImport + theirIndexes,
    's',
  );
  contest.reportDisk();
  await reportImportPeak(report, folder, file);
  return indexed;
}

export async function benchChain(setting: Setting): Promise<void> {
  const contest = await Contest.open(setting);
  const art = { duck: await raceImport(contest, setting) };
  const { rareAddresses, rareTopics, transactions, blocks, busyAddresses, types, days } = await termsOf(
    contest.duck,
  );
  const [address, type] = [equal('address'), equal('type', 'topic0')];
  const [byTransaction, byBlock] = [
    placeOf('tx_hash', ['block', 'tx_index']),
    placeOf('block_hash', ['block']),
  ];

  await contest.race('Transaction hash (DuckDB: ART)', transactions[0], byTransaction, art);
  await contest.race('Block hash (DuckDB: ART)', blocks[0], byBlock, art);
  await contest.race('Rare address (DuckDB: scan)', rareAddresses[0], newest(address));
  await contest.race('Rare address (DuckDB: ART)', rareAddresses[1], newest(address), art);
  await contest.race('Rare topic (DuckDB: scan)', rareTopics[0], newest(equal('topic1')));
  await contest.race('Rare topic (DuckDB: ART)', rareTopics[1], newest(equal('topic1')), art);
  await contest.race(
    'Newest 100 of a busy contract',
    busyAddresses.slice(0, 3).flat(),
    newest(address, 'LIMIT 100'),
  );
  await contest.race('Count of a common type', types[0], count(LOGS, type));
  await contest.race('Count of a busy contract', busyAddresses[3], count(LOGS, address));
  await contest.race('Day chart of a common type', types[1], dayChart(LOGS, type));
  await contest.race('Day chart of a busy contract', busyAddresses[4], dayChart(LOGS, address));
  await contest.race('Graph of a twelfth of the days', days, graph(LOGS, BETWEEN_DAYS));
  await contest.race('Graph without one type', types[2], graph(LOGS, without('type', 'topic0')));
  await contest.race('Graph of a busy contract', busyAddresses[5], graph(LOGS, address));
  await contest.race(
    'Variants without one type',
    types[3].slice(0, 3),
    variants(LOGS, without('type', 'topic0')),
  );
  await contest.raceAfresh('Whole day chart, after opening', dayChart(LOGS, EVERYTHING));
  await contest.raceAfresh('Whole graph, after opening', graph(LOGS, EVERYTHING));
  if (setting.withExport)
    await raceChainExport({ ...setting, dataset, client: contest.client, duck: contest.duck });

  await contest.finishOverHttp(async (client) => {
    const [first, ...others] = rareAddresses[2];
    await contest.race('HTTP: rare address, first query after start', [first], newest(address), { client });
    await contest.race(
      'HTTP: rare address (DuckDB: scan)',
      [...others, ...rareAddresses[3]],
      newest(address),
      { client },
    );
    await contest.race('HTTP: transaction hash (DuckDB: ART)', transactions[1], byTransaction, {
      ...art,
      client,
    });
    await contest.race('HTTP: block hash (DuckDB: ART)', blocks[1], byBlock, { ...art, client });
    await contest.race('HTTP: whole day chart, first time', [''], dayChart(LOGS, EVERYTHING), { client });
    await contest.race('HTTP: whole graph, first time', [''], graph(LOGS, EVERYTHING), { client });
    await contest.race(
      'HTTP: graph without a busy contract',
      busyAddresses[0].slice(0, 3),
      graph(LOGS, without('address')),
      { client },
    );
  });
  art.duck.close();
}

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { blobValue } from '@duckdb/node-api';
import type { EvmEvent } from '../src/shared/evm';
import type { Replies } from '../src/shared/replies';
import { startServer } from '../test/support/cli';
import { httpClient, openEngine, type Client } from './doors';
import { Duck, quoted, type Row } from './duckdb';
import { generateLogs, HITS_PER_RARE_ADDRESS } from './generate';
import { contender, Report, timed, type Contender } from './report';

const dataset = 'logs';
const MB = 1e6;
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
const INDEXES = ['address', 'tx_hash', 'block_hash']
  .map((name) => `CREATE INDEX by_${name} ON logs (${name})`)
  .join(';');
const NEWEST_FIRST = 'ORDER BY block DESC, log_index DESC';
const days = (where: string): string =>
  `SELECT time::DATE, topic0, count(*)::INT FROM logs WHERE ${where} GROUP BY ALL`;
const edges = (where: string): string => `
  SELECT topic0, next, count(*)::INT FROM (
    SELECT topic0, lead(topic0) OVER case_order AS next, lead(log_index) OVER case_order AS next_index
    FROM logs WHERE ${where} WINDOW case_order AS (PARTITION BY block, tx_index ORDER BY log_index))
  WHERE next_index IS NOT NULL GROUP BY ALL`;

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
const ourDays = (reply: Replies['days']): unknown =>
  reply.days.flatMap(({ day, types }) => Object.entries(types).map((cell) => [day, ...cell].join())).sort();
const theirDays = (rows: Row[]): unknown =>
  rows
    .map(([day, type, count]) =>
      [(day as Date).toISOString().slice(0, 10), hexOf(type), count as number].join(),
    )
    .sort();
const ourEdges = (reply: Replies['dfg']): unknown =>
  reply.edges.map(({ from, to, count }) => [from, to, count].join()).sort();
const theirEdges = (rows: Row[]): unknown =>
  rows.map(([from, to, count]) => [hexOf(from), hexOf(to), count as number].join()).sort();

export async function benchChain(folder: string, count: number, seed: number): Promise<void> {
  const file = join(folder, 'logs.ndjson');
  const store = join(folder, 'store');
  const { rareAddresses, busyAddresses, types, transactionHashes } = generateLogs(file, count, seed);
  const size = Math.round(statSync(file).size / MB);
  const report = new Report(`${count.toLocaleString('en')} generated logs, ${size} MB of NDJSON`);

  const { service, client: engine } = await openEngine(store);
  const ourImport = await timed(() => engine('import', { dataset, paths: [file] }));
  const ourIndexes = await timed(() => service.idle());
  const duck = await Duck.open(join(folder, 'plain.duckdb'));
  const theirImport = await timed(() => duck.run(load(file)));
  const indexed = await Duck.open(join(folder, 'indexed.duckdb'));
  const theirIndexed = await timed(() => indexed.run(`${load(file)}; ${INDEXES}`));
  report.row('Import, until durable and queryable', ourImport.ms / 1000, theirImport.ms / 1000, 's');
  report.row(
    'Import with all indexes (DuckDB: ART)',
    (ourImport.ms + ourIndexes.ms) / 1000,
    theirIndexed.ms / 1000,
    's',
  );
  report.row(
    'Disk with all indexes (DuckDB: none)',
    (await engine('stats', { dataset })).bytes / MB,
    duck.bytes / MB,
    'MB',
  );

  const withBlob = async (
    peer: Duck,
    sql: string,
    normalise: (rows: Row[]) => unknown,
  ): Promise<Contender<string>> => {
    const statement = await peer.prepare(sql);
    return contender((hex) => statement(blob(hex)), normalise);
  };
  const byAddress = (client: Client): Contender<string> =>
    contender((address) => client('events', { dataset, query: `address:${address}` }), ourEvents);
  const byHash = (client: Client): Contender<string> =>
    contender(
      (text) => client('resolve', { text }),
      ({ matches }) => matches.map((match) => [match.blockNumber, match.transactionIndex]),
    );
  const allHits = `SELECT * FROM logs WHERE address = ? ${NEWEST_FIRST}`;
  const [scan, art] = [
    await withBlob(duck, allHits, theirEvents),
    await withBlob(indexed, allHits, theirEvents),
  ];
  const hashLookup = await withBlob(
    indexed,
    'SELECT block, tx_index FROM logs WHERE tx_hash = ? LIMIT 1',
    (rows) => rows,
  );
  const rare = `Rare address, ${HITS_PER_RARE_ADDRESS} hits`;

  await report.race(`${rare} (DuckDB: scan)`, rareAddresses.splice(0, 450), byAddress(engine), scan);
  await report.race(`${rare} (DuckDB: ART)`, rareAddresses.splice(0, 450), byAddress(engine), art);
  await report.race(
    'Transaction hash (DuckDB: ART)',
    transactionHashes.splice(0, 2000),
    byHash(engine),
    hashLookup,
  );
  await report.race(
    'Newest 100 of a busy contract',
    busyAddresses,
    byAddress(engine),
    await withBlob(duck, `${allHits} LIMIT 100`, theirEvents),
  );

  const busiest = busyAddresses.slice(0, 9);
  await report.race(
    'Count of a common type',
    types.slice(0, 9),
    contender(
      (type) => engine('count', { dataset, query: `type:${type}` }),
      ({ count }) => count,
    ),
    await withBlob(duck, 'SELECT count(*)::INT FROM logs WHERE topic0 = ?', (rows) => rows[0][0]),
  );
  await report.race(
    'Count of a busy contract',
    busiest,
    contender(
      (address) => engine('count', { dataset, query: `address:${address}` }),
      ({ count }) => count,
    ),
    await withBlob(duck, 'SELECT count(*)::INT FROM logs WHERE address = ?', (rows) => rows[0][0]),
  );
  await report.race(
    'Day chart of a busy contract',
    busiest,
    contender((address) => engine('days', { dataset, query: `address:${address}` }), ourDays),
    await withBlob(duck, days('address = ?'), theirDays),
  );
  await report.race(
    'Graph without a busy contract',
    busiest,
    contender((address) => engine('dfg', { dataset, query: `-address:${address}` }), ourEdges),
    await withBlob(duck, edges('address <> ?'), theirEdges),
  );
  await service.close();

  // In a new process, so that each whole chart is the first of its kind and nothing is remembered.
  const server = await startServer(store);
  try {
    const http = httpClient(server.url);
    await report.race(
      `${rare}, first request after start (DuckDB: scan, warm)`,
      rareAddresses.splice(0, 1),
      byAddress(http),
      scan,
    );
    await report.race(
      `${rare}, through HTTP (DuckDB: scan)`,
      rareAddresses.splice(0, 900),
      byAddress(http),
      scan,
    );
    await report.race(
      'Transaction hash, through HTTP (DuckDB: ART)',
      transactionHashes.splice(0, 2000),
      byHash(http),
      hashLookup,
    );
    const once = [undefined];
    const [allDays, allEdges] = [await duck.prepare(days('true')), await duck.prepare(edges('true'))];
    await report.race(
      'Whole day chart, first time, through HTTP',
      once,
      contender(() => http('days', { dataset }), ourDays),
      contender(() => allDays(), theirDays),
    );
    await report.race(
      'Whole graph, first time, through HTTP',
      once,
      contender(() => http('dfg', { dataset }), ourEdges),
      contender(() => allEdges(), theirEdges),
    );
  } finally {
    await server.stop();
    duck.close();
    indexed.close();
  }
}

// Export, beside DuckDB's COPY of the same columns and text, and beside the Parquet writer alone. Every file is synced.
import assert from 'node:assert/strict';
import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { DataType, RecordBatchReader, type Vector } from 'apache-arrow';
import { asyncBufferFromFile, parquetMetadataAsync } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { topicOf } from '../src/main/kinds/evm/topic';
import type { Client } from './doors';
import { quoted, type Duck } from './duckdb';
import { timed, type Report } from './report';

export interface ExportRace {
  client: Client;
  dataset: string;
  /** With the table `logs` of a chain, or `log`. */
  duck: Duck;
  report: Report;
  folder: string;
}

/** DuckDB's query for the export's rows. CSV spells times and whole doubles in its own way. */
type Rows = (spelling: Record<'time' | 'number', (column: string) => string>) => string;

const AS_TEXT: Parameters<Rows>[0] = {
  time: (column) => `strftime(${column}, '%Y-%m-%dT%H:%M:%S.%gZ')`,
  number: (column) => column,
};
const TYPED: Parameters<Rows>[0] = {
  time: (column) => `make_timestamptz(epoch_us(${column}))`,
  number: (column) => `${column}::DOUBLE`,
};
/** DuckDB writes Arrow only through an extension that it downloads. This too is typed columns, as they are. */
const PLAIN_PARQUET = 'FORMAT parquet, COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0';

const ask = async (duck: Duck, sql: string): Promise<unknown[][]> => (await duck.prepare(sql))();

/** How many rows there are, and a sum of their hashes. The file is then removed. */
async function digest(duck: Duck, path: string): Promise<unknown> {
  const rows = path.endsWith('.csv')
    ? `read_csv(${quoted(path)}, auto_detect = false, header = false, delim = '|', quote = '', columns = {line: 'VARCHAR'})`
    : `read_parquet(${quoted(path)})`;
  const [sums] = await ask(duck, `SELECT count(*), sum(hash(found)) FROM ${rows} AS found`);
  rmSync(path);
  return sums;
}

function sync(path: string): void {
  const file = openSync(path, 'r+');
  fsyncSync(file);
  closeSync(file);
}

function valuesOf(vector: Vector): unknown[] {
  // The library gives times as milliseconds in doubles.
  const ticks = DataType.isTimestamp(vector.type) ? vector.data[0].values : undefined;
  return Array.from({ length: vector.length }, (_, row) =>
    ticks && vector.isValid(row) ? ticks[row] : vector.get(row),
  );
}

/** Writes the rows of an Arrow file with the schema, groups and options of `model`. Only the writing is timed. */
async function writeWithLibrary(arrow: string, model: string, path: string): Promise<number> {
  const { schema, row_groups: groups } = await parquetMetadataAsync(await asyncBufferFromFile(model));
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({ writer: bytes, schema });
  const file = openSync(path, 'w');
  let ms = 0;
  const write = async (work: () => unknown): Promise<void> => {
    const step = await timed(async () => {
      await work();
      writeFileSync(file, bytes.getBytes());
      bytes.index = 0;
    });
    ms += step.ms;
  };
  const sizes = groups.map((group) => Number(group.num_rows));
  let held: unknown[][] = schema.slice(1).map(() => []);
  // Given a stream, the library would read the whole file first.
  const source = await open(arrow);
  for await (const batch of await RecordBatchReader.from(source)) {
    held = held.map((values, at) => values.concat(valuesOf(batch.getChildAt(at)!)));
    while (held[0].length >= sizes[0]) {
      const rowGroupSize = sizes.shift()!;
      const columnData = schema.slice(1).map(({ name, type }, at) => ({
        name,
        data: held[at].splice(0, rowGroupSize),
        statistics: type !== 'BYTE_ARRAY',
      }));
      await write(() => writer.write({ columnData, rowGroupSize }));
    }
  }
  await write(() => writer.finish());
  await write(() => fsyncSync(file));
  closeSync(file);
  await source.close();
  return ms;
}

async function race({ client, dataset, duck, report, folder }: ExportRace, rows: Rows): Promise<void> {
  const ours = async (name: string): Promise<[string, number]> => {
    const path = join(folder, name);
    return [path, (await timed(() => client('export', { dataset, path }))).ms / 1000];
  };
  const theirs = async (name: string, query: string, options: string): Promise<[unknown, number]> => {
    const path = join(folder, name);
    const { ms } = await timed(() =>
      ask(duck, `COPY (${query}) TO ${quoted(path)} (${options})`).then(() => sync(path)),
    );
    return [await digest(duck, path), ms / 1000];
  };

  const [csv, csvSeconds] = await ours('ours.csv');
  const lines = await digest(duck, csv);
  const [theirLines, copySeconds] = await theirs('theirs.csv', rows(AS_TEXT), "NEW_LINE '\\r\\n'");
  assert.deepEqual(lines, theirLines, 'The CSV files differ.');
  report.row('Export to CSV', csvSeconds, copySeconds, 's');

  const [expected, plainSeconds] = await theirs('theirs.parquet', rows(TYPED), PLAIN_PARQUET);
  const [arrow, arrowSeconds] = await ours('ours.arrow');
  const [parquet, parquetSeconds] = await ours('ours.parquet');
  const alone = join(folder, 'alone.parquet');
  const aloneSeconds = (await writeWithLibrary(arrow, parquet, alone)) / 1000;
  rmSync(arrow);
  assert.deepEqual(await digest(duck, alone), expected, 'The Arrow file differs.');
  assert.deepEqual(await digest(duck, parquet), expected, 'The Parquet file differs.');
  report.row('Export to Arrow (DuckDB: uncompressed plain Parquet)', arrowSeconds, plainSeconds, 's');
  report.row(
    'Export to Parquet (in place of DuckDB: hyparquet-writer alone)',
    parquetSeconds,
    aloneSeconds,
    's',
  );
}

/** The generated logs have one known type, ERC-20's `Transfer`, with amounts under 2^128. */
export function raceChainExport(setting: ExportRace): Promise<void> {
  const hex = (column: string): string => `'0x' || lower(hex(${column}))`;
  const isTransfer = `topic0 = unhex('${topicOf('Transfer(address,address,uint256)').toString('hex')}')`;
  const argument = (value: string): string => `CASE WHEN ${isTransfer} THEN ${value} END`;
  return race(
    setting,
    ({ time }) => `
      SELECT block::BIGINT AS block_number, ${hex('block_hash')} AS block_hash, ${time('time')} AS block_timestamp,
        tx_index::BIGINT AS transaction_index, ${hex('tx_hash')} AS transaction_hash, log_index::BIGINT AS log_index,
        ${['address', 'topic0', 'topic1', 'topic2', 'topic3', 'data'].map((name) => `${hex(name)} AS ${name}`).join()},
        ${hex('tx_hash')} AS "case",
        CASE WHEN ${isTransfer} THEN 'Transfer' ELSE coalesce(${hex('topic0[:4]')}, '(anonymous)') END AS activity,
        ${argument(hex('topic1[13:]'))} AS "arg.from", ${argument(hex('topic2[13:]'))} AS "arg.to",
        ${argument('data[17:32]::BIT::UHUGEINT::VARCHAR')} AS "arg.value", NULL::VARCHAR AS "arg.tokenId"
      FROM logs`,
  );
}

/** DuckDB is given the events' ids beforehand, as a stored column. Both write case by case. */
export async function raceLogExport(setting: ExportRace): Promise<void> {
  const { client, dataset, duck, folder } = setting;
  const path = join(folder, 'ids.csv');
  await client('export', { dataset, path });
  await duck.run(`
    CREATE TABLE ids AS SELECT "wakeline:id" AS id, "case" FROM read_csv(${quoted(path)}, all_varchar = true);
    CREATE TABLE named AS SELECT id, events.* EXCLUDE (arrival, place)
      FROM (SELECT *, rowid AS arrival, row_number() OVER (ORDER BY "case", time, rowid) AS place FROM log) AS events
      JOIN (SELECT id, row_number() OVER (ORDER BY "case", rowid) AS place FROM ids) USING (place) ORDER BY arrival;
    DROP TABLE ids`);
  rmSync(path);
  await race(
    setting,
    ({ time, number }) => `
      SELECT id AS "wakeline:id", "case", activity, ${time('time')} AS time, resource, ${number('amount')} AS amount
      FROM named ORDER BY "case", named.time, rowid`,
  );
  await duck.run('DROP TABLE named');
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, it } from 'vitest';
import { logs, rowsOf, tableLog } from './records';
import { read, scratch } from './support';

async function parquet(query: string, options = 'COMPRESSION snappy'): Promise<Buffer> {
  const path = join(scratch, 'made.parquet');
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run(`COPY (${query}) TO '${path}' (FORMAT parquet, ${options})`);
  connection.closeSync();
  database.closeSync();
  return readFileSync(path);
}

const list = (values: string[]) => `[${values.map((value) => `'${value}'`).join()}]::VARCHAR[]`;
const literal = (value: string | number | string[]) =>
  Array.isArray(value) ? list(value) : typeof value === 'string' ? `'${value}'` : value;
const table = logs.map((each) => ({ ...tableLog(each), topics: each.topics }));
const values = table.map((row) => `(${Object.values(row).map(literal).join()})`);
const LOGS = `(VALUES ${values.join()}) AS logs(${Object.keys(table[0]).join()})`;
const binary = (column: string, name = column) => `unhex(substr(${column}, 3)) AS ${name}`;

const BIGQUERY = `SELECT * REPLACE (to_timestamp(block_timestamp) AS block_timestamp) FROM ${LOGS}`;
const CRYO = `SELECT block_number::UINTEGER AS block_number, transaction_index, log_index::UBIGINT AS log_index,
  block_timestamp AS timestamp, ${['block_hash', 'transaction_hash', 'address', 'data'].map((name) => binary(name)).join()},
  ${[0, 1, 2, 3].map((position) => binary(`topics[${position + 1}]`, `topic${position}`)).join()}, 10 AS chain_id
  FROM ${LOGS}`;

describe('Parquet', () => {
  it.each([
    ['text, lists and timestamps', BIGQUERY, 'COMPRESSION zstd'],
    ['binary columns', CRYO, 'COMPRESSION lz4'],
  ])('%s: whole, in row ranges and gzipped', async (_, query, options) => {
    const file = await parquet(query, options);
    const whole = await read(file);
    expect(whole.rows).toEqual(rowsOf(logs));
    expect(whole.lines['9-1-3']).toBe(12);
    expect(await read(file, { chunkBytes: 100 })).toMatchObject({ rows: whole.rows, lines: whole.lines });
    expect(await read(gzipSync(file))).toEqual(whole);
  });

  it('keeps every digit of an amount', async () => {
    const { rows, notices } = await read(
      await parquet(`SELECT 7 AS block_number, 0 AS transaction_index, true AS success,
        '12345678901234567890123456789'::DECIMAL(38, 9) AS value, 123456789012345678::DECIMAL(18, 0) AS gas_price,
        unhex('0000ffffffffffffffffff') AS max_fee_per_gas_binary, 1.5::DECIMAL(9, 2) AS gas, 1e30::DOUBLE AS nonce`),
    );
    expect(rows.transactions['7-0']).toEqual({
      status: 1,
      value: 12345678901234567890123456789n.toString(16),
      gasPrice: `0${123456789012345678n.toString(16)}`,
      maxFeePerGas: 'ff'.repeat(9),
    });
    expect(notices.map(({ message }) => message.split(' ')[3])).toEqual(['nonce', 'gas']);
  });

  it('counts rows across row groups', async () => {
    const query = `SELECT i AS number, repeat('ab', CASE i WHEN 4999 THEN 31 ELSE 32 END) AS hash FROM range(6000) t(i)`;
    const file = await parquet(query, 'ROW_GROUP_SIZE 2048');
    await expect(read(file, { chunkBytes: 1000 })).rejects.toThrow(/^input, row 5000: hash/);
    const { rows } = await read(file, { chunkBytes: 1000, skipBadRows: true });
    expect(Object.keys(rows.blocks)).toHaveLength(5999);
  });

  it('refuses a file that is cut short', async () => {
    const file = await parquet(BIGQUERY);
    await expect(read(file.subarray(0, -20))).rejects.toMatchObject({ code: 'BAD_ROW' });
  });
});

// Real data, written in the shape of the generated files.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sharedData } from '../test/support/shared-data';
import { openEngine } from './doors';
import { Duck, quoted } from './duckdb';

/** The logs of consecutive blocks of Ethereum's mainnet. */
export function writeRealLogs(path: string): void {
  const text = gunzipSync(
    readFileSync(sharedData('evm/mainnet-17686110/blocks-receipts.ndjson.gz')),
  ).toString();
  const lines = text
    .trim()
    .split('\n')
    .flatMap((line) => {
      const { block, receipts } = JSON.parse(line) as {
        block: { timestamp: string };
        receipts: { logs: object[] }[];
      };
      return receipts.flatMap(({ logs }) =>
        logs.map((log) => JSON.stringify({ ...log, blockTimestamp: block.timestamp })),
      );
    });
  writeFileSync(path, `${lines.join('\n')}\n`);
}

/** The Road Traffic Fine Management log, with its amounts in cents. DuckDB reads no XES. */
export async function writeRealCases(path: string, folder: string): Promise<void> {
  const { service, client } = await openEngine(join(folder, 'xes-store'));
  const whole = join(folder, 'fines.csv');
  await client('import', { dataset: 'fines', paths: [sharedData('logs/roadtraffic.xes.gz')] });
  await client('export', { dataset: 'fines', path: whole });
  await service.close();
  const duck = await Duck.open(':memory:');
  await duck.run(`
    COPY (SELECT "case", activity, time, 'user' || "org:resource" AS resource, round(amount::DOUBLE * 100)::INTEGER AS amount
      FROM read_csv(${quoted(whole)}, all_varchar = true)) TO ${quoted(path)}`);
  duck.close();
}

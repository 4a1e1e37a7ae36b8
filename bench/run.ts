// npm run bench -- [--sets 100000,real,10000000] [--only chain,log,wide] [--seed N] [--skip-export]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '@duckdb/node-api';
import { hasSharedData } from '../test/support/shared-data';
import { benchChain } from './chain';
import { MB, readThrough } from './footprint';
import { generateLogs } from './generate';
import { generateCases } from './generate-cases';
import { benchLog } from './log';
import { writeRealCases, writeRealLogs } from './real-sets';
import { printTogether, Report } from './report';
import { benchWide } from './wide';

const { values } = parseArgs({
  options: {
    sets: { type: 'string', default: hasSharedData ? '100000,real,10000000' : '100000,10000000' },
    only: { type: 'string', default: 'chain,log,wide' },
    seed: { type: 'string', default: '1' },
    'skip-export': { type: 'boolean', default: false },
  },
});
const seed = Number(values.seed);
const KINDS = {
  chain: { name: 'logs.ndjson', generate: generateLogs, writeReal: writeRealLogs, bench: benchChain },
  log: { name: 'cases.csv', generate: generateCases, writeReal: writeRealCases, bench: benchLog },
};

async function inFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
  await work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, DuckDB ${version()}`,
);
const parts = values.only.split(',');
for (const [kind, { name, generate, writeReal, bench }] of Object.entries(KINDS)) {
  const reports = new Map<string, Report>();
  for (const set of parts.includes(kind) ? values.sets.split(',') : []) {
    await inFolder(async (folder) => {
      const file = join(folder, name);
      if (set === 'real') await writeReal(file, folder);
      else generate(file, Number(set), seed);
      readThrough([file]);
      const label = set === 'real' ? 'Real' : Number(set).toLocaleString('en');
      const report = new Report(
        `${label} events of a ${kind}, ${Math.round(statSync(file).size / MB)} MB of ${name}`,
      );
      reports.set(label, report);
      // DuckDB's query for an export decodes only what the generated logs hold.
      const withExport = set !== 'real' && !values['skip-export'];
      await bench({ folder, file, report, withExport });
    });
  }
  if (reports.size > 1) printTogether(`All sets of a ${kind}`, reports);
}
if (parts.includes('wide')) await inFolder((folder) => benchWide(folder, undefined, seed));

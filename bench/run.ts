// npm run bench -- [--events N] [--seed N] [--only chain|log]
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '@duckdb/node-api';
import { benchChain } from './chain';
import { benchLog } from './log';

const { values } = parseArgs({
  options: {
    events: { type: 'string', default: '2000000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
  },
});

console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, DuckDB ${version()}`,
);
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  for (const [name, bench] of Object.entries({ chain: benchChain, log: benchLog })) {
    if ((values.only ?? name) === name) await bench(folder, Number(values.events), Number(values.seed));
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

// npx tsx bench/follow.ts [--blocks N] [--logs N]: how fast a backfill is, from anvil and from another Wakeline.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Anvil, calls, hex } from '../test/support/anvil';
import { startServer } from '../test/support/cli';
import { openEngine } from './doors';
import { timed } from './report';

const dataset = 'chain';
const TRANSACTIONS_PER_BLOCK = 4;
const { values } = parseArgs({
  options: { blocks: { type: 'string', default: '2000' }, logs: { type: 'string', default: '100' } },
});
const blocks = Number(values.blocks);
const logsPerTransaction = Math.ceil(Number(values.logs) / TRANSACTIONS_PER_BLOCK);
const logs = blocks * TRANSACTIONS_PER_BLOCK * logsPerTransaction;

function row(work: string, ms: number, ...rest: string[]): void {
  const rate = (count: number): string => Math.round((count * 1000) / ms).toLocaleString('en');
  console.log(`| ${[work, `${(ms / 1000).toFixed(2)} s`, rate(blocks), rate(logs), ...rest].join(' | ')} |`);
}

/** The same blocks and receipts, four requests at a time, thrown away unparsed. */
async function download(url: string, last: number): Promise<void> {
  let next = 0;
  const work = async (): Promise<void> => {
    while (next <= last) {
      const batch = Array.from({ length: Math.min(16, last - next + 1) }, () => hex(next++)).flatMap(
        (block) => [
          { jsonrpc: '2.0', id: `b${block}`, method: 'eth_getBlockByNumber', params: [block, true] },
          { jsonrpc: '2.0', id: `r${block}`, method: 'eth_getBlockReceipts', params: [block] },
        ],
      );
      const headers = { 'content-type': 'application/json' };
      await (await fetch(url, { method: 'POST', headers, body: JSON.stringify(batch) })).arrayBuffer();
    }
  };
  await Promise.all([work(), work(), work(), work()]);
}

async function backfill(
  work: string,
  store: string,
  source: string,
  to: number,
  addresses?: string[],
): Promise<void> {
  const { service, client } = await openEngine(store);
  try {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    const before = process.cpuUsage();
    delay.enable();
    const { ms } = await timed(async () => {
      let status = await client('follow', { dataset, source, from: 0, to, addresses });
      while (status.state !== 'finished') {
        assert.notEqual(status.state, 'failed', status.lastError?.message);
        await sleep(10);
        [status] = (await client('sources', { dataset })).sources;
      }
    });
    delay.disable();
    const { user, system } = process.cpuUsage(before);
    assert.equal((await client('count', { dataset })).count, logs);
    row(work, ms, `${((user + system) / 1e6).toFixed(2)} s`, `${(delay.percentile(99) / 1e6).toFixed(1)} ms`);
  } finally {
    await service.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const anvil = await Anvil.start({ slotsInEpoch: 32, args: ['--prune-history'] });
try {
  const token = await anvil.deploy();
  for (let block = 0; block < blocks; block++) {
    const seed = (index: number): number => (block * TRANSACTIONS_PER_BLOCK + index) * logsPerTransaction;
    await anvil.send(
      ...Array.from({ length: TRANSACTIONS_PER_BLOCK }, (_, index) =>
        calls.scatter(token, logsPerTransaction, seed(index)),
      ),
    );
  }
  const last = await anvil.head();
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
  console.log(`\nBackfill of ${blocks} blocks with ${logs} logs\n`);
  console.log('| Work | Time | Blocks/s | Logs/s | Own CPU time | p99 delay of the engine thread |');
  console.log('| --- | --: | --: | --: | --: | --: |');
  row('Only downloading from anvil', (await timed(() => download(anvil.url, last))).ms, '', '');
  await backfill('Whole blocks from anvil', join(folder, 'whole'), anvil.url, last);
  await backfill('One contract from anvil', join(folder, 'contract'), anvil.url, last, [token]);
  const server = await startServer(join(folder, 'whole'));
  const stream = `${server.url}/datasets/${dataset}`;
  await backfill('Whole blocks from another Wakeline', join(folder, 'copy'), stream, last).finally(() =>
    server.stop(),
  );
} finally {
  await anvil.stop();
  rmSync(folder, { recursive: true, force: true });
}

// npx tsx bench/commits.ts [--events N] [--seconds N]
// How long one dataset's commits of a block take while 25 others take blocks too.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { openEngine } from './doors';
import { appendBlocks, appendHistory, BLOCK_LOGS, blockBatch } from './generate-blocks';
import { atRate, engineOf, quantile, round } from './latency';

const OTHERS = 25;
const OTHERS_EVERY_MS = 250;
const TIMED_EVERY_MS = 20;

const { values } = parseArgs({
  options: { events: { type: 'string', default: '1000000' }, seconds: { type: 'string', default: '30' } },
});

async function run(history: number, indexes: boolean): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
  const { service } = await openEngine(folder);
  try {
    const engine = engineOf(service);
    const first = await appendHistory(engine, 'timed', history);
    await service.idle();
    if (!indexes) await engine.scheduler.stop();
    const end = performance.now() + Number(values.seconds) * 1000;
    const follow = (dataset: string, next: number, everyMs: number): Promise<number[]> =>
      atRate(
        everyMs,
        () => performance.now() < end,
        () => {
          const batch = blockBatch(next++, 1);
          return () => appendBlocks(engine, dataset, batch);
        },
      );
    const others = Array.from({ length: OTHERS }, (_, at) =>
      sleep((at * OTHERS_EVERY_MS) / OTHERS).then(() =>
        follow(`other-${at}`, 0, OTHERS_EVERY_MS - OTHERS / 2 + at),
      ),
    );
    const [times] = await Promise.all([follow('timed', first, TIMED_EVERY_MS), ...others]);
    const built = engine.datasets.filter(
      ({ name, version }) => name !== 'timed' && version.indexes.length > 0,
    ).length;
    const cells = [
      history.toLocaleString('en'),
      indexes ? `running (${built} others indexed)` : 'paused',
      times.length,
    ];
    console.log(
      `| ${cells.join(' | ')} | ${[0.5, 0.99, 1].map((share) => `${round(quantile(times, share))} ms`).join(' | ')} |`,
    );
  } finally {
    await service.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

console.log(`Blocks of ${BLOCK_LOGS} logs. ${OTHERS} datasets take one every ${OTHERS_EVERY_MS} ms.\n`);
console.log(
  '| Stored events | Indexing | Commits | Median | p99 | Longest |\n| --: | --- | --: | --: | --: | --: |',
);
const events = Number(values.events);
await run(events, false);
await run(events, true);
await run(events * 10, true);

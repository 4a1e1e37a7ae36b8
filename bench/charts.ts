// npx tsx bench/charts.ts [--events N] [--seed N], after a build. What the engine takes for each chart.
import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Dice } from '../src/main/sources/demo/dice';
import { openEngine, type Client } from './doors';
import { generateLogs } from './generate';
import { timed } from './report';

const ROUNDS = 7;
const LOG_TYPES = 3000;
const DAYS = 90;
const BATCH = 100_000;

/** Cases of ten events over the same days as the chain, each step near the last or else any, skewed. */
function generateManyTypes(path: string, count: number, seed: number): void {
  const dice = new Dice(seed);
  appendFileSync(path, 'case,activity,time,team\n');
  for (let first = 0, type = 0; first < count; first += BATCH) {
    const lines = Array.from({ length: Math.min(BATCH, count - first) }, (_, at) => {
      const event = first + at;
      type = event % 10 ? (type + 1 + dice.below(4)) % LOG_TYPES : Math.floor(LOG_TYPES ** dice.share()) - 1;
      const time = new Date(Date.UTC(2024, 0, 1) + (event / count) * DAYS * 86_400_000).toISOString();
      return `C${Math.floor(event / 10)},Step ${type},${time.slice(0, 19)}Z,team${dice.below(20)}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

/** Each round asks something new, so that no answer is a remembered one. */
async function row(work: string, ask: (round: number) => Promise<object>): Promise<void> {
  const runs: { ms: number; result: object }[] = [];
  const before = process.cpuUsage();
  for (let round = 0; round < ROUNDS; round++) runs.push(await timed(() => ask(round)));
  const cpu = process.cpuUsage(before).user / 1000 / ROUNDS;
  const { ms, result } = runs.sort((a, b) => a.ms - b.ms)[ROUNDS >> 1];
  const kB = JSON.stringify(result).length / 1000;
  console.log(`| ${work} | ${ms.toFixed(1)} ms | ${cpu.toFixed(1)} ms | ${kB.toFixed(1)} kB |`);
}

async function bench(
  client: Client,
  dataset: string,
  field: string,
  fine: string,
  terms: string[],
): Promise<void> {
  const day = (round: number): string => `time:2024-02-${10 + round}`;
  const filters: [string, (round: number) => string][] = [
    ['all events', () => ''],
    ['a month', (round) => `time:2024-01-${10 + round}..2024-02-${10 + round}`],
    ['a day', day],
    [`one ${field}`, (round) => terms[round]],
    [`all but one ${field}`, (round) => `-${terms[round]}`],
  ];
  console.log(`\n| ${dataset} | Median | Mean CPU | Reply |\n| --- | --: | --: | --: |`);
  for (const [name, queryAt] of filters) {
    await row(`timeline, ${name}`, (round) => client('timeline', { dataset, query: queryAt(round) }));
    await row(`top ${field}, ${name}`, (round) =>
      client('topValues', { dataset, query: queryAt(round), field, limit: 10 }),
    );
    const selected = { dataset, query: queryAt(0) };
    const drawn = (await client('timeline', selected)).slots.reduce((sum, { count }) => sum + count, 0);
    assert.equal(drawn, (await client('count', selected)).count);
  }
  await row(`top ${fine}, all events`, () => client('topValues', { dataset, field: fine, limit: 10 }));
  await row(`what changed in a day, by ${field}`, (round) =>
    client('changes', { dataset, field, period: day(round), limit: 5 }),
  );
  await row('map, a day', (round) => client('map', { dataset, query: day(round) }));
  await row('map, a slider moved', (round) => client('map', { dataset, activities: 5 + round }));
}

const { values } = parseArgs({
  options: { events: { type: 'string', default: '10000000' }, seed: { type: 'string', default: '1' } },
});
const [events, seed] = [Number(values.events), Number(values.seed)];
console.log(
  `${events} events, ${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`,
);
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const { service, client } = await openEngine(join(folder, 'store'));
try {
  const load = async (dataset: string, path: string): Promise<void> => {
    await client('import', { dataset, paths: [path] });
    rmSync(path);
    await service.idle();
  };
  const { busyAddresses } = generateLogs(join(folder, 'logs.ndjson'), events, seed);
  await load('chain', join(folder, 'logs.ndjson'));
  await bench(
    client,
    'chain',
    'address',
    'tx',
    busyAddresses.map((address) => `address:${address}`),
  );
  generateManyTypes(join(folder, 'log.csv'), events, seed);
  await load('log', join(folder, 'log.csv'));
  await bench(
    client,
    'log',
    'team',
    'case',
    Array.from({ length: ROUNDS }, (_, team) => `team:team${team}`),
  );
} finally {
  await service.close();
  rmSync(folder, { recursive: true, force: true });
}

// npx tsx bench/scale.ts [--events N,N] [--memory MIB] [--keep FOLDER]
// What must not grow with the store. With --keep, stores that are in that folder already are not built again.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Dice } from '../src/main/sources/demo/dice';
import { startServer } from '../test/support/cli';
import { httpClient, openEngine, type Client } from './doors';
import { filesIn, peakMib, PRINTS_PEAK, readThrough } from './footprint';
import { appendHistory, BLOCK_LOGS, transactionHash } from './generate-blocks';
import { generateCases } from './generate-cases';
import { atRate, engineOf, quantile, round } from './latency';
import { timed } from './report';

const CLI = fileURLToPath(new URL('../out/main/cli.js', import.meta.url));
const CASE_EVENTS = 40;
const OPEN_CASES = 10_000;
const FRESH_EVENTS = 10_000_000;
const READ_EVERY_MS = 2;
const LOOKUPS = 9000;

const { values } = parseArgs({
  options: {
    events: { type: 'string', default: '10000000,100000000' },
    memory: { type: 'string', default: '1024' },
    keep: { type: 'string' },
  },
});
process.env.WAKELINE_MEMORY = values.memory;

type Figures = Record<string, string>;

function command(store: string, ...args: string[]): string {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [CLI, '--store', store, ...args], {
    encoding: 'utf8',
    env: { ...process.env, ...PRINTS_PEAK },
  });
  assert.equal(status, 0, stderr);
  return `${round((performance.now() - start) / 1000)} s, ${peakMib(stderr)} MiB`;
}

async function build(folder: string, events: number): Promise<Figures> {
  const [store, file] = [join(folder, 'store'), join(folder, 'cases.csv')];
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  generateCases(file, events, 1, CASE_EVENTS);
  const imported = command(store, 'import', 'log', file);
  rmSync(file);
  const { service } = await openEngine(store);
  await appendHistory(engineOf(service), 'chain', events);
  await service.close();
  return {
    '`import` of the log, with all indexes': imported,
    'Indexing the chain': command(store, 'compact', 'chain'),
  };
}

async function measure(folder: string, events: number): Promise<Figures> {
  const store = join(folder, 'store');
  const dice = new Dice(Date.now() % 1e6);
  const figures: Figures = {
    '`dfg`': command(store, 'dfg', 'log'),
    '`dfg` without one activity': command(store, 'dfg', 'log', '-type:"Step 4"'),
    '`count` of a resource and a range of amounts': command(
      store,
      'count',
      'log',
      'resource:user7 amount:>4000',
    ),
    '`events` with a word': command(store, 'events', 'log', `c${dice.below(events / CASE_EVENTS)}`),
  };
  readThrough(filesIn(join(store, 'data')));
  const opened = await timed(() => openEngine(store));
  const { service, client } = opened.result;
  figures['Opening the store, which holds both'] = `${round(opened.ms)} ms`;

  const readCase = async (ask = client): Promise<void> => {
    // Those that began last are not complete.
    const id = dice.below(events / CASE_EVENTS - 2 * OPEN_CASES);
    assert.equal((await ask('events', { dataset: 'log', query: `case:C${id}` })).events.length, CASE_EVENTS);
  };
  const findHash = async (ask = client): Promise<void> => {
    const block = dice.below(events / BLOCK_LOGS);
    const { matches } = await ask('resolve', { dataset: 'chain', text: transactionHash(block, 3) });
    assert.equal(matches[0].blockNumber, block);
  };
  const timeLookups = async (door: string, ask: Client): Promise<void> => {
    for (const [name, read] of Object.entries({
      [`One case's ${CASE_EVENTS} events`]: readCase,
      'A transaction hash': findHash,
    })) {
      const times: number[] = [];
      for (let done = 0; done < LOOKUPS; done++) times.push((await timed(() => read(ask))).ms);
      const warm = times.slice(LOOKUPS / 3);
      figures[`${name}${door}, median and p99`] = [0.5, 0.99]
        .map((share) => `${round(quantile(warm, share))} ms`)
        .join(', ');
    }
  };
  await timeLookups('', client);

  const engine = engineOf(service);
  const p99While = async (goesOn: () => boolean): Promise<string> => {
    const times = await atRate(READ_EVERY_MS, goesOn, () => readCase);
    return `${round(quantile(times, 0.99))} ms (${times.length} reads)`;
  };
  const forAWhile =
    (end = performance.now() + 10_000) =>
    () =>
      performance.now() < end;
  figures["p99 of a case's events, idle"] = await p99While(forAWhile());
  await engine.scheduler.foreground(() => appendHistory(engine, 'fresh', FRESH_EVENTS));
  const upkeep = engine.upkeepOf('fresh');
  figures['The same while another dataset is indexed'] = await p99While(forAWhile());
  assert(upkeep.hasWork, 'The indexes were done too soon.');
  let isCompacting = true;
  const compacting = client('compact', { dataset: 'fresh' }).finally(() => (isCompacting = false));
  figures['The same during its `compact`, which does not give way'] = await p99While(() => isCompacting);
  await compacting;
  await client('delete', { dataset: 'fresh' });
  await service.close();

  const server = await startServer(store);
  await timeLookups(' through HTTP', httpClient(server.url)).finally(() => server.child.kill());
  await server.finished;
  return figures;
}

const root = values.keep ?? mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  const sizes = values.events.split(',').map(Number);
  const columns: Figures[] = [];
  for (const events of sizes) {
    const folder = join(root, `${events}-${values.memory}`);
    const built = join(folder, 'built.json');
    if (!existsSync(built)) writeFileSync(built, JSON.stringify(await build(folder, events)));
    columns.push({ ...JSON.parse(readFileSync(built, 'utf8')), ...(await measure(folder, events)) });
  }
  console.log(
    `| Preset of ${values.memory} MiB | ${sizes.map((events) => `${events.toLocaleString('en')} events`).join(' | ')} |`,
  );
  console.log(`| --- |${' --: |'.repeat(sizes.length)}`);
  for (const name of Object.keys(columns[0]))
    console.log(`| ${name} | ${columns.map((figures) => figures[name]).join(' | ')} |`);
} finally {
  if (!values.keep) rmSync(root, { recursive: true, force: true });
}

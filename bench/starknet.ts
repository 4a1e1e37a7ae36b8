// npx tsx bench/starknet.ts [--events N] [--seconds N] [--clients N] [--seed N]
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { LocalService } from '../src/main/api/local';
import type { Engine } from '../src/main/engine/engine';
import { openHost } from '../src/main/host/host';
import { runTask } from '../src/main/host/tasks';
import { openHttpDoor } from '../src/main/http/server';
import { Dice } from '../src/main/sources/demo/dice';
import { unwrap } from '../src/shared/errors';
import { eventAt, EVENTS_PER_BLOCK, EVENTS_PER_TRANSACTION, generateBlocks } from './generate-starknet';
import { timed } from './report';
import {
  CHUNK_SIZE,
  getEvents,
  randomFilter,
  type Filter,
  type Load,
  type LoadResult,
} from './starknet-client';

const DATASET = 'starknet';
const BLOCKS_PER_COMMIT = 1000;
const COLD_REQUESTS = 300;
const CHECKED_REQUESTS = 12;
const WARM_UP_SECONDS = 2;

const { values } = parseArgs({
  options: {
    events: { type: 'string', default: '10000000' },
    seconds: { type: 'string', default: '20' },
    clients: { type: 'string', default: '8' },
    seed: { type: 'string', default: '1' },
  },
});
const blocks = Math.ceil(Number(values.events) / EVENTS_PER_BLOCK);
const [seconds, clients, seed] = [values.seconds, values.clients, values.seed].map(Number);

const round = (value: number): number => Number(value.toPrecision(3));
const row = (name: string, value: string): void => console.log(`| ${name} | ${value} |`);

async function fill(engine: Engine): Promise<void> {
  const dataset = engine.datasetFor(DATASET, 'starknet');
  for (let from = 0; from < blocks; from += BLOCKS_PER_COMMIT) {
    const batch = generateBlocks(from, Math.min(blocks, from + BLOCKS_PER_COMMIT));
    await engine.append(dataset, batch, { claims: [], facts: [], inputLabels: [], following: {} });
  }
  await engine.compact(DATASET, new AbortController().signal);
}

/** The numbers of a page's events, by a plain loop. */
function expected({ from, to, address, keys }: Filter): number[] {
  const allows = (listed: Buffer[], value: Buffer): boolean => listed.length === 0 || listed.includes(value);
  const found: number[] = [];
  for (
    let at = from * EVENTS_PER_BLOCK;
    at < (to + 1) * EVENTS_PER_BLOCK && found.length < CHUNK_SIZE;
    at++
  ) {
    const event = eventAt(at);
    if (
      allows(address, event.address) &&
      keys.every((listed, position) => allows(listed, event.keys[position]))
    )
      found.push(at);
  }
  return found;
}

/** With an empty cache for each request, beside the size of the windows that it had to consult. */
async function compareIndexReads(engine: Engine, url: string): Promise<void> {
  const { storage } = engine;
  const { version } = engine.dataset(DATASET);
  const dice = new Dice(seed);
  const before = storage.reads.bloom.bytes;
  let whole = 0;
  for (let request = 0; request < COLD_REQUESTS; request++) {
    const filter = randomFilter(dice, blocks);
    storage.close();
    const { events, continuation_token: token } = await getEvents(url, filter);
    const reached = token ? events[events.length - 1].block_number : filter.to;
    const windows = new Set(
      version.segmentsIn(filter.from, reached).map((each) => version.bloom.coverOf(each)?.file),
    );
    for (const file of windows) whole += file?.entry.bytes ?? 0;
    if (request >= CHECKED_REQUESTS) continue;
    const numbers = events.map(
      (event) =>
        event.block_number * EVENTS_PER_BLOCK +
        event.transaction_index * EVENTS_PER_TRANSACTION +
        event.event_index,
    );
    assert.deepEqual(numbers, expected(filter), 'A page differs from a plain loop over the events.');
  }
  const read = storage.reads.bloom.bytes - before;
  row('Index bytes a request, cache empty', `${round(read / COLD_REQUESTS / 1e3)} kB`);
  row('The same windows, read whole', `${round(whole / COLD_REQUESTS / 1e6)} MB`);
  row('Ratio (target: 100x)', `${round(whole / read)}x`);
}

function runClients(load: Load): Promise<LoadResult> {
  const child = fork(join(import.meta.dirname, 'starknet-client.ts'), [JSON.stringify(load)]);
  return new Promise((resolve, reject) =>
    child
      .once('message', (result) => resolve(result as LoadResult))
      .once('close', () => reject(new Error('The clients failed.'))),
  );
}

async function saturate({ storage }: Engine, url: string): Promise<void> {
  await runClients({ url, blocks, clients, seconds: WARM_UP_SECONDS, seed: seed + 1 });
  const [bytes, cpu] = [storage.reads.bloom.bytes, process.cpuUsage()];
  const { latencies, events } = await runClients({ url, blocks, clients, seconds, seed: seed + 2 });
  const { user, system } = process.cpuUsage(cpu);
  const { length } = latencies.sort((a, b) => a - b);
  row(`Requests a second, ${clients} clients`, String(round(length / seconds)));
  row('Events a second', String(round(events / seconds)));
  row(
    'Latency, median and p99',
    [0.5, 0.99].map((share) => `${round(latencies[Math.floor(length * share)])} ms`).join(', '),
  );
  row('Server CPU a request', `${round((user + system) / 1000 / length)} ms`);
  row('Index bytes a request, saturated', `${round((storage.reads.bloom.bytes - bytes) / length / 1e3)} kB`);
}

const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const host = await openHost(folder, { runner: async (task) => unwrap(await runTask(task)) });
const service = new LocalService(host);
const door = await openHttpDoor(service, 'bench', 0);
try {
  console.log(
    `\nstarknet_getEvents over ${blocks * EVENTS_PER_BLOCK} events\n\n| Measure | Result |\n| --- | --: |`,
  );
  const { ms } = await timed(() => fill(host.engine));
  row('Generating and indexing', `${round(ms / 1000)} s`);
  const url = `${door.url}/datasets/${DATASET}/rpc`;
  await compareIndexReads(host.engine, url);
  await saturate(host.engine, url);
} finally {
  await door.close();
  await service.close();
  rmSync(folder, { recursive: true, force: true });
}

// npx tsx bench/ingest.ts [--events N] [--only http|small|kafka|file]
// Durable ingest of JSON events into `serve`, with indexing on. The sender and the broker share its cores.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startServer } from '../test/support/cli';
import { startBroker } from '../test/support/kafka';
import { httpClient, type Client } from './doors';
import { generateCases } from './generate-cases';
import { timed } from './report';

const { values } = parseArgs({
  options: { events: { type: 'string', default: '2000000' }, only: { type: 'string' } },
});

/** The test broker keeps about 5 MB in each of a topic's four partitions, so it takes several topics to hold all. */
const PARTITIONS = 4;
const PARTITION_EVENTS = 35_000;
const dataset = 'ingest';

interface Target {
  url: string;
  client: Client;
  folder: string;
}

function generate(folder: string, count: number): string[] {
  const path = join(folder, 'events.csv');
  generateCases(path, count, 1);
  const [, ...rows] = readFileSync(path, 'utf8').trimEnd().split('\n');
  return rows.map((row) => {
    const [id, activity, time, resource, amount] = row.split(',');
    return JSON.stringify({ case: id, activity, time, resource, amount: Number(amount) });
  });
}

function inParts<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

async function post({ url }: Target, events: string[], size: number, clients: number): Promise<number> {
  const bodies = inParts(events, size)
    .map((part) => Buffer.from(part.join('\n')))
    .values();
  const agent = new Agent({ keepAlive: true });
  const send = (body: Buffer) =>
    new Promise<number | undefined>((resolve, reject) => {
      request(`${url}/datasets/${dataset}/events`, { method: 'POST', agent }, (reply) => {
        reply.resume().on('end', () => resolve(reply.statusCode));
      })
        .on('error', reject)
        .end(body);
    });
  const sendAll = async () => {
    for (const body of bodies) assert.equal(await send(body), 200);
  };
  return (await timed(() => Promise.all(Array.from({ length: clients }, sendAll)))).ms;
}

/** From adding the sources until all of their events are on disk. */
async function follow({ client }: Target, sources: string[], events: number): Promise<number> {
  const { ms } = await timed(async () => {
    for (const source of sources) await client('follow', { dataset, source });
    for (let stored = 0; stored < events;) {
      await sleep(20);
      const statuses = (await client('sources', {})).sources;
      for (const { lastError } of statuses) assert.equal(lastError, null);
      stored = statuses.reduce((sum, { tally }) => sum + (tally?.events ?? 0), 0);
    }
  });
  return ms;
}

async function consume(target: Target, events: string[]): Promise<number> {
  const broker = await startBroker();
  try {
    const topics = inParts(inParts(events, PARTITION_EVENTS), PARTITIONS);
    for (const [topic, partitions] of topics.entries()) {
      for (const [partition, messages] of partitions.entries())
        await broker.produce(`events-${topic}`, messages, '-p', String(partition), '-X', 'linger.ms=100');
    }
    return await follow(
      target,
      topics.map((_, topic) => `kafka://${broker.address}/events-${topic}`),
      events.length,
    );
  } finally {
    await broker.stop();
  }
}

function readFile(target: Target, events: string[]): Promise<number> {
  const path = join(target.folder, 'events.jsonl');
  writeFileSync(path, `${events.join('\n')}\n`);
  return follow(target, [path], events.length);
}

const WAYS: [
  group: string,
  title: string,
  share: number,
  run: (target: Target, events: string[]) => Promise<number>,
][] = [
  [
    'http',
    'HTTP, 10,000 events a request, 4 clients',
    1,
    (target, events) => post(target, events, 10_000, 4),
  ],
  ['http', 'HTTP, 10,000 events a request, 1 client', 1, (target, events) => post(target, events, 10_000, 1)],
  [
    'small',
    'HTTP, 100 events a request, 16 clients',
    1 / 4,
    (target, events) => post(target, events, 100, 16),
  ],
  ['small', 'HTTP, 1 event a request, 1 client', 1 / 500, (target, events) => post(target, events, 1, 1)],
  ['kafka', 'Kafka, 1 event a message', 1, consume],
  ['file', 'A growing file, from its start', 1, readFile],
];

const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
try {
  const all = generate(folder, Number(values.events));
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
  console.log('\n| Way in | Events | Events/s |\n| --- | --: | --: |');
  for (const [group, title, share, run] of WAYS) {
    if ((values.only ?? group) !== group) continue;
    const events = all.slice(0, Math.ceil(all.length * share));
    const store = mkdtempSync(join(folder, 'store-'));
    const server = await startServer(store);
    try {
      const client = httpClient(server.url);
      const ms = await run({ url: server.url, client, folder }, events);
      assert.equal((await client('count', { dataset })).count, events.length);
      const show = (value: number) => value.toLocaleString('en-US');
      console.log(
        `| ${title} | ${show(events.length)} | ${show(Number(((events.length / ms) * 1000).toPrecision(3)))} |`,
      );
    } finally {
      await server.stop();
      rmSync(store, { recursive: true });
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

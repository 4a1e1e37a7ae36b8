// npx tsx bench/serve.ts [--blocks N] [--seconds N] [--only logs|load|hashes]
// The built `wakeline serve` follows anvil, and both answer over HTTP from processes of their own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Dice } from '../src/main/sources/demo/dice';
import { Anvil, calls, hex, TRANSFER_TOPIC, word } from '../test/support/anvil';
import { runJson, startServer, type Server } from '../test/support/cli';
import { LeanClient } from './lean-client';
import { contender, Report } from './report';

const TRANSFERS_A_CALL = 7;
const CALLS_A_BLOCK = 3;
const LARGE_ROUNDS = 24;
const RARE_LOGS = 7;
const LOAD_CLIENTS = 64;
const LOOKUP_CLIENTS = 8;
const MEMORY_SAMPLES = 6;

const { values } = parseArgs({
  options: {
    blocks: { type: 'string', default: '3000' },
    seconds: { type: 'string', default: '60' },
    only: { type: 'string' },
  },
});
const [blocks, seconds] = [Number(values.blocks), Number(values.seconds)];

async function mineChain(anvil: Anvil) {
  const [rare, ...busy] = [
    await anvil.deploy(),
    await anvil.deploy(),
    await anvil.deploy(),
    await anvil.deploy(),
  ];
  const hashes: string[] = [];
  for (let block = 0; block < blocks; block++) {
    const sent = busy
      .slice(0, CALLS_A_BLOCK)
      .map((token) => calls.scatter(token, TRANSFERS_A_CALL, block * TRANSFERS_A_CALL));
    if (block % Math.ceil(blocks / RARE_LOGS) === 0)
      sent.push(calls.transfer(rare, anvil.accounts[1], block));
    hashes.push(...(await anvil.send(...sent)));
  }
  return { rare, busy, hashes };
}
type Chain = Awaited<ReturnType<typeof mineChain>>;

const rpcBody = (method: string, ...params: unknown[]) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });

/** Whatever the order of the fields. Large answers could not all be kept for comparing. */
function digestOf(logs: object[]): string {
  const hash = createHash('sha256');
  for (const log of logs) hash.update(JSON.stringify(log, Object.keys(log).sort()));
  return `${logs.length} logs, ${hash.digest('hex')}`;
}

/** The time runs until the last byte has come. Parsing it would cost the same on both sides. */
async function raceLogs(server: Server, anvil: Anvil, { rare, busy }: Chain) {
  const report = new Report(`eth_getLogs over ${blocks} blocks`, 'anvil');
  const clients = [new LeanClient(`${server.url}/datasets/chain/rpc`), new LeanClient(anvil.url)];
  const [ours, theirs] = clients.map((client) =>
    contender(
      (filter: object) => client.ask('', rpcBody('eth_getLogs', { fromBlock: '0x0', ...filter })),
      ({ body }) => digestOf(JSON.parse(Buffer.concat(body).toString()).result),
    ),
  );
  await report.race('a rare address', Array(3000).fill({ address: rare }), ours, theirs);
  const recipients = Array.from({ length: 60 }, (_, at) => ({
    topics: [TRANSFER_TOPIC, null, word(at * 3 + 1)],
  }));
  await report.race('one recipient', recipients, ours, theirs);
  await report.race('a busy address', Array(LARGE_ROUNDS).fill({ address: busy[0] }), ours, theirs);
  await report.race('everything', Array(LARGE_ROUNDS).fill({}), ours, theirs);
  for (const client of clients) client.close();
}

/** Each client asks again as soon as it has its answer. */
async function saturate(
  url: string,
  clients: number,
  ms: number,
  ask: (client: LeanClient, dice: Dice) => Promise<boolean>,
) {
  const times: number[] = [];
  let errors = 0;
  const end = performance.now() + ms;
  const run = async (_: unknown, seed: number) => {
    const [client, dice] = [new LeanClient(url), new Dice(seed, ms)];
    for (let start = performance.now(); start < end;) {
      if (!(await ask(client, dice))) errors++;
      times.push(-start + (start = performance.now()));
    }
    client.close();
  };
  await Promise.all(Array.from({ length: clients }, run));
  const sorted = Float64Array.from(times).sort();
  const [p50, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(sorted.length * share)].toFixed(2));
  return {
    errors,
    summary: `${Math.round((times.length / ms) * 1000)} a second, median ${p50} ms, p99 ${p99} ms, ${errors} errors`,
  };
}

async function load({ url, child }: Server, { rare, busy, hashes }: Chain) {
  const ask = async (client: LeanClient, dice: Dice) => {
    const from = dice.below(blocks);
    const range = {
      fromBlock: hex(from),
      toBlock: hex(Math.min(blocks, from + dice.favour([1, 10, 100, 1000]))),
    };
    const kind = dice.below(5);
    if (kind === 0) {
      const fields = { log: { address: true, topics: true, data: true } };
      const query = {
        type: 'evm',
        fromBlock: from,
        toBlock: Number(range.toBlock),
        fields,
        logs: [{ address: [busy[0]] }],
      };
      return (await client.ask('/stream', JSON.stringify(query))).status === 200;
    }
    const { status, body } = await client.ask(
      '/rpc',
      [
        rpcBody('eth_getLogs', range),
        rpcBody('eth_getLogs', { fromBlock: '0x0', address: rare }),
        rpcBody('eth_getBlockByNumber', hex(from), true),
        rpcBody('eth_getTransactionReceipt', hashes[dice.below(hashes.length)]),
      ][kind - 1],
    );
    return (
      status === 200 && /^\{"jsonrpc":"2.0","id":1,"result":[[{]/.test(Buffer.concat(body, 40).toString())
    );
  };
  const memory: number[] = [];
  const watch = async () => {
    while (memory.length < MEMORY_SAMPLES) {
      await sleep((seconds * 1000) / MEMORY_SAMPLES);
      memory.push(
        Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)]).toString()) / 1024),
      );
    }
  };
  const [{ errors, summary }] = await Promise.all([
    saturate(`${url}/datasets/chain`, LOAD_CLIENTS, seconds * 1000, ask),
    watch(),
  ]);
  console.log(
    `\n${LOAD_CLIENTS} clients for ${seconds} s, with logs, streams, blocks and receipts: ${summary}`,
  );
  console.log(`Resident memory at even intervals: ${memory.join(', ')} MiB`);
  assert.equal(errors, 0);
}

async function lookUpHashes({ url }: Server, { hashes }: Chain) {
  const ways = {
    'hashes/HASH/transaction': (client: LeanClient, hash: string) =>
      client.ask(`/hashes/${hash}/transaction`),
    eth_getTransactionByHash: (client: LeanClient, hash: string) =>
      client.ask('/rpc', rpcBody('eth_getTransactionByHash', hash)),
  };
  console.log(`\nHash lookups from ${LOOKUP_CLIENTS} clients`);
  for (const [name, lookUp] of Object.entries(ways)) {
    const ask = async (client: LeanClient, dice: Dice) => {
      const hash = hashes[dice.below(hashes.length)];
      const { status, body } = await lookUp(client, hash);
      return status === 200 && Buffer.concat(body).includes(hash);
    };
    const run = (ms: number) => saturate(`${url}/datasets/chain`, LOOKUP_CLIENTS, ms, ask);
    await run(1000);
    const { errors, summary } = await run((seconds * 1000) / 6);
    console.log(`${name}: ${summary}`);
    assert.equal(errors, 0);
  }
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
const store = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const anvil = await Anvil.start();
let server: Server | undefined;
try {
  const chain = await mineChain(anvil);
  await runJson(['follow', 'chain', anvil.url, '--from', '0', '--to', String(await anvil.head())], { store });
  await runJson(['compact', 'chain'], { store });
  server = await startServer(store);
  const runs = (name: string) => (values.only ?? name) === name;
  if (runs('logs')) await raceLogs(server, anvil, chain);
  await anvil.stop();
  if (runs('hashes')) await lookUpHashes(server, chain);
  if (runs('load')) await load(server, chain);
} finally {
  await Promise.all([anvil.stop(), server?.stop()]);
  rmSync(store, { recursive: true, force: true });
}

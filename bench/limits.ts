// npx tsx bench/limits.ts [--only TEXT] [--scale 0.1]: time and peak memory of imports on both sides of each limit.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { MIB } from '../src/shared/sizes';
import { BELOW, BEYOND, GROWING, jsonEvent, LARGE_BEYOND } from '../test/limits/inputs';
import { BIN, startCli } from '../test/support/cli';
import { timed } from './report';

const PATIENCE_MS = 60_000;
const { values } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    scale: { type: 'string', default: '1' },
    bin: { type: 'string', default: BIN },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
const store = join(folder, 'store');
const chosen = <T>(cases: Record<string, T>): [string, T][] =>
  Object.entries(cases).filter(([name]) => new RegExp(values.only).test(name));

/** Prints a row. The command's output must hold `expected`. */
function measure(work: string, command: string[], expected: string): void {
  const start = performance.now();
  const { stdout, stderr, signal } = spawnSync(
    process.execPath,
    [
      '--import',
      new URL('print-peak.js', import.meta.url).href,
      values.bin,
      ...command,
      '--store',
      store,
      '--json',
    ],
    { encoding: 'utf8', timeout: PATIENCE_MS, killSignal: 'SIGKILL', maxBuffer: 2 ** 30 },
  );
  const seconds = ((performance.now() - start) / 1000).toFixed(2);
  const peak = Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024);
  const isRight = !signal && stdout.replaceAll('": ', '":').includes(expected);
  if (!isRight) process.exitCode = 1;
  const fault = isRight ? '' : ` WRONG: ${signal ?? stdout.replace(/\s+/g, ' ').slice(0, 300)}`;
  console.log(`| ${work} | ${seconds} s | ${peak} MiB |${fault}`);
}

function measureImport(work: string, content: string | Buffer, expected: string): void {
  rmSync(store, { recursive: true, force: true });
  writeFileSync(join(folder, 'input'), content);
  measure(work, ['import', 'log', join(folder, 'input')], expected);
}

/** Against a server that has already taken a post of 1 MiB, so that its workers are running. */
async function measurePost(work: string, body: string, expected: string): Promise<void> {
  rmSync(store, { recursive: true, force: true });
  const server = startCli(['serve', '--port', '0'], { store, bin: values.bin });
  const url = `${await server.printed('stdout', /^.*(?=\n)/)}/datasets/log/events`;
  const post = async (text: string): Promise<string> =>
    (await fetch(url, { method: 'POST', body: text })).text();
  const peak = (): number =>
    Math.round(
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, 'utf8'))?.[1]) / 1024,
    );
  await post(eventsOf(1));
  const before = peak();
  const { ms, result } = await timed(() => post(body));
  const fault = result.includes(expected) ? '' : ` WRONG: ${result}`;
  if (fault) process.exitCode = 1;
  console.log(`| ${work} | ${(ms / 1000).toFixed(2)} s | ${peak()} MiB, from ${before} |${fault}`);
  await server.stop();
}

const eventsOf = (mebibytes: number): string => jsonEvent().repeat((mebibytes * MIB) / jsonEvent().length);
const POSTS: Record<string, [make: () => string, expected: string]> = {
  'Post 64 MiB of events': [() => eventsOf(64), 'appended'],
  'Refuse a post of 64 MiB of empty lines': [() => '\n'.repeat(64 * MIB), 'lines at a time'],
};

try {
  console.log('| Work | Time | Peak memory |\n| --- | --: | --: |');
  for (const [name, [make, cause]] of chosen({ ...BEYOND, ...LARGE_BEYOND }))
    measureImport(`Refuse ${name}`, make(), cause);
  for (const [name, [make, events]] of chosen(BELOW))
    measureImport(`Import ${name}`, make(), `"events":${events}`);
  for (const [name, [make, largest]] of chosen(GROWING)) {
    for (const share of [1 / 4, 1]) {
      const size = Math.ceil(largest * share * Number(values.scale));
      const [content, events] = make(size);
      measureImport(`Import ${size} ${name}`, content, `"events":${events}`);
      measure('Its graph', ['dfg', 'log'], `"events":${events}`);
    }
  }
  for (const [name, size] of chosen({ 'a graph of 1,000,001 types': 1_000_001 })) {
    measureImport(`Import ${size} event types`, GROWING['event types'][0](size)[0], `"events":${size}`);
    measure(`Refuse ${name}`, ['dfg', 'log'], 'at most 1000000 types');
  }
  for (const [name, [make, expected]] of chosen(POSTS)) await measurePost(name, make(), expected);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

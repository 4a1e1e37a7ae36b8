// The files that are imported: two everyday shapes, four extreme ones, and smaller ones for the slower formats.
import { closeSync, mkdirSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Dice } from '../../src/main/sources/demo/dice';
import { GeneratedChain } from '../../test/follow/generated-chain';
import { workbook, type Cell } from '../../test/sources/log/workbook';
import { event, felt, nodeBlock, TRANSFER, type NodeBlock } from '../../test/starknet/generated';
import { generateLogs, type GeneratedLogs } from '../generate';
import { FIRST_DAY, generateCases } from '../generate-cases';

/** Formats and sources are timed on this share of the size. */
export const SAMPLE_SHARE = 1 / 10;
export const BLOCK_EVENTS = 50;
const TYPES = 2000;
const SPAN_MS = 360 * 86_400_000;
const MEAN_LINE_BYTES = 700;
const LINES_AT_ONCE = 10_000;

export interface Inputs {
  size: number;
  path(name: string): string;
  chain: GeneratedLogs;
  /** Of the near-empty blocks. */
  blockHash: (number: number) => string;
}

function writeLines(path: string, count: number, lineAt: (at: number) => string, header = ''): void {
  const file = openSync(path, 'w');
  writeSync(file, header);
  for (let from = 0; from < count; from += LINES_AT_ONCE) {
    const length = Math.min(LINES_AT_ONCE, count - from);
    writeSync(file, Array.from({ length }, (_, at) => `${lineAt(from + at)}\n`).join(''));
  }
  closeSync(file);
}

function firstLines(path: string, count: number): Buffer {
  const file = openSync(path, 'r');
  const start = Buffer.alloc(count * MEAN_LINE_BYTES * 2);
  readSync(file, start);
  closeSync(file);
  let end = 0;
  for (let line = 0; line < count; line++) end = start.indexOf('\n', end) + 1;
  return start.subarray(0, end);
}

export function starknetBlock(number: number): NodeBlock {
  const dice = new Dice(number);
  const account = (): string => felt(2n ** 250n + BigInt(dice.below(20_000)) ** 9n);
  const emit = () =>
    event(
      felt(0xa000 + dice.below(50)),
      [dice.favour([TRANSFER, '0x1', '0x2']), account()],
      [account(), '0x0'],
    );
  return nodeBlock(
    number,
    Array.from({ length: BLOCK_EVENTS / 5 }, () => Array.from({ length: 5 }, emit)),
  );
}

/** The same rows as a workbook, with times and amounts as numbers. */
function toWorkbook(csv: string): Buffer {
  const toCell = (text: string): Cell => {
    if (/^\d+$/.test(text)) return [Number(text), 0];
    return /^\d{4}-/.test(text) ? [Date.parse(text) / 86_400_000 + 25_569, 1] : text;
  };
  const lines = readFileSync(csv, 'utf8').trimEnd().split('\n');
  return workbook({ events: lines.map((line) => line.split(',').map(toCell)) });
}

export function writeInputs(folder: string, size: number, seed: number): Inputs {
  mkdirSync(folder, { recursive: true });
  const path = (name: string): string => join(folder, name);
  const dice = new Dice(seed);
  const writeLog = (name: string, caseAt: (at: number) => number, stepAt: (at: number) => number): void => {
    const timeAt = (at: number): string => new Date(FIRST_DAY + (at / size) * SPAN_MS).toISOString();
    const lineAt = (at: number): string =>
      `C${caseAt(at)},Step ${stepAt(at) + 1},${timeAt(at)},user${dice.below(200)}`;
    writeLines(path(name), size, lineAt, 'case,activity,time,resource\n');
  };
  let step = 0;
  // Each step is near the last, and each case starts anywhere.
  const wander = (at: number): number =>
    (step = at % 10 ? (step + 1 + dice.below(8)) % TYPES : Math.floor(TYPES * dice.share() ** 2));
  const anyStep = (): number => dice.below(30);
  writeLog('types.csv', (at) => Math.floor(at / 10), wander);
  writeLog('singles.csv', (at) => at, anyStep);
  writeLog('single.csv', () => 0, anyStep);
  generateCases(path('log.csv'), size, seed);
  const chain = generateLogs(path('chain.ndjson'), size, seed);

  const quiet = new GeneratedChain(size, 1000);
  writeLines(path('blocks.ndjson'), size, (number) => {
    const block = { ...quiet.header(number), transactions: quiet.transactions(number) };
    return JSON.stringify({ block, logs: quiet.logsOf(number) });
  });

  const sample = size * SAMPLE_SHARE;
  generateCases(path('log-sample.csv'), sample, seed);
  generateCases(path('log-later.csv'), sample, seed + 1);
  // The generator plants more rare addresses than a smaller file has room for.
  writeFileSync(path('chain-sample.ndjson'), firstLines(path('chain.ndjson'), sample));
  writeFileSync(path('log-sample.xlsx'), toWorkbook(path('log-sample.csv')));
  writeLines(path('starknet.ndjson'), sample / BLOCK_EVENTS, (number) =>
    JSON.stringify(starknetBlock(number)),
  );
  return { size, path, chain, blockHash: quiet.hashOf };
}

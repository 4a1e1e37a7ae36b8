import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const hex = (value: number) => `0x${value.toString(16)}`;
const word = (prefix: string, value: number) => `0x${prefix}${value.toString(16).padStart(62, '0')}`;

export const blockHash = (block: number) => word('b1', block);
export const transactionHash = (block: number) => word('c2', block);
export const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const OTHER_TYPE = word('ee', 1);
export const TOKEN = `0x${'ab'.repeat(20)}`;

/** Gives new empty folders, which go when the test file has run. */
export function scratchFolders(): () => string {
  const root = mkdtempSync(join(tmpdir(), 'wakeline-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'f'));
}

/** One transaction a block, an hour apart from 2024-01-05, each with a Transfer and then another event. */
function blockWithLogs(number: number) {
  return {
    block: {
      number: hex(number),
      hash: blockHash(number),
      parentHash: blockHash(number - 1),
      timestamp: hex(Date.UTC(2024, 0, 5) / 1000 + (number - 1) * 3600),
      transactions: [transactionHash(number)],
    },
    logs: [TRANSFER, OTHER_TYPE].map((type, logIndex) => ({
      blockNumber: hex(number),
      blockHash: blockHash(number),
      transactionHash: transactionHash(number),
      transactionIndex: '0x0',
      logIndex: hex(logIndex),
      address: TOKEN,
      topics: [type],
      data: '0x',
    })),
  };
}

export function chainText(first: number, last: number): string {
  const numbers = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return numbers.map((number) => `${JSON.stringify(blockWithLogs(number))}\n`).join('');
}

export function writeChain(folder: string, first: number, last: number): string {
  const path = join(folder, `blocks-${first}-${last}.ndjson`);
  writeFileSync(path, chainText(first, last));
  return path;
}

/** Its dates may be day first or month first. */
export const AMBIGUOUS_LOG = 'case,activity,time\n1,Open,01/02/2024 09:00\n1,Close,03/02/2024 09:00\n';

/** Enough blocks that a test can catch their import while it runs. */
export const LONG_CHAIN = 120_000;

export async function post(base: string, method: string, params: unknown = {}, signal?: AbortSignal) {
  const response = await fetch(`${base}/api/${method}`, {
    method: 'POST',
    body: JSON.stringify(params),
    signal,
  });
  return { status: response.status, body: await response.json() };
}

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 60_000, interval: 10 };

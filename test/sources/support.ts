import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll } from 'vitest';
import { bytesAt, fromOrigin, type Rows } from '../../src/main/engine/store/batch';
import type { Claim, Fact } from '../../src/main/engine/store/claims';
import { parseChunk } from '../../src/main/sources/evm/parse-chunk';
import { readChunks } from '../../src/main/sources/files/chunks';
import { listInputs } from '../../src/main/sources/files/inputs';
import type { Notice } from '../../src/shared/replies';

export const scratch = mkdtempSync(join(tmpdir(), 'wakeline-sources-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export type Row = Record<string, string | number>;
/** Rows by their key, as in `7-0-2`. Bytes are plain hex, and nulls are left out. */
export type Table = Record<string, Row>;

export interface Options {
  chunkBytes?: number;
  skipBadRows?: boolean;
  address?: string;
}

export function save(content: string | Uint8Array, name = 'input'): string {
  const path = join(scratch, name);
  writeFileSync(path, content);
  return path;
}

export const read = (content: string | Uint8Array, options?: Options) => readFile(save(content), options);

/** Reads a file as the engine does: chunks cross a thread boundary, and rows of one key are merged. */
export async function readFile(path: string, { chunkBytes = 2 ** 22, ...options }: Options = {}) {
  const [input] = await listInputs([{ path, name: basename(path) }]);
  const tables: Table[] = [{}, {}, {}];
  const lines: Record<string, number> = {};
  const claims: Claim[] = [];
  const facts: Fact[] = [];
  const notices: Record<string, Notice> = {};
  const { signal } = new AbortController();
  for await (const { chunk, transfer } of readChunks(input, { chunkBytes, scratch, signal })) {
    const parsed = await parseChunk(structuredClone(chunk, { transfer }), { skipBadRows: false, ...options });
    const keys = new Set<string>();
    parsed.batch.forEach((rows, table) => merge(rows, tables[table], keys, lines));
    claims.push(...parsed.claims);
    facts.push(...parsed.facts);
    for (const [cause, { message, count }] of Object.entries(parsed.notices)) {
      (notices[cause] ??= { message, count: 0 }).count += count;
    }
  }
  const [blocks, transactions, events] = tables;
  return { rows: { blocks, transactions, events }, lines, claims, facts, notices: Object.values(notices) };
}

const EVIDENCE = ['receipt', 'allLogs', 'transactionCount'];

function merge(rows: Rows, table: Table, keysInBatch: Set<string>, lines: Record<string, number>) {
  for (let row = 0; row < rows.length; row++) {
    const parts = rows.keys.map((part) => part[row]);
    const key = parts.join('-');
    if (parts.length > 1 && !keysInBatch.has(parts.slice(0, -1).join('-')))
      throw new Error(`${key} has no parent`);
    keysInBatch.add(key);
    lines[key] ??= fromOrigin(rows.origins[row]).line;
    const merged = (table[key] ??= {});
    const put = (column: string, value: string | number | undefined) => {
      if (value === undefined || Number.isNaN(value)) return;
      if (EVIDENCE.includes(column)) value = Math.max(Number(value), Number(merged[column] ?? 0));
      else if ((merged[column] ?? value) !== value) throw new Error(`${key} conflicts in ${column}`);
      merged[column] = value;
    };
    for (const [column, values] of Object.entries(rows.numbers)) put(column, values[row]);
    for (const [column, values] of Object.entries(rows.bytes))
      put(column, bytesAt(values, row)?.toString('hex'));
  }
}

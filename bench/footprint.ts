import assert from 'node:assert/strict';
import { closeSync, openSync, readdirSync, readSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_MEMORY_BYTES, MIB } from '../src/shared/sizes';
import { runCli } from '../test/support/cli';
import type { Report } from './report';

export const MB = 1e6;
/** Makes a command print its peak memory as it ends. */
export const PRINTS_PEAK = { NODE_OPTIONS: `--import ${new URL('print-peak.js', import.meta.url).href}` };

export function peakMib(stderr: string): number {
  return Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024);
}

export function reportPeak(report: Report, command: string, stderr: string): void {
  const work = `Peak memory of ${command} (in place of DuckDB: the preset)`;
  report.row(work, peakMib(stderr), DEFAULT_MEMORY_BYTES / MIB, 'MiB');
}

export async function reportImportPeak(report: Report, folder: string, file: string): Promise<void> {
  const store = join(folder, 'peak-store');
  const { status, stderr } = await runCli(['import', 'peak', file], { store, env: PRINTS_PEAK });
  assert.equal(status, 0, stderr);
  rmSync(store, { recursive: true });
  reportPeak(report, '`import`', stderr);
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

export function folderBytes(folder: string): number {
  return filesIn(folder).reduce((sum, path) => sum + statSync(path).size, 0);
}

/** So that no time depends on whether the system still has a file in memory. */
export function readThrough(paths: string[]): void {
  const buffer = Buffer.alloc(MIB);
  for (const path of paths) {
    const file = openSync(path, 'r');
    while (readSync(file, buffer) > 0);
    closeSync(file);
  }
}

// classic-level cannot turn on LevelDB's paranoid checks. Without them it skips damaged log records, reads tables
// unchecked, and deletes the tables that a damaged or missing manifest does not name. So its files are checked first.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, reasonOf } from '../../../../shared/errors';
import { firstKeyOf, logParts, readManifest, tableParts } from './formats';

/** Holds the damage that was found, until it is mended. */
export const SUSPECT_FILE = 'SUSPECT';

const numbered = (number: number, extension: string): string =>
  `${String(number).padStart(6, '0')}.${extension}`;

/** Says which file is damaged and how, if any is. Of the tables, it reads the newest `tableBytes`. */
export async function inspect(folder: string, tableBytes = Infinity): Promise<string | undefined> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  if (!names.some((name) => /^CURRENT$|\.(log|ldb)$/.test(name))) return undefined;
  let current = '';
  const read = (name: string): Buffer => readFileSync(join(folder, (current = name)));
  if (names.includes(SUSPECT_FILE)) return read(SUSPECT_FILE).toString() || 'it was being mended';
  try {
    const [, manifest] = /^(MANIFEST-\d+)\n$/.exec(read('CURRENT').toString()) ?? [];
    if (!manifest) throw new Error('it names no manifest');
    const { log, tables } = readManifest(read(manifest));
    const laterLogs = names.filter((name) => name.endsWith('.log') && Number.parseInt(name) > log);
    for (const name of log > 0 ? [numbered(log, 'log'), ...laterLogs] : laterLogs) {
      // A crash may leave a bad end. If that held a commit, the copy of the outline shows it.
      const soundness = logParts(read(name)).map(({ isSound }) => isSound);
      if (soundness.slice(0, soundness.lastIndexOf(true) + 1).includes(false))
        throw new Error('a record fails its checksum');
    }
    for (const [number, { bytes, firstKey }] of [...tables].sort(([a], [b]) => b - a)) {
      const name = numbered(number, 'ldb');
      if ((tableBytes -= bytes) < 0 && names.includes(name)) continue;
      const table = read(name);
      if (table.length !== bytes) throw new Error(`it has ${table.length} bytes, not ${bytes}`);
      const blocks = tableParts(table);
      if (!blocks.every(({ isSound }) => isSound)) throw new Error('a block fails its checksum');
      if (!firstKeyOf(table, blocks[0]).equals(firstKey))
        throw new Error('it has the content of another table');
      await new Promise(setImmediate);
    }
    return undefined;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return `${current}: it is missing`;
    if (error instanceof Error && 'syscall' in error) throw error;
    return `${current}: ${error instanceof RangeError ? 'it cannot be read' : reasonOf(error)}`;
  }
}

/** The same for a database that is open, whose files come and go: damage counts once it is seen twice in a row. */
export async function inspectOpen(folder: string): Promise<string | undefined> {
  for (let earlier: string | undefined; ;) {
    const damage = await inspect(folder);
    if (damage === undefined || damage === earlier) return damage;
    earlier = damage;
  }
}

export function markSuspect(folder: string, damage: string): void {
  writeFileSync(join(folder, SUSPECT_FILE), damage, { flush: true });
}

import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Level } from 'level';
import { logParts, tableParts, type Part } from './formats';

const UNKNOWN_TYPE = 0xff;

/** `level` has these under Node, but leaves them out of its types. */
export interface Compactable {
  compactRange(start: string, end: string): Promise<void>;
}
interface Repairer {
  repair(folder: string): Promise<void>;
}

/** Makes a sound database of every record that passes its checksum. The files as they were go to `keepIn`. */
export async function salvage(folder: string, keepIn: string): Promise<void> {
  await cp(folder, keepIn, { recursive: true, filter: (path) => basename(path) !== 'LOCK' });
  // LevelDB's own repair checks no checksum either, so what fails one is first made unreadable to it.
  for (const name of await readdir(folder)) {
    if (!/\.(log|ldb)$/.test(name)) continue;
    const path = join(folder, name);
    const file = await readFile(path);
    const damaged = partsOf(name, file)?.filter(({ isSound }) => !isSound);
    for (const { typeAt } of damaged ?? []) file[typeAt] = UNKNOWN_TYPE;
    if (!damaged) await rm(path);
    else if (damaged.length > 0) await writeFile(path, file, { flag: 'r+', flush: true });
  }
  await (Level as unknown as Repairer).repair(folder);
  await rm(join(folder, 'lost'), { recursive: true, force: true });
}

/** A repair leaves tables in an order in which a lookup may meet an older value first. */
export function settle(db: object): Promise<void> {
  return (db as Compactable).compactRange('', '\x7f');
}

function partsOf(name: string, file: Buffer): Part[] | undefined {
  try {
    return name.endsWith('.log') ? logParts(file) : tableParts(file);
  } catch {
    return undefined;
  }
}

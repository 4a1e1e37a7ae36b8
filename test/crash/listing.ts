import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../src/main/engine/engine';
import { LOST_FOLDER } from '../../src/main/engine/store/lost';
import type { Listing } from './protocol';

/** Inode numbers alone are used again. */
export function idOf(path: string) {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return `${stats?.ino}-${stats?.birthtimeNs}`;
}

export const listingOf = (folder: string): Listing =>
  Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).map((entry) => [
      entry.name,
      { id: idOf(join(folder, entry.name)), isFolder: entry.isDirectory() },
    ]),
  );

/** LevelDB's write-ahead logs, oldest first. */
export const logsIn = (catalog: string) =>
  readdirSync(catalog)
    .filter((name) => name.endsWith('.log'))
    .sort();

/** The files of a store that nothing needs, or that it took for damage. */
export function leftoversOf({ datasets, storage: { directory } }: Engine) {
  const live = new Set(datasets.flatMap(({ files }) => files));
  return [
    ...readdirSync(join(directory, 'data')).filter((name) => !live.has(name)),
    ...readdirSync(join(directory, 'scratch')),
    ...readdirSync(directory).filter((name) => name.endsWith('.new') || name === LOST_FOLDER),
  ];
}

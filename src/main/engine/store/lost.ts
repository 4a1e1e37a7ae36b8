import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { hasCode } from '../../../shared/errors';
import { move } from './durable';
import { DATA_FOLDER } from './folders';

/** What is damaged or unaccounted for is kept here, and only the user deletes it. */
export const LOST_FOLDER = 'lost';

export async function setAside(directory: string, path: string): Promise<void> {
  const folder = join(directory, LOST_FOLDER);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await move(path, join(folder, basename(path))).catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error;
  });
}

/** Saves the segments that are not `live` from being swept. */
export async function setAsideUnknown(directory: string, live: ReadonlySet<string>): Promise<void> {
  const data = join(directory, DATA_FOLDER);
  for (const name of await readdir(data))
    if (name.endsWith('.segment') && !live.has(name)) await setAside(directory, join(data, name));
}

// Steps on files that hold through a power cut, and on Windows.
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '../../../shared/errors';

/** A folder that may not be read, or on a file system that syncs no folders, as some shared ones. */
const CANNOT_SYNC = ['EACCES', 'EPERM', 'EINVAL', 'ENOTSUP', 'EROFS'];
/** What Windows says while a reader, a virus scanner or the search indexer has the file open. */
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const LONGEST_PAUSE_MS = 1280;

/** Makes the names in a folder durable. */
export async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder for syncing; NTFS journals the rename.
  if (process.platform === 'win32') return;
  try {
    const folder = await open(path, 'r');
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    if (!CANNOT_SYNC.some((code) => hasCode(error, code))) throw error;
  }
}

/** Makes every name on the way to `path` durable. */
export async function syncWayTo(path: string): Promise<void> {
  for (let at = resolve(path); dirname(at) !== at; at = dirname(at)) await syncFolder(dirname(at));
}

/** Renames, and on Windows waits some seconds for others to close the file or the one that it replaces. */
export async function move(from: string, to: string): Promise<void> {
  for (let pause = 10; ; pause *= 2) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isInUse = process.platform === 'win32' && IN_USE.some((code) => hasCode(error, code));
      if (!isInUse || pause > LONGEST_PAUSE_MS) throw error;
    }
    await sleep(pause);
  }
}

/** For a file or folder that nothing needs. If it cannot go now, that is no reason to fail the work that left it. */
export function discard(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}

/** Replaces a small file whole, with one that only its owner can read. */
export async function replacePrivately(path: string, text: string): Promise<void> {
  const draft = `${path}.new`;
  try {
    await writeFile(draft, text, { mode: 0o600, flush: true });
    await move(draft, path);
  } catch (error) {
    await discard(draft);
    throw error;
  }
  await syncFolder(dirname(path));
}

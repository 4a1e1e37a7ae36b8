// Where the files of an export by day go.
import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, WakelineError } from '../../../shared/errors';
import type { Bucket } from '../../engine/store/remote/bucket';
import { replaceFile } from './replace-file';
import type { Content } from './view';

/** Stores a file under a name with "/" in it, and returns its size. */
export type SaveFile = (name: string, content: Content) => Promise<number>;

const notEmpty = (place: string): WakelineError =>
  new WakelineError(
    'CONFLICT',
    `${place} is not empty, and its files would mix with the export. Choose a new folder.`,
  );

/** Nothing shows in the folder until all is written. One that exists stays, since it may be a link or a shell's own. */
export async function intoFolder(
  folder: string,
  signal: AbortSignal,
  write: (save: SaveFile) => Promise<number>,
): Promise<number> {
  const held = await readdir(folder).catch((error: unknown) =>
    hasCode(error, 'ENOENT') ? undefined : Promise.reject(error),
  );
  if (held?.length) throw notEmpty(folder);
  const draft = join(held ? folder : dirname(folder), `.wakeline-${randomUUID()}.tmp`);
  try {
    await mkdir(draft, { recursive: true });
    const bytes = await write(async (name, content) => {
      await mkdir(dirname(join(draft, name)), { recursive: true });
      return replaceFile(join(draft, name), content, signal);
    });
    if (!held) await rename(draft, folder);
    else for (const day of await readdir(draft)) await rename(join(draft, day), join(folder, day));
    return bytes;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** A bucket has no rename, so a failure takes back what it can, and `_SUCCESS` marks the end. */
export async function intoBucket(
  bucket: Bucket,
  scratch: string,
  signal: AbortSignal,
  write: (save: SaveFile) => Promise<number>,
): Promise<number> {
  if (!(await bucket.isEmpty(signal))) throw notEmpty(bucket.urlOf(''));
  const draft = join(scratch, 'day.parquet');
  const sent = new Set<string>();
  try {
    const bytes = await write(async (name, content) => {
      const size = await replaceFile(draft, content, signal);
      await bucket.upload(name, size, () => createReadStream(draft), signal);
      sent.add(name);
      return size;
    });
    await bucket.put('_SUCCESS', Buffer.alloc(0), signal);
    return bytes;
  } catch (error) {
    if (!hasCode(error, 'REMOTE')) for (const name of sent) await bucket.delete(name);
    throw error;
  }
}

// Where the files of an export by day go.
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, WakelineError } from '../../../shared/errors';
import { discard, move, syncFolder, syncWayTo } from '../../engine/store/durable';
import type { Bucket } from '../../engine/store/remote/bucket';
import { newDraftIn } from '../drafts';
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
  const exists = existsSync(folder);
  const draft = await newDraftIn(exists ? folder : dirname(folder));
  if (exists && (await readdir(folder)).length > 0) throw notEmpty(folder);
  try {
    await mkdir(draft, { recursive: true });
    const bytes = await write(async (name, content) => {
      await mkdir(dirname(join(draft, name)), { recursive: true });
      return replaceFile(join(draft, name), content, signal);
    });
    await syncFolder(draft);
    await (exists ? moveDays(draft, folder) : move(draft, folder));
    await syncWayTo(folder);
    return bytes;
  } finally {
    await discard(draft);
  }
}

/** A failure takes back those that were moved. After a crash, the draft that stays shows that days are missing. */
async function moveDays(draft: string, folder: string): Promise<void> {
  const days = await readdir(draft);
  try {
    for (const day of days) await move(join(draft, day), join(folder, day));
  } catch (error) {
    for (const day of days) if (!existsSync(join(draft, day))) await discard(join(folder, day));
    throw error;
  }
  await syncFolder(folder);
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

// A folder of Parquet files in the layout that Hive began and SQL engines know: FOLDER/day=2024-01-05/part-0.parquet.
import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasCode, WakelineError } from '../../../shared/errors';
import type { Event } from '../../../shared/replies';
import { dayClock, dayName } from '../../engine/mining/day-clock';
import type { Bucket } from '../../engine/store/remote/bucket';
import { writeParquet } from './parquet';
import { replaceFile } from './replace-file';
import { flatten } from './table';
import type { Content, View } from './view';

/** What those engines read as null. */
const NO_DAY = '__HIVE_DEFAULT_PARTITION__';

/** Stores a file under a name with "/" in it, and returns its size. */
export type SaveFile = (name: string, content: Content) => Promise<number>;

/** The view's events, oldest first and then those with no time, in batches that each lie within a day. */
async function* withDays(view: View): AsyncGenerator<{ day: string; events: Event[] }> {
  const clock = dayClock(view.dataset.zone);
  let hasUndated = false;
  for await (const batch of view.events('time')) {
    const dated = batch.filter(({ time }) => time !== null);
    const days = dated.map(({ time }) => clock(Math.floor(Date.parse(time ?? '') / 1000)));
    hasUndated ||= dated.length < batch.length;
    for (let from = 0, to = 1; from < dated.length; from = to++) {
      while (days[to] === days[from]) to++;
      yield { day: dayName(days[from]), events: dated.slice(from, to) };
    }
  }
  if (!hasUndated) return;
  for await (const batch of view.events('time')) {
    const events = batch.filter(({ time }) => time === null);
    if (events.length > 0) yield { day: NO_DAY, events };
  }
}

/** Returns the bytes written. A second call writes the same names again. */
export async function writeDays(view: View, save: SaveFile): Promise<number> {
  const isTaken = flatten(view.table).names.some((name) => name.toLowerCase() === 'day');
  const batches = withDays(view);
  const parts = new Map<string, number>();
  let bytes = 0;
  try {
    for (let next = await batches.next(); !next.done;) {
      const { day } = next.value;
      const events = async function* (): AsyncGenerator<Event[]> {
        for (; !next.done && next.value.day === day; next = await batches.next()) yield next.value.events;
      };
      // A chain whose clock runs backwards comes to a day twice.
      const part = parts.get(day) ?? 0;
      parts.set(day, part + 1);
      bytes += await save(
        `${isTaken ? 'wakeline_day' : 'day'}=${day}/part-${part}.parquet`,
        writeParquet({ ...view, events }),
      );
    }
  } finally {
    await batches.return(undefined);
  }
  return bytes;
}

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

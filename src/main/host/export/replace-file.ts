import { open, realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { isDiskFull, WakelineError } from '../../../shared/errors';
import { discard, move, syncFolder } from '../../engine/store/durable';
import { newDraftIn } from '../drafts';
import { GZIP_EXTENSION } from './formats';
import type { Content } from './view';
import { writeBehind } from './write-behind';

/** Writes beside `path` and renames, so that a failure leaves what was there. Returns the file's size. */
export async function replaceFile(path: string, content: Content, signal: AbortSignal): Promise<number> {
  // A link stays a link, and a private file stays private.
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) throw new WakelineError('BAD_REQUEST', `${path} is not an ordinary file.`);

  const draft = await newDraftIn(dirname(target));
  try {
    const file = await open(draft, 'wx', old?.mode);
    let size: number;
    try {
      const save = (pieces: Content): Promise<void> => writeBehind(file, pieces, signal);
      await (GZIP_EXTENSION.test(path) ? pipeline(content, createGzip(), save) : save(content));
      await file.sync();
      ({ size } = await file.stat());
    } finally {
      await file.close();
    }
    signal.throwIfAborted();
    await move(draft, target);
    await syncFolder(dirname(target));
    return size;
  } catch (error) {
    await discard(draft);
    if (isDiskFull(error)) throw new WakelineError('IO', `Cannot write ${path}: its disk is full.`);
    if (!(error instanceof Error && error.message.includes(draft))) throw error;
    // The user never named the draft.
    throw new WakelineError('IO', `Cannot write ${path} (${error.message.split(',')[0]}).`);
  }
}

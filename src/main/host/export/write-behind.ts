import type { FileHandle } from 'node:fs/promises';
import type { Content } from './view';

const FLUSH_BYTES = 64 * 2 ** 20;

async function writeWhole(file: FileHandle, bytes: Uint8Array): Promise<void> {
  // `writeFile` would come back to this thread after every 512 KiB, and find it busy with the next piece.
  for (let done = 0; done < bytes.length;) done += (await file.write(bytes, done)).bytesWritten;
}

/** Its failure is thrown where it is awaited, however much later that is. */
function inBackground(work: Promise<void>): Promise<void> {
  work.catch(() => {});
  return work;
}

/** Writes each piece while the next is made, and keeps the disk busy, so that little is left for the last sync. */
export async function writeBehind(file: FileHandle, content: Content, signal: AbortSignal): Promise<void> {
  let writing: Promise<void> | undefined;
  let flushing: Promise<void> | undefined;
  let unflushed = 0;
  for await (const piece of content) {
    const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
    await writing;
    signal.throwIfAborted();
    writing = inBackground(writeWhole(file, bytes));
    if ((unflushed += bytes.length) < FLUSH_BYTES) continue;
    await flushing;
    flushing = inBackground(file.datasync());
    unflushed = 0;
  }
  await Promise.all([writing, flushing]);
}

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { discard, move, syncFolder, syncWayTo } from './durable';

const FILE_TYPES = ['segment', 'keys', 'bloom', 'lexicon'] as const;
export type FileType = (typeof FILE_TYPES)[number];
export const DATA_FOLDER = 'data';
export const SCRATCH_FOLDER = 'scratch';
/** Of the small files at the top of a store. */
const DRAFT = /^(\w+\.json|secret|catalog\.copy)\.new$/;

/** Files are written in a scratch folder and move to the data folder just before their commit. */
export class Folders {
  private readonly data: string;
  private readonly scratch: string;
  private sharers = 0;
  private isLittered = false;

  constructor(private readonly directory: string) {
    this.data = join(directory, DATA_FOLDER);
    this.scratch = join(directory, SCRATCH_FOLDER);
  }

  async create(): Promise<void> {
    await mkdir(this.data, { recursive: true, mode: 0o700 });
    // Scratch comes last, so a process that died before this sync has left none.
    if (existsSync(this.scratch)) return;
    await syncWayTo(this.data);
    await mkdir(this.scratch, { recursive: true, mode: 0o700 });
  }

  async holdFiles(): Promise<boolean> {
    return (await readdir(this.data)).length + (await readdir(this.scratch)).length > 0;
  }

  /** Deletes what a crash left behind: all scratch, drafts, and data files that are not `live`. */
  async sweep(live: ReadonlySet<string>): Promise<void> {
    for (const name of await readdir(this.scratch)) await discard(join(this.scratch, name));
    for (const name of await readdir(this.data)) {
      if (!live.has(name) && FILE_TYPES.some((type) => name.endsWith(`.${type}`)))
        await discard(join(this.data, name));
    }
    for (const name of await readdir(this.directory))
      if (DRAFT.test(name)) await discard(join(this.directory, name));
    // For a new catalog, and for a file that was replaced just before a crash and is about to be relied on.
    await syncFolder(this.directory);
  }

  async withScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
    const scratch = await mkdtemp(join(this.scratch, 'job-'));
    try {
      return await work(scratch);
    } finally {
      await discard(scratch);
    }
  }

  /** For a small commit, which would take longer to make and delete a folder of its own. It writes only segments. */
  async withSharedScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
    this.sharers++;
    try {
      return await work(this.scratch);
    } catch (error) {
      this.isLittered = true;
      throw error;
    } finally {
      if (--this.sharers === 0 && this.isLittered) this.clearLitter();
    }
  }

  async adopt(scratch: string, files: string[]): Promise<void> {
    for (const file of files) await move(join(scratch, file), join(this.data, file));
    if (files.length > 0) await this.sync();
  }

  sync(): Promise<void> {
    return syncFolder(this.data);
  }

  /** At once, before another commit starts. What cannot be removed now is swept at the next start. */
  private clearLitter(): void {
    this.isLittered = false;
    try {
      for (const name of readdirSync(this.scratch))
        if (name.endsWith('.segment')) rmSync(join(this.scratch, name));
    } catch {}
  }
}

export function writeSynced(
  scratch: string,
  file: string,
  bytes: Uint8Array | Iterable<Uint8Array>,
): Promise<void> {
  return writeFile(join(scratch, file), bytes, { flush: true });
}

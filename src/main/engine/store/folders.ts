import { mkdir, mkdtemp, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const FILE_TYPES = ['segment', 'keys', 'bloom', 'lexicon'] as const;
export type FileType = (typeof FILE_TYPES)[number];
export const DATA_FOLDER = 'data';
export const SCRATCH_FOLDER = 'scratch';

/** Files are written in a scratch folder and move to the data folder just before their commit. */
export class Folders {
  private readonly data: string;
  readonly scratch: string;

  constructor(private readonly directory: string) {
    this.data = join(directory, DATA_FOLDER);
    this.scratch = join(directory, SCRATCH_FOLDER);
  }

  async create(): Promise<void> {
    const made = await mkdir(this.data, { recursive: true, mode: 0o700 });
    await mkdir(this.scratch, { recursive: true, mode: 0o700 });
    if (made) await syncFolder(this.directory);
  }

  async holdFiles(): Promise<boolean> {
    return (await readdir(this.data)).length + (await readdir(this.scratch)).length > 0;
  }

  /** Deletes what a crash left behind: all scratch, and data files that are not `live`. */
  async sweep(live: ReadonlySet<string>): Promise<void> {
    for (const name of await readdir(this.scratch)) await rm(join(this.scratch, name), { recursive: true });
    for (const name of await readdir(this.data)) {
      if (!live.has(name) && FILE_TYPES.some((type) => name.endsWith(`.${type}`)))
        await rm(join(this.data, name));
    }
  }

  async withScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
    const scratch = await mkdtemp(join(this.scratch, 'job-'));
    try {
      return await work(scratch);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  async adopt(scratch: string, files: string[]): Promise<void> {
    for (const file of files) await rename(join(scratch, file), join(this.data, file));
    if (files.length > 0) await this.sync();
  }

  sync(): Promise<void> {
    return syncFolder(this.data);
  }
}

export function writeSynced(
  scratch: string,
  file: string,
  bytes: Uint8Array | Iterable<Uint8Array>,
): Promise<void> {
  return writeFile(join(scratch, file), bytes, { flush: true });
}

export async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder for syncing; NTFS journals the rename.
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import * as v from 'valibot';
import { PrivateFolder } from './private-folder';

/** Looser than the method's own check, since a refused import ends its uploads too. */
const withPaths = v.object({ paths: v.array(v.unknown()) });
const withPath = v.object({ path: v.string() });

export const namesPaths = (params: unknown): params is { paths: unknown[] } => v.is(withPaths, params);

/** Files from a browser, which cannot name a path, kept until an import has read them. */
export class Uploads {
  private readonly folder = new PrivateFolder('uploads');
  private readonly paths = new Set<string>();

  async save(body: Readable): Promise<string> {
    const path = this.folder.newPath();
    const file = createWriteStream(path, { flags: 'wx', mode: 0o600 });
    try {
      await pipeline(body, file);
    } catch (error) {
      // It may still be opening, and would then appear after its removal.
      if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
      await rm(path, { force: true });
      throw error;
    }
    this.paths.add(path);
    return path;
  }

  /** Leaves alone every path that is not an upload. Returns how many were. */
  async discardNamedBy(params: unknown): Promise<number> {
    let discarded = 0;
    for (const entry of namesPaths(params) ? params.paths : []) {
      const path = v.is(withPath, entry) ? entry.path : entry;
      if (typeof path !== 'string' || !this.paths.delete(path)) continue;
      await rm(path, { force: true });
      discarded++;
    }
    return discarded;
  }

  discardAll(): Promise<void> {
    return this.folder.remove();
  }
}

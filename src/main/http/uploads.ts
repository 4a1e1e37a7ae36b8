import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import * as v from 'valibot';

/** Looser than the method's own check, since a refused import ends its uploads too. */
const withPaths = v.object({ paths: v.array(v.unknown()) });
const withPath = v.object({ path: v.string() });

/** Files from a browser, which cannot name a path, kept until an import has read them. */
export class Uploads {
  private folder: string | undefined;
  private readonly paths = new Set<string>();

  async save(body: Readable): Promise<string> {
    this.folder ??= mkdtempSync(join(tmpdir(), 'wakeline-uploads-'));
    const path = join(this.folder, randomUUID());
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

  /** Leaves alone every path that is not an upload. */
  async discardNamedBy(importParams: unknown): Promise<void> {
    if (!v.is(withPaths, importParams)) return;
    for (const entry of importParams.paths) {
      const path = v.is(withPath, entry) ? entry.path : entry;
      if (typeof path === 'string' && this.paths.delete(path)) await rm(path, { force: true });
    }
  }

  async discardAll(): Promise<void> {
    if (this.folder) await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary folder that only its owner can enter, made when it is first needed. */
export class PrivateFolder {
  private path: string | undefined;

  constructor(private readonly purpose: string) {}

  newPath(): string {
    this.path ??= mkdtempSync(join(tmpdir(), `wakeline-${this.purpose}-`));
    return join(this.path, randomUUID());
  }

  async remove(): Promise<void> {
    if (this.path) await rm(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}

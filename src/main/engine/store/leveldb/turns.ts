// After a failed write, as on a full disk, LevelDB cannot be used as it is. If the log was torn, it takes further writes
// and loses them at the next start. If a sync or a compaction failed, it refuses all writes until it is opened again,
// and may then have the one that failed. So writes take turns, and after a failure it is reopened and that write undone.
import { randomBytes, randomUUID } from 'node:crypto';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { hasCode, WakelineError } from '../../../../shared/errors';
import { discard, syncFolder } from '../durable';
import type { Database } from './open';

/** Beyond the size of the logs, which opening turns into a table. */
const SPARE_BYTES = 64 * 1024;

/** Null deletes the key. */
type Values = Map<string, Uint8Array | null>;

export class Turns {
  private readonly turn = new Mutex();
  private hasFailed = false;
  /** Writes that come before any other. */
  private readonly owed: (() => Promise<void>)[] = [];
  /** Which manifest was current when this closed the database. Each opening makes a new one. */
  private closedAt: string | undefined;

  constructor(
    private readonly db: Database,
    private readonly scratch: string,
  ) {}

  /** Runs `work` on a database that is open and sound. It may be run twice. */
  take<T>(work: () => Promise<T>): Promise<T> {
    return this.turn.runExclusive(() => this.attempt(work));
  }

  /** All or nothing, and on disk before it resolves. */
  commit(values: Values): Promise<void> {
    return this.take(async () => {
      try {
        await this.store(values);
      } catch (error) {
        this.hasFailed = true;
        // Until it is reopened, it shows nothing of a write that failed.
        const keys = [...values.keys()];
        const old = await this.db.getMany(keys);
        this.owed.push(() => this.store(new Map(keys.map((key, at) => [key, old[at] ?? null]))));
        throw error;
      }
    });
  }

  /** Writes now or, if that fails, before the next write. */
  async eventually(write: () => Promise<void>): Promise<void> {
    this.owed.push(write);
    await this.take(() => Promise.resolve()).catch(() => {});
  }

  async close(): Promise<void> {
    if (this.owed.length > 0) await this.take(() => Promise.resolve()).catch(() => {});
    await this.db.close();
  }

  private async attempt<T>(work: () => Promise<T>, mayRepeat = !this.hasFailed): Promise<T> {
    if (this.hasFailed) await this.reopen();
    try {
      for (; this.owed.length > 0; void this.owed.shift()) await this.owed[0]();
      return await work();
    } catch (error) {
      if (!hasCode(error, 'LEVEL_IO_ERROR')) throw error;
      this.hasFailed = true;
      // The error may be that of a compaction, from a time when there was no room.
      if (mayRepeat) return this.attempt(work, false);
      throw error;
    }
  }

  private async reopen(): Promise<void> {
    const { db } = this;
    // Closing gives up the store's lock, so it waits until opening is likely to work.
    await this.requireRoom();
    const current = await readFile(join(db.location, 'CURRENT'), 'utf8');
    if (current !== (this.closedAt ??= current))
      throw new WakelineError(
        'STORE_LOCKED',
        'Another process has opened the store meanwhile. Start this one again.',
      );
    await db.close();
    await db
      .open()
      .catch((error: Error) => Promise.reject(error.cause instanceof Error ? error.cause : error));
    this.closedAt = undefined;
    this.hasFailed = false;
  }

  private async requireRoom(): Promise<void> {
    const { location } = this.db;
    let bytes = SPARE_BYTES;
    for (const name of await readdir(location))
      if (name.endsWith('.log'))
        bytes += await stat(join(location, name)).then(
          ({ size }) => size,
          () => 0,
        );
    const probe = join(this.scratch, `${randomUUID()}.room`);
    await writeFile(probe, randomBytes(bytes), { flush: true }).finally(() => discard(probe));
  }

  private async store(values: Values): Promise<void> {
    const batch = this.db.batch();
    for (const [key, value] of values) {
      if (value === null) batch.del(key);
      else batch.put(key, value);
    }
    await batch.write({ sync: true });
    // On macOS LevelDB's sync stops at the drive's cache. Node's empties that, of all files.
    if (process.platform === 'darwin') await syncFolder(this.db.location);
  }
}

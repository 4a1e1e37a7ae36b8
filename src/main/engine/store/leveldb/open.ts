import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Level } from 'level';
import { hasCode, WakelineError } from '../../../../shared/errors';
import { LOST_FOLDER } from '../lost';
import { unusable } from '../store-format';
import { inspect, markSuspect } from './inspect';
import { salvage, settle } from './salvage';

/** A start reads this much of the tables, which is all of them in all but very large stores. */
const TABLE_BYTES_AT_START = 64 * 2 ** 20;

export type Database = Level<string, Uint8Array>;

/** If there was `damage`, what was sound is salvaged. The folder then stays suspect until the caller clears it. */
export async function openDatabase(
  directory: string,
  folder: string,
): Promise<{ db: Database; damage?: string }> {
  const findDamage = (): Promise<string | undefined> => inspect(folder, TABLE_BYTES_AT_START);
  if (!(await findDamage())) return { db: await open(directory, folder) };
  // The files of a database that is in use may look damaged.
  await requireUnheld(directory, folder);
  const lost = join(directory, LOST_FOLDER);
  await mkdir(lost, { recursive: true, mode: 0o700 });
  // A repair takes no lock, so an empty database lends its own.
  const lock = await open(directory, join(lost, 'lock'));
  try {
    const damage = await findDamage();
    if (!damage) return { db: await open(directory, folder) };
    await requireUnheld(directory, folder);
    markSuspect(folder, damage);
    await salvage(folder, join(lost, `${basename(folder)}-${Date.now()}`));
    const db = await open(directory, folder);
    await settle(db);
    return { db, damage };
  } finally {
    await lock.close();
  }
}

async function open(directory: string, folder: string, options = {}): Promise<Database> {
  const db = new Level<string, Uint8Array>(folder, { valueEncoding: 'view', ...options });
  try {
    await db.open();
    return db;
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    if (!hasCode(cause, 'LEVEL_LOCKED')) throw unusable(directory, cause);
    throw new WakelineError('STORE_LOCKED', `Another process holds the store at ${directory}.`);
  }
}

/** With these options an open takes the lock, and then fails without reading anything. */
async function requireUnheld(directory: string, folder: string): Promise<void> {
  await open(directory, folder, { createIfMissing: false, errorIfExists: true }).catch((error: unknown) => {
    if (hasCode(error, 'STORE_LOCKED')) throw error;
  });
}

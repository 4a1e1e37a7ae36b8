import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../shared/errors';
import { replacePrivately } from '../engine/store/durable';

const SECRET_BYTES = 24;
const secretFile = (store: string): string => join(store, 'secret');

/** Nothing if the store has none yet, or if it is cut short. */
export function readSecret(store: string): string | undefined {
  try {
    const secret = readFileSync(secretFile(store), 'utf8').trim();
    return /^[\w-]+$/.test(secret) && secret.length >= SECRET_BYTES * 2 ? secret : undefined;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

/** Only the store's holder calls this, before it lets anyone in, so two processes never race to make one. */
export async function ensureSecret(store: string): Promise<void> {
  if (!readSecret(store))
    await replacePrivately(secretFile(store), randomBytes(SECRET_BYTES).toString('hex'));
}

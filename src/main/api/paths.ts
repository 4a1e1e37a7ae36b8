import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The store to use: the one named, else the one in the environment, else the user's own. */
export function storeDirectory(named?: string): string {
  return resolve(
    named || process.env.WAKELINE_STORE || join(envPaths('wakeline', { suffix: '' }).data, 'store'),
  );
}

/** The same for every spelling of a path, whether or not it exists yet. */
export function canonicalPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const parent = dirname(path);
  return parent === path ? path : join(canonicalPath(parent), basename(path));
}

/** A short name for a store, for what is kept outside it. */
export function storeId(store: string, salt = ''): string {
  return createHash('sha256').update(salt).update(canonicalPath(store)).digest('hex').slice(0, 32);
}

/** A path below `out/`. All of the main process is built into the one folder `out/main`. */
export function builtPath(path: string): string {
  return join(import.meta.dirname, '..', path);
}

// Opening LevelDB rewrites its files, so the format is also stated in a file that is read before that.
import { join } from 'node:path';
import { reasonOf, WakelineError } from '../../../shared/errors';
import { replacePrivately } from './durable';
import { DATA_FOLDER, SCRATCH_FOLDER } from './folders';
import { readIfThere } from './read-if-there';

/** Of the catalog, the tail and segments. Derived data has versions of its own. */
export const STORE_FORMAT = '1';
export const FORMAT_FILE = 'format';
const STATEMENT = /^Wakeline store, format (\d+)\n$/;

/** By the names in a folder. */
export function isStore(names: string[]): boolean {
  return [FORMAT_FILE, DATA_FOLDER, SCRATCH_FOLDER].every((name) => names.includes(name));
}

export function unusable(directory: string, cause: unknown): WakelineError {
  return new WakelineError(
    'STORE_UNUSABLE',
    `The store at ${directory} cannot be opened: ${reasonOf(cause)}`,
  );
}

/** Undefined if the file is missing or damaged. */
export function statedFormat(directory: string): string | undefined {
  return STATEMENT.exec(readIfThere(join(directory, FORMAT_FILE))?.toString() ?? '')?.[1];
}

export function requireFormat(directory: string, format = statedFormat(directory)): void {
  if (format !== undefined && format !== STORE_FORMAT)
    throw unusable(directory, `it has format ${format}, and this version reads format ${STORE_FORMAT}.`);
}

/** By way of a draft, since the next start would take a file whose sync had failed for a durable one. */
export function stateFormat(directory: string): Promise<void> {
  return replacePrivately(join(directory, FORMAT_FILE), `Wakeline store, format ${STORE_FORMAT}\n`);
}

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, WakelineError } from '../../../shared/errors';
import type { SourceSettings } from './follower';

const OWNER_ONLY = 0o600;

export interface SavedSource {
  settings: SourceSettings;
  /** Why it is not to run. */
  rest?: 'paused' | 'finished';
}

// The only place where sources' keys and passwords are stored.
const pathIn = (store: string): string => join(store, 'sources.json');

export async function readSources(store: string): Promise<SavedSource[]> {
  try {
    return JSON.parse(await readFile(pathIn(store), 'utf8')) as SavedSource[];
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    if (!(error instanceof SyntaxError)) throw error;
    // The parser's own message quotes the file.
    throw new WakelineError('DAMAGED', `${pathIn(store)} is not JSON. Delete it, and add the sources again.`);
  }
}

export async function writeSources(store: string, sources: SavedSource[]): Promise<void> {
  const { replaceFile } = await import('../export/replace-file');
  await replaceFile(
    pathIn(store),
    [JSON.stringify(sources, null, 2)],
    new AbortController().signal,
    OWNER_ONLY,
  );
}

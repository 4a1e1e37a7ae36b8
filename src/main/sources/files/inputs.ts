import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import { isStore } from '../../engine/store/store-format';

export interface Input {
  /** Its position in the import. */
  index: number;
  path: string;
  /** What messages call it. */
  name: string;
  size: number;
  /** It was found in a folder, not named by the user. */
  inFolder: boolean;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The named files, and those below the named folders in name order, hidden ones and stores left out. */
export async function listInputs(paths: Request<'import'>['paths']): Promise<Input[]> {
  const inputs: Input[] = [];
  // A link may lead back to a folder above it.
  const visitedFolders = new Set<string>();

  async function visit(path: string, name: string, inFolder: boolean): Promise<void> {
    const stats = await stat(path).catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT') && !hasCode(error, 'ENOTDIR')) throw error;
      throw new WakelineError('BAD_FILE', `${name}: there is no such file or folder. Check the path.`);
    });
    if (stats.isFile()) {
      inputs.push({ index: inputs.length, path, name, size: stats.size, inFolder });
    } else if (stats.isDirectory()) {
      const folder = await realpath(path);
      if (visitedFolders.has(folder)) return;
      visitedFolders.add(folder);
      const entries = await readdir(path);
      // Closing LevelDB's lock file would give up this process's lock on it, whoever had opened it.
      if (isStore(entries)) return;
      for (const entry of entries.sort(byName)) {
        if (!entry.startsWith('.')) await visit(join(path, entry), join(name, entry), true);
      }
    } else if (!inFolder) {
      throw new WakelineError('BAD_FILE', `${name}: is a pipe or a device. Save its output to a file first.`);
    }
  }

  for (const given of paths) {
    if (typeof given === 'string') await visit(given, given, false);
    else await visit(given.path, given.name, given.inFolder ?? false);
  }
  return inputs;
}

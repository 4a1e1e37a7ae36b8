// Node takes a millisecond or two for each file that it loads, which was most of a lookup from the command line.
import { resolve } from 'node:path';
import { normalizePath, type Rolldown } from 'vite';

/** Those that every command needs. They are bundled, and so lose their unused parts. */
export const STARTUP_PACKAGES = [
  '@noble/hashes',
  'async-mutex',
  'commander',
  'env-paths',
  'fastest-levenshtein',
  'lru-cache',
  'luxon',
  'quickselect',
  'valibot',
];

/**
 * Puts all that a command loads before it answers into a few files, by who else needs it: the command line, the
 * engine's thread and the workers. What is loaded on demand is left to the bundler.
 */
export function startupChunks(
  entries: Record<'cli' | 'local' | 'task-worker', string>,
): Rolldown.CodeSplittingOptions {
  let reached: Record<string, Set<string>> | undefined;

  function name(id: string, context: Rolldown.ChunkingContext): string | null {
    const reach = (entry: string, onDemand = false): Set<string> => {
      const ids = new Set([normalizePath(resolve(entry))]);
      for (const each of ids) {
        const { importedIds = [], dynamicallyImportedIds = [] } = context.getModuleInfo(each) ?? {};
        for (const next of [...importedIds, ...(onDemand ? dynamicallyImportedIds : [])]) ids.add(next);
      }
      return ids;
    };
    reached ??= {
      door: reach(entries.cli),
      engine: reach(entries.local),
      tasks: reach(entries['task-worker'], true),
    };
    const users = Object.keys(reached).filter((user) => reached![user].has(id));
    if (context.getModuleInfo(id)?.isEntry || users.every((user) => user === 'tasks')) return null;
    return users.join('-');
  }
  return { includeDependenciesRecursively: false, groups: [{ name }] };
}

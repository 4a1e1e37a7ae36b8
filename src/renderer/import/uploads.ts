import type { Params } from '../../shared/requests';
import { discardUploads, upload } from '../api/client';
import type { Source } from './sources';

type Paths = Params<'import'>['paths'];

/** The server's copies of a browser's files. One copy serves every preview and answers every question. */
const copies = new Map<Source, { path: Promise<string>; copying: AbortController }>();

/** What the engine calls these sources. Files that the server lacks are copied, one at a time. */
export async function pathsOf(sources: Source[], signal: AbortSignal): Promise<Paths> {
  const paths: Paths = [];
  for (const source of sources) {
    signal.throwIfAborted();
    if ('path' in source) paths.push(source.path);
    else paths.push({ path: await copyOf(source), name: source.name, inFolder: source.inFolder });
  }
  signal.throwIfAborted();
  return paths;
}

function copyOf(source: Extract<Source, { file: File }>): Promise<string> {
  const known = copies.get(source);
  if (known) return known.path;
  const copying = new AbortController();
  const path = upload(source.file, copying.signal);
  copies.set(source, { path, copying });
  path.catch(() => copies.get(source)?.path === path && copies.delete(source));
  return path;
}

/** Gives up the copies of all other sources. */
export async function keepUploads(kept: Source[]): Promise<void> {
  const unwanted = [...copies].filter(([source]) => !kept.includes(source));
  for (const [source, { copying }] of unwanted) {
    copies.delete(source);
    copying.abort();
  }
  const settled = await Promise.allSettled(unwanted.map(([, { path }]) => path));
  const paths = settled.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  // If this fails, the server still removes them when it stops.
  if (paths.length) await discardUploads(paths).catch(() => {});
}

/** For when an import has ended, which deletes its uploads. */
export function forgetUploads(): void {
  copies.clear();
}

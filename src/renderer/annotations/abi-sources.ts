import { areAbis, HEAD_BYTES, mayHoldAbi } from '../../shared/abi-files';
import { markedEncoding } from '../../shared/encodings';
import type { Replies } from '../../shared/replies';
import type { Params } from '../../shared/requests';
import { call } from '../api/client';
import type { Source } from '../import/sources';
import { keepUploads, pathsOf } from '../import/uploads';

/** A browser names a file from the chosen folder on, and that folder's own name tells nothing. */
const inside = (name: string): string => name.slice(name.indexOf('/') + 1);

/** A browser's files are judged here, so that data is not uploaded to find out. */
export async function sourcesAreAbis(sources: Source[]): Promise<boolean> {
  const paths = sources.flatMap((source) => ('path' in source ? [source.path] : []));
  if (paths.length > 0) return (await call('areAbis', { paths })).areAbis;
  return areAbis(
    sources
      .filter((source) => 'file' in source)
      .map(({ name, file, inFolder }) => ({
        name: inside(name),
        inFolder,
        async head() {
          const bytes = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
          return new TextDecoder(markedEncoding(bytes)).decode(bytes);
        },
      })),
  );
}

export async function addAbiSources(
  sources: Source[],
  params: Omit<Params<'addAbis'>, 'paths'>,
  signal: AbortSignal,
): Promise<Replies['addAbis']> {
  const wanted = sources
    .map((source) =>
      'file' in source && source.inFolder ? { ...source, name: inside(source.name) } : source,
    )
    .filter((source) => 'path' in source || !source.inFolder || mayHoldAbi(source.name));
  if (wanted.length === 0) throw new Error('This folder holds no ABI files.');
  try {
    return await call('addAbis', { ...params, paths: await pathsOf(wanted, signal) }, signal);
  } finally {
    await keepUploads([]);
  }
}

import { realpath, stat } from 'node:fs/promises';
import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import type { SourceKind } from '../../../shared/sources';

type Option = Exclude<keyof Request<'follow'>, 'dataset' | 'source'>;

const READING: Option[] = [
  'case',
  'activity',
  'time',
  'start',
  'timeFormat',
  'zone',
  'encoding',
  'activityPrefix',
];
const KINDS: Record<SourceKind, { noun: string; options: Option[] }> = {
  chain: { noun: 'a node or portal', options: ['from', 'to', 'addresses', 'headers', 'pollMs'] },
  kafka: {
    noun: 'a Kafka topic',
    options: ['from', 'to', ...READING, 'columns', 'user', 'password', 'sasl', 'tlsCa', 'tlsCert', 'tlsKey'],
  },
  file: { noun: 'a file', options: READING },
  random: { noun: 'the random emitter', options: ['to', 'rate', 'zone'] },
};

export function checkOptions(kind: SourceKind, request: Request<'follow'>): void {
  const { noun, options } = KINDS[kind];
  const allowed = ['dataset', 'source', ...options];
  const stray = Object.entries(request).find(([key, value]) => value !== undefined && !allowed.includes(key));
  if (stray) throw new WakelineError('BAD_REQUEST', `The option "${stray[0]}" does not apply to ${noun}.`);
  if ((request.from ?? 0) > (request.to ?? Infinity))
    throw new WakelineError('BAD_REQUEST', 'The option "from" lies after "to".');
}

async function checkNotFollowed(real: string, followed: string[]): Promise<void> {
  for (const other of followed) {
    if (real === (await realpath(other).catch(() => undefined)))
      throw new WakelineError('CONFLICT', `The dataset follows this file already, as ${other}.`);
  }
}

/** The path is not quoted: it may be a URL with a key, typed without its scheme. */
export async function checkFile(path: string, followed: string[]): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile()) return checkNotFollowed(await realpath(path), followed);
  const cause = found ? 'The source is not an ordinary file.' : 'There is no such file.';
  throw new WakelineError('NOT_FOUND', `${cause} A URL begins with http://, https:// or kafka://.`);
}

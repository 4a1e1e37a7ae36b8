import { extname } from 'node:path';
import { WakelineError } from '../../../shared/errors';
import { EXPORT_FORMATS } from '../../../shared/requests';
import type { Content, View } from './view';

type Format = (typeof EXPORT_FORMATS)[number];

/** Each loads its libraries only when it is asked for. */
export const WRITERS: Record<Format, () => Promise<(view: View) => Content>> = {
  csv: async () => (await import('./csv')).writeCsv,
  jsonl: async () => (await import('./json-lines')).writeJsonLines,
  xes: async () => (await import('./xes')).writeXes,
  parquet: async () => (await import('./parquet')).writeParquet,
  arrow: async () => (await import('./arrow')).writeArrow,
  dfg: async () => (await import('./dfg')).writeDfg,
  dot: async () => (await import('./dot')).writeDot,
  svg: async () => (await import('./svg')).writeSvg,
  png: async () => (await import('./png')).writePng,
};

const BY_EXTENSION = new Map<string, Format>([
  ...EXPORT_FORMATS.map((format): [string, Format] => [`.${format}`, format]),
  ['.ndjson', 'jsonl'],
  ['.gv', 'dot'],
]);

export const GZIP_EXTENSION = /\.gz$/i;

export function formatOf(path: string): Format {
  const format = BY_EXTENSION.get(extname(path.replace(GZIP_EXTENSION, '')).toLowerCase());
  if (format) return format;
  const known = [...BY_EXTENSION.keys()].join(', ');
  throw new WakelineError('BAD_REQUEST', `"${path}" names no export format. End it with one of ${known}.`);
}

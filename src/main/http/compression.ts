import { pipeline } from 'node:stream';
import { constants, createGzip } from 'node:zlib';
import type { Encode } from './parts';

const NAMES_ZSTD = /(^|,)\s*zstd\s*(,|$|;\s*q=(?!0(\.0*)?\s*(,|$)))/i;

/** A failure destroys the stream that is returned, which is how its reader learns of it. */
const gzip: Encode = (texts) =>
  pipeline(texts, createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 64 * 1024 }), () => {});

/** A frame for each part. */
const zstd: Encode = async function* (texts) {
  const library = await import('../api/zstd');
  for await (const text of texts) yield library.zstd(Buffer.from(text));
};

/** As SQD's servers choose: zstd if the client names it, and else gzip, even unasked. */
export function compressionFor(acceptEncoding = ''): { name: string; encode: Encode } {
  return NAMES_ZSTD.test(acceptEncoding) ? { name: 'zstd', encode: zstd } : { name: 'gzip', encode: gzip };
}

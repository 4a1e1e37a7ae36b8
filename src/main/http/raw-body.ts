import type { Readable } from 'node:stream';
import { errorCodes, type FastifyRequest } from 'fastify';

/** Of a body whose length is not stated. */
const FIRST_GUESS_BYTES = 16 * 1024;

/** Reads a body straight into one buffer. Fastify's own parser holds all of its pieces and then joins them. */
export function readRawBody(
  { headers, routeOptions: { bodyLimit } }: FastifyRequest,
  payload: Readable,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new errorCodes.FST_ERR_CTP_BODY_TOO_LARGE());
    const expected = Number(headers['content-length'] ?? FIRST_GUESS_BYTES);
    if (expected > bodyLimit) return refuse();
    let body = Buffer.allocUnsafe(expected);
    let length = 0;
    payload.on('data', (piece: Buffer) => {
      const start = length;
      length += piece.length;
      if (length > bodyLimit) return refuse();
      if (length > body.length) {
        const held = body;
        body = Buffer.allocUnsafe(Math.min(length * 4, bodyLimit));
        held.copy(body, 0, 0, start);
      }
      piece.copy(body, start);
    });
    payload.once('end', () => resolve(body.subarray(0, length))).once('error', reject);
  });
}

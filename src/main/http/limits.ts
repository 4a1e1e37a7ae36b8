import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { sendError } from './replies';

/** An import of a folder from a browser names every file in it. Routes may set a limit of their own. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;
export const MAX_REQUESTS = 512;
/** Over all requests in progress. */
export const MAX_HELD_BYTES = 512 * 2 ** 20;
/** For a body that has begun. There is no limit on the whole, since an upload may be many gigabytes. */
export const BODY_PATIENCE_MS = 30_000;

/** So much of a body may have come with its headers. */
const SOCKET_READ_BYTES = 64 * 1024;

/** What its body can come to in memory. A longer one is refused, or goes to a file as it arrives. */
function weightOf(request: FastifyRequest): number {
  const { 'content-length': length, 'transfer-encoding': chunked } = request.headers;
  if (!length && !chunked) return 0;
  return Math.min(Number(length ?? Infinity), request.routeOptions.bodyLimit);
}

/** Ends a request once a whole period has passed with none of its body, which frees its place. */
function watchBody({ raw }: FastifyRequest, reply: FastifyReply): void {
  let seen = raw.socket.bytesRead;
  const timer = setInterval(() => {
    const before = seen;
    seen = raw.socket.bytesRead;
    // If what has come is still unread, the client is not the one that is slow.
    if (raw.complete || reply.sent || seen > before || raw.readableLength > 0) return;
    const message = `No more of the body came for ${BODY_PATIENCE_MS / 1000} s. Nothing was stored.`;
    reply.raw.once('close', () => raw.destroy());
    sendError(reply.header('connection', 'close'), { code: 'BAD_REQUEST', message }, 408);
  }, BODY_PATIENCE_MS);
  reply.raw.once('close', () => clearInterval(timer));
}

/** Refuses a request before its body is read if too much is in progress. */
export function limitWork(app: FastifyInstance): void {
  let requests = 0;
  let heldBytes = 0;
  app.addHook('onRequest', (request, reply, done) => {
    let weight = weightOf(request);
    if (requests >= MAX_REQUESTS || heldBytes + weight > MAX_HELD_BYTES) {
      const limit =
        requests >= MAX_REQUESTS ? `${MAX_REQUESTS} requests` : `${MAX_HELD_BYTES / 2 ** 20} MiB of bodies`;
      return sendError(reply, {
        code: 'BUSY',
        message: `At most ${limit} are served at once. Try again in a moment.`,
      });
    }
    requests++;
    heldBytes += weight;
    if (weight > 0) watchBody(request, reply);
    const lighten = (most: number): void => {
      heldBytes -= Math.max(0, weight - most);
      weight = Math.min(weight, most);
    };
    if (request.headers['transfer-encoding']) {
      const { socket } = request.raw;
      const start = socket.bytesRead - SOCKET_READ_BYTES;
      request.raw.once('end', () => lighten(socket.bytesRead - start));
    }
    reply.raw.once('close', () => {
      requests--;
      lighten(0);
    });
    done();
  });
}

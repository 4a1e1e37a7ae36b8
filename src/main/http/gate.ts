import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders, RequestListener, ServerResponse } from 'node:http';
import { CONTENT_SECURITY_POLICY } from '../../shared/bridge';
import type { ErrorData } from '../../shared/errors';

/** Any port, since a tunnel may change it. A rebound DNS name is what this keeps out. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const FIRST_SEGMENT = /^\/([^/?]*)(.*)$/s;

function isFromLoopback({ host = '', origin }: IncomingHttpHeaders): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

function refuse(response: ServerResponse, status: number, message: string): void {
  const error: ErrorData = { code: 'UNAUTHORIZED', message };
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' });
  response.end(JSON.stringify({ error }));
}

/** Stands before the router, so that no route can be added outside it, and none sees the secret. */
export function gate(secret: string, route: RequestListener): RequestListener {
  const expected = Buffer.from(secret);
  const isSecret = (given: Buffer): boolean =>
    given.length === expected.length && timingSafeEqual(given, expected);

  return (request, response) => {
    response.setHeader('content-security-policy', CONTENT_SECURITY_POLICY);
    response.setHeader('referrer-policy', 'no-referrer');
    response.setHeader('x-content-type-options', 'nosniff');

    const [, first = '', rest = ''] = FIRST_SEGMENT.exec(request.url ?? '') ?? [];
    if (!isSecret(Buffer.from(first))) {
      refuse(response, 401, 'Use the whole URL that Wakeline printed: its path begins with the secret.');
    } else if (!isFromLoopback(request.headers)) {
      refuse(response, 403, 'Requests from another host or origin are refused.');
    } else if (!rest.startsWith('/')) {
      // The page's relative URLs need the slash.
      response.writeHead(307, { location: `/${secret}/` }).end();
    } else {
      request.url = rest;
      route(request, response);
    }
  };
}

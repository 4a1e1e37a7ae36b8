import { isUtf8 } from 'node:buffer';
import type { FastifyInstance } from 'fastify';
import { unwrap, WakelineError } from '../../shared/errors';
import { MAX_APPEND_BYTES } from '../../shared/sources';
import type { Service } from '../api/service';
import { readRawBody } from './raw-body';

interface Route {
  Params: { dataset: string };
  /** The options for reading an event log. */
  Querystring: Record<string, string | string[]>;
  Body?: Buffer;
}

/** A line end is never part of another character, so lines can be checked apart. */
function firstBadLine(body: Buffer): number {
  for (let line = 1, start = 0; ; line++) {
    const end = body.indexOf('\n', start) + 1 || body.length;
    if (!isUtf8(body.subarray(start, end))) return line;
    start = end;
  }
}

/** The bytes go to the store as they are. Only on their way to another process do they become text. */
function asLines(body: Buffer): Buffer {
  if (isUtf8(body)) return Object.assign(body, { toJSON: () => body.toString() });
  throw new WakelineError(
    'BAD_ROW',
    `Nothing was appended. On line ${firstBadLine(body)}, the text is not UTF-8.`,
  );
}

export function addEventRoutes(app: FastifyInstance, service: Service): void {
  void app.register(async (scope) => {
    scope.addContentTypeParser('*', readRawBody);
    scope.post<Route>(
      '/datasets/:dataset/events',
      { bodyLimit: MAX_APPEND_BYTES },
      async ({ params, query, body, headers: { 'content-encoding': encoding = 'identity' } }) => {
        if (encoding !== 'identity')
          throw new WakelineError('BAD_REQUEST', 'Send the events without compression.');
        return unwrap(
          await service.request('append', { ...query, ...params, lines: body ? asLines(body) : '' }),
        );
      },
    );
  });
}

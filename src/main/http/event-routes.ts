import { isUtf8 } from 'node:buffer';
import type { FastifyInstance } from 'fastify';
import { unwrap, WakelineError } from '../../shared/errors';
import { MAX_APPEND_BYTES } from '../../shared/sources';
import type { Service } from '../api/service';

interface Route {
  Params: { dataset: string };
  /** The options for reading an event log. */
  Querystring: Record<string, string | string[]>;
  Body?: Buffer;
}

function toText(body: Buffer): string {
  if (isUtf8(body)) return body.toString();
  const lines = body.toString('latin1').split('\n');
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1'))) + 1;
  throw new WakelineError('BAD_ROW', `Nothing was appended. On line ${line}, the text is not UTF-8.`);
}

export function addEventRoutes(app: FastifyInstance, service: Service): void {
  void app.register(async (scope) => {
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post<Route>(
      '/datasets/:dataset/events',
      { bodyLimit: MAX_APPEND_BYTES },
      async ({ params, query, body, headers: { 'content-encoding': encoding = 'identity' } }) => {
        if (encoding !== 'identity')
          throw new WakelineError('BAD_REQUEST', 'Send the events without compression.');
        return unwrap(
          await service.request('append', { ...query, ...params, lines: body ? toText(body) : '' }),
        );
      },
    );
  });
}

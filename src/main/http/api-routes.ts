import type { FastifyInstance, FastifyReply } from 'fastify';
import { toErrorData, unwrap, WakelineError } from '../../shared/errors';
import type { Service } from '../api/service';
import { Uploads } from './uploads';

function parseParams(body = ''): unknown {
  try {
    return body.trim() === '' ? {} : JSON.parse(body);
  } catch (error) {
    throw new WakelineError('BAD_REQUEST', `The body is not JSON: ${toErrorData(error).message}`);
  }
}

function whenClientLeaves({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  raw.once('close', () => {
    if (!raw.writableEnded) controller.abort();
  });
  return controller.signal;
}

export function addApiRoutes(app: FastifyInstance, service: Service): void {
  const uploads = new Uploads();
  app.addHook('onClose', () => uploads.discardAll());

  // Each route knows what its body is, whatever the client calls it: `curl -d` says that JSON is a form.
  app.removeAllContentTypeParsers();
  app.addHook('onRequest', (request, _reply, done) => {
    delete request.raw.headers['content-type'];
    done();
  });

  void app.register(async (scope) => {
    scope.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));
    scope.post<{ Params: { method: string }; Body?: string }>('/api/:method', async (request, reply) => {
      const { method } = request.params;
      const params = parseParams(request.body);
      const outcome = await service.request(method, params, whenClientLeaves(reply));
      if (method === 'import') await uploads.discardNamedBy(params);
      return unwrap(outcome);
    });
  });

  void app.register(async (scope) => {
    scope.addContentTypeParser('*', (_request, _unread, done) => done(null));
    scope.post('/uploads', async (request) => ({ path: await uploads.save(request.raw) }));
  });
}

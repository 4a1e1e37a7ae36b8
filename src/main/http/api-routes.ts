import type { FastifyInstance } from 'fastify';
import { unwrap, WakelineError } from '../../shared/errors';
import { isQuestion } from '../../shared/questions';
import type { Service } from '../api/service';
import { Downloads } from './downloads';
import { parseParams, takeBodiesAsText, whenClientLeaves } from './requests';
import { namesPaths, Uploads } from './uploads';

export function addApiRoutes(app: FastifyInstance, service: Service): void {
  const uploads = new Uploads();
  const downloads = new Downloads(service);
  app.addHook('onClose', () => Promise.all([uploads.discardAll(), downloads.discardAll()]));

  // Each route knows what its body is, whatever the client calls it: `curl -d` says that JSON is a form.
  app.removeAllContentTypeParsers();
  app.addHook('onRequest', (request, _reply, done) => {
    delete request.raw.headers['content-type'];
    done();
  });

  void app.register(async (scope) => {
    takeBodiesAsText(scope);
    scope.post<{ Params: { method: string }; Body?: string }>('/api/:method', async (request, reply) => {
      const { method } = request.params;
      const params = parseParams(request.body);
      const outcome = await service.request(method, params, whenClientLeaves(reply));
      const willAsk = 'error' in outcome && isQuestion(outcome.error.code);
      if (method === 'import' && !willAsk) await uploads.discardNamedBy(params);
      return unwrap(outcome);
    });
    scope.delete<{ Body?: string }>('/uploads', async (request) => {
      const params = parseParams(request.body);
      if (!namesPaths(params)) throw new WakelineError('BAD_REQUEST', 'The body must list "paths".');
      return { deleted: await uploads.discardNamedBy(params) };
    });
    scope.post<{ Body?: string }>('/exports', (request, reply) =>
      downloads.prepare(parseParams(request.body), whenClientLeaves(reply)),
    );
    // A HEAD request would use up the one fetch.
    scope.get<{ Params: { id: string } }>('/exports/:id', { exposeHeadRoute: false }, (request, reply) =>
      downloads.send(request.params.id, reply),
    );
  });

  void app.register(async (scope) => {
    scope.addContentTypeParser('*', (_request, _unread, done) => done(null));
    scope.post('/uploads', async (request) => ({ path: await uploads.save(request.raw) }));
  });
}

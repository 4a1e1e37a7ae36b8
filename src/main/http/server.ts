import { createServer, maxHeaderSize } from 'node:http';
import type { AddressInfo } from 'node:net';
import fastifyStatic from '@fastify/static';
import fastify, { type FastifyError, type FastifyReply, type FastifyRequest } from 'fastify';
import { toErrorData } from '../../shared/errors';
import { builtPath } from '../api/paths';
import type { Service } from '../api/service';
import { addApiRoutes } from './api-routes';
import { addEventRoutes } from './event-routes';
import { gate } from './gate';
import { addHashRoutes } from './hash-routes';
import { limitWork, MAX_BODY_BYTES } from './limits';
import { addOpenApiRoute } from './openapi-route';
import { closeQueuedResponses } from './pipelining';
import { sendError } from './replies';
import { takeBodiesAsText } from './requests';
import { addRpcRoute } from './rpc-route';
import { addStatusRoutes } from './status-routes';
import { addStreamRoutes } from './stream-routes';

const HOST = '127.0.0.1';
/** None on a whole request, since an upload may be many gigabytes. */
const TIME_LIMITS = { requestTimeout: 0, headersTimeout: 30_000, keepAliveTimeout: 72_000 };

export interface HttpDoor {
  url: string;
  /** Cuts off the clients, which aborts their requests. */
  close(): Promise<void>;
}

function onError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode = 500, message } = error;
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const limit = request.routeOptions.bodyLimit / 2 ** 20;
    sendError(reply, { code: 'TOO_LARGE', message: `This route takes a body of at most ${limit} MiB.` });
  } else if (statusCode < 500) sendError(reply, { code: 'BAD_REQUEST', message }, statusCode);
  else sendError(reply, toErrorData(error));
}

export async function openHttpDoor(service: Service, secret: string, port: number): Promise<HttpDoor> {
  const app = fastify({
    serverFactory: (route) =>
      createServer(TIME_LIMITS, gate(secret, route)).on('request', closeQueuedResponses),
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    frameworkErrors: onError,
    routerOptions: { maxParamLength: maxHeaderSize },
  });
  app.setErrorHandler(onError);
  app.setNotFoundHandler(({ method, url }, reply) => {
    sendError(reply, { code: 'NOT_FOUND', message: `There is no route ${method} ${url}.` });
  });
  limitWork(app);
  addApiRoutes(app, service);
  addEventRoutes(app, service);
  addHashRoutes(app, service);
  addOpenApiRoute(app);
  void app.register(async (scope) => {
    takeBodiesAsText(scope);
    addRpcRoute(scope, service);
    addStreamRoutes(scope, service);
    addStatusRoutes(scope, service);
  });
  await app.register(fastifyStatic, { root: builtPath('renderer') });

  await app.listen({ host: HOST, port });
  const address = app.server.address() as AddressInfo;
  return { url: `http://${HOST}:${address.port}/${secret}`, close: () => app.close() };
}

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
import { sendError } from './replies';

const HOST = '127.0.0.1';
/** An import of a folder from a browser names every file in it. */
const MAX_BODY_BYTES = 16 * 1024 * 1024;

export interface HttpDoor {
  url: string;
  /** Cuts off the clients, which aborts their requests. */
  close(): Promise<void>;
}

function onError(error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode = 500, message } = error;
  if (statusCode < 500) sendError(reply, { code: 'BAD_REQUEST', message }, statusCode);
  else sendError(reply, toErrorData(error));
}

export async function openHttpDoor(service: Service, secret: string, port: number): Promise<HttpDoor> {
  const app = fastify({
    // No time limit on a request, since an upload may be many gigabytes.
    serverFactory: (route) =>
      createServer({ requestTimeout: 0, keepAliveTimeout: 72_000 }, gate(secret, route)),
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    frameworkErrors: onError,
    routerOptions: { maxParamLength: maxHeaderSize },
  });
  app.setErrorHandler(onError);
  app.setNotFoundHandler(({ method, url }, reply) => {
    sendError(reply, { code: 'NOT_FOUND', message: `There is no route ${method} ${url}.` });
  });
  addApiRoutes(app, service);
  addEventRoutes(app, service);
  addHashRoutes(app, service);
  await app.register(fastifyStatic, { root: builtPath('renderer') });

  await app.listen({ host: HOST, port });
  const address = app.server.address() as AddressInfo;
  return { url: `http://${HOST}:${address.port}/${secret}`, close: () => app.close() };
}

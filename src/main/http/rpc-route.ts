import type { FastifyInstance } from 'fastify';
import { MAX_QUERY_BYTES } from '../../shared/serving';
import { call, type Service } from '../api/service';
import { sendParts } from './parts';
import { datasetIn, whenClientLeaves, type DatasetRoute } from './requests';

const HEADERS = { 'content-type': 'application/json; charset=utf-8' };

export function addRpcRoute(app: FastifyInstance, service: Service): void {
  app.post<DatasetRoute>('/datasets/:dataset/rpc', { bodyLimit: MAX_QUERY_BYTES }, async (request, reply) => {
    const signal = whenClientLeaves(reply);
    const params = { dataset: datasetIn(request.params), body: request.body ?? '' };
    const first = await call(service, 'rpc', params, signal);
    if (first.next !== null) return sendParts({ service, signal, first }, reply, HEADERS);
    return first.text === '' ? reply.code(204).send() : reply.headers(HEADERS).send(first.text);
  });
}

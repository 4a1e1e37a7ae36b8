import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { unwrap, WakelineError, type ErrorCode } from '../../shared/errors';
import { MAX_QUERY_BYTES, type ChainStatus, type ServingReplies } from '../../shared/serving';
import { streamQuery } from '../../shared/stream-query';
import type { Service } from '../api/service';
import { compressionFor } from './compression';
import { sendParts } from './parts';
import { sendError } from './replies';
import { datasetIn, parseParams, parseShape, whenClientLeaves, type DatasetRoute } from './requests';

/** Elsewhere these have the status 409, which to a client of a stream means a fork. */
const NOT_FORKS: Partial<Record<ErrorCode, number>> = { GAP: 400, CANCELLED: 503 };

const typed = v.object({ type: v.string() });

function headersOf({ head, finalized }: ChainStatus): OutgoingHttpHeaders {
  return {
    ...(head && { 'x-sqd-head-number': head.number }),
    ...(finalized && {
      'x-sqd-finalized-head-number': finalized.number,
      'x-sqd-finalized-head-hash': finalized.hash,
    }),
  };
}

function readQuery(body: string | undefined): unknown {
  const query = parseParams(body);
  if (v.is(typed, query) && query.type !== 'evm')
    throw new WakelineError('BAD_REQUEST', 'Only queries of the type "evm" are served.');
  return parseShape(streamQuery, query);
}

export function addStreamRoutes(app: FastifyInstance, service: Service): void {
  for (const [route, finalizedOnly] of Object.entries({ stream: false, 'finalized-stream': true })) {
    app.post<DatasetRoute>(
      `/datasets/:dataset/${route}`,
      { bodyLimit: MAX_QUERY_BYTES },
      async (request, reply) => {
        const signal = whenClientLeaves(reply);
        const params = { dataset: datasetIn(request.params), query: readQuery(request.body), finalizedOnly };
        const outcome = await service.request('stream', params, signal);
        const failure = 'error' in outcome ? outcome.error : undefined;
        if (failure && failure.code in NOT_FORKS) return sendError(reply, failure, NOT_FORKS[failure.code]);
        const { status, previousBlocks, ...first } = unwrap(outcome) as ServingReplies['stream'];
        const headers = headersOf(status);
        if (previousBlocks) return reply.code(409).headers(headers).send({ previousBlocks });
        if (first.text === '') return reply.code(204).headers(headers).send();
        const { name, encode } = compressionFor(request.headers['accept-encoding']);
        const content = {
          'content-type': 'application/jsonl',
          'content-encoding': name,
          vary: 'accept-encoding',
        };
        return sendParts({ service, signal, first }, reply, { ...headers, ...content }, encode);
      },
    );
  }
}

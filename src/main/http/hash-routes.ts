import type { FastifyInstance } from 'fastify';
import { WakelineError } from '../../shared/errors';
import { isSameHash } from '../../shared/hashes';
import type { Match } from '../../shared/replies';
import { call, type Service } from '../api/service';
import { datasetIn } from './requests';

const MAX_HASH_BYTES = 256;

interface HashRoute {
  Params: { dataset: string; hash: string };
}

async function findByHash(
  service: Service,
  kind: Match['kind'],
  { dataset, hash }: HashRoute['Params'],
): Promise<Match> {
  if (Buffer.byteLength(hash) > MAX_HASH_BYTES) {
    throw new WakelineError('BAD_REQUEST', `A hash is at most ${MAX_HASH_BYTES} bytes.`);
  }
  const { matches } = await call(service, 'resolve', { text: hash, dataset: datasetIn({ dataset }) });
  // `resolve` also takes block numbers, which these routes must not.
  const found = matches.find((match) => match.kind === kind && match.hash && isSameHash(match.hash, hash));
  if (!found) throw new WakelineError('NOT_FOUND', `No ${kind} in "${dataset}" has that hash.`);
  return found;
}

export function addHashRoutes(app: FastifyInstance, service: Service): void {
  app.get<HashRoute>('/datasets/:dataset/hashes/:hash/block', async ({ params }) => {
    const { blockNumber, hash } = await findByHash(service, 'block', params);
    return { number: blockNumber, hash };
  });
  app.get<HashRoute>('/datasets/:dataset/hashes/:hash/transaction', async ({ params }) => {
    const { blockNumber, transactionIndex, hash } = await findByHash(service, 'transaction', params);
    return { blockNumber, transactionIndex, hash };
  });
}

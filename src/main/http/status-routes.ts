// What SQD's hotblocks service tells of a dataset, under its names.
import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { hasCode, WakelineError } from '../../shared/errors';
import { isSameHash } from '../../shared/hashes';
import { wholeNumber } from '../../shared/params';
import type { Replies } from '../../shared/replies';
import { MAX_QUERY_BYTES, type ChainStatus } from '../../shared/serving';
import type { Retention } from '../../shared/store';
import { call, type Service } from '../api/service';
import { datasetIn, parseParams, parseShape, type DatasetRoute } from './requests';

const positive = v.pipe(wholeNumber, v.minValue(1));

/** `MaxAgeSeconds` is Wakeline's own. */
export const retentionPolicy = v.union(
  [
    v.literal('None'),
    v.strictObject({
      FromBlock: v.strictObject({ number: wholeNumber, parent_hash: v.nullish(v.string()) }),
    }),
    v.strictObject({ Head: positive }),
    v.strictObject({ MaxAgeSeconds: positive }),
  ],
  'expected "None", {"FromBlock": {"number": N}}, {"Head": N} or {"MaxAgeSeconds": N}',
);
type Policy = v.InferOutput<typeof retentionPolicy>;

function toPolicy(retention: Retention | null): Policy {
  if (!retention) return 'None';
  if ('fromBlock' in retention) return { FromBlock: { number: retention.fromBlock } };
  return 'newestBlocks' in retention
    ? { Head: retention.newestBlocks }
    : { MaxAgeSeconds: retention.maxAgeSeconds };
}

function toRetention(policy: Policy): Retention | null {
  if (policy === 'None') return null;
  if ('FromBlock' in policy) return { fromBlock: policy.FromBlock.number };
  return 'Head' in policy ? { newestBlocks: policy.Head } : { maxAgeSeconds: policy.MaxAgeSeconds };
}

/** A client that names a parent means that chain, and must not trim another. */
async function checkParent(service: Service, dataset: string, policy: Policy): Promise<void> {
  if (policy === 'None' || !('FromBlock' in policy) || !policy.FromBlock.parent_hash) return;
  const { number, parent_hash: named } = policy.FromBlock;
  const blockAt = (at: number): Promise<Replies['block']['block'] | undefined> =>
    call(service, 'block', { dataset, number: at, limit: 1 }).then(
      ({ block }) => block,
      (error: unknown) => (hasCode(error, 'NOT_FOUND') ? undefined : Promise.reject(error)),
    );
  const stored = (await blockAt(number))?.parentHash ?? (number > 0 && (await blockAt(number - 1))?.hash);
  if (stored && !isSameHash(stored, named))
    throw new WakelineError('CONFLICT', `The parent of block ${number} is ${stored}. Nothing was changed.`);
}

const VIEWS: Record<string, (status: ChainStatus, dataset: string) => unknown> = {
  head: ({ head }) => head && { number: head.number, hash: head.hash },
  'finalized-head': ({ finalized }) => finalized,
  status: ({ kind, retention, firstBlock, head, finalized }) => ({
    kind,
    retentionStrategy: toPolicy(retention),
    data: head && {
      firstBlock,
      lastBlock: head.number,
      lastBlockHash: head.hash,
      lastBlockTimestamp: head.time,
      finalizedHead: finalized,
    },
  }),
  metadata: ({ firstBlock }, dataset) => ({ dataset, aliases: [], real_time: true, start_block: firstBlock }),
  retention: ({ retention }) => toPolicy(retention),
};

export function addStatusRoutes(app: FastifyInstance, service: Service): void {
  for (const [route, view] of Object.entries(VIEWS)) {
    app.get<DatasetRoute>(`/datasets/:dataset/${route}`, async ({ params }, reply) => {
      const dataset = datasetIn(params);
      const status = await call(service, 'chainStatus', { dataset });
      return reply.type('application/json').send(JSON.stringify(view(status, dataset)));
    });
  }
  app.post<DatasetRoute>('/datasets/:dataset/retention', { bodyLimit: MAX_QUERY_BYTES }, async (request) => {
    const dataset = datasetIn(request.params);
    const policy = parseShape(retentionPolicy, parseParams(request.body));
    await checkParent(service, dataset, policy);
    await call(service, 'retain', { dataset, retention: toRetention(policy) });
    return 'OK';
  });
  app.get('/ready', async () => {
    await call(service, 'jobs', {});
    return 'OK';
  });
}

import { WakelineError } from '../../../shared/errors';
import type { Range } from '../../../shared/ranges';
import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import type { Dataset } from '../../engine/dataset';
import type { Engine } from '../../engine/engine';
import { fetching } from '../../engine/store/absent-bytes';
import { evmSchema } from '../../kinds/evm/schema';
import { chainStatus } from './chain-status';
import type { OpenReplies, Reading } from './open-replies';
import { findFork } from './stream-forks';
import { coveredStart } from './stream-gaps';
import { writeLines } from './stream-lines';
import { wantedBy, type Wanted } from './stream-requests';

/** What a version has for a query: a fork, blocks to send, or neither yet. */
type Offer = Pick<Replies['stream'], 'status' | 'previousBlocks'> & { range?: Range };

async function offer(
  reading: Reading,
  { query, finalizedOnly }: Request<'stream'>,
  wanted: Wanted,
): Promise<Offer> {
  const { version } = reading;
  const { name, kind } = version.record;
  const { fromBlock, toBlock } = query;
  const status = await chainStatus(version);
  if (version.schema !== evmSchema)
    throw new WakelineError('BAD_REQUEST', `"${name}" is of the kind "${kind}", and the query is for "evm".`);
  const last = (finalizedOnly ? status.finalized : status.head)?.number ?? -1;
  if (fromBlock > last + 1) return { status };
  if (fromBlock < (status.firstBlock ?? 0))
    throw new WakelineError(
      'GAP',
      `"${name}" begins at block ${status.firstBlock}, after block ${fromBlock}.`,
    );
  const previousBlocks = findFork(version, query);
  if (previousBlocks || fromBlock > last) return { status, previousBlocks };

  const range: Range = [fromBlock, Math.min(toBlock ?? last, last)];
  return { status, range: await coveredStart(reading, wanted, query.includeAllBlocks, range) };
}

export async function stream(
  engine: Engine,
  replies: OpenReplies,
  request: Request<'stream'>,
  signal: AbortSignal,
): Promise<Replies['stream']> {
  const wanted = wantedBy(request.query);
  const deadline = performance.now() + request.waitMs;
  for (;;) {
    const dataset = engine.dataset(request.dataset);
    const { version } = dataset;
    let offered!: Offer;
    const part = await replies.begin(dataset, signal, async function* (reading) {
      offered = await fetching(() => offer(reading, request, wanted));
      if (offered.range) yield* writeLines(reading, request.query, wanted, offered.range);
    });
    const { status, previousBlocks, range } = offered;
    const leftMs = deadline - performance.now();
    if (range || previousBlocks || leftMs <= 0) return { ...part, status, previousBlocks };
    if (dataset.version === version) await changeOf(dataset, leftMs, signal);
  }
}

/** Resolves at the dataset's next commit, or when the time is up. */
async function changeOf(dataset: Dataset, ms: number, signal: AbortSignal): Promise<void> {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), ms);
  await dataset.nextChange(AbortSignal.any([signal, waiting.signal]));
  clearTimeout(timer);
  signal.throwIfAborted();
}

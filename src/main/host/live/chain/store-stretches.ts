import { isSameHash } from '../../../../shared/hashes';
import { commitRuns, type Provenance } from '../../../engine/commit';
import type { Dataset } from '../../../engine/dataset';
import type { Engine } from '../../../engine/engine';
import { Diverged, isLink, type Stretch } from '../../../sources/chain/chain-source';
import { lineLabel, type Chunk } from '../../../sources/files/chunk';
import type { Parsed } from '../../../sources/parsed';
import { chainFiles, type ChainName } from '../../chain-files';
import type { Tasks } from '../../tasks';

/** More JSON than this is parsed and merged on the workers. */
const SMALL_BYTES = 256 * 2 ** 10;
/** A backfill commits at least this often, so that it shows and a restart loses little. */
const COMMIT_MS = 1000;
const OPTIONS = { skipBadRows: false };

/**
 * Joins stretches into as much as one commit should take. The first reaches the block `atLeastTo` if that fits in
 * `mostBytes`. What came before a failure is still given, unless it falls short of that block.
 */
export async function* joined(
  stretches: AsyncIterable<Stretch>,
  mostBytes: number,
  atLeastTo = -1,
): AsyncGenerator<Stretch> {
  let held: Stretch[] = [];
  let previous: Stretch | undefined;
  let bytes = 0;
  let since = performance.now();
  const take = (): Stretch => {
    const { last, finalized } = held[held.length - 1];
    const whole = { ...held[0], last, finalized, json: Buffer.concat(held.map(({ json }) => json)) };
    [held, bytes, atLeastTo] = [[], 0, -1];
    return whole;
  };
  try {
    for await (const stretch of stretches) {
      if (previous && isLink(stretch.parentHash) && !isSameHash(previous.last.hash, stretch.parentHash))
        throw new Diverged([{ number: previous.last.number, hash: stretch.parentHash }]);
      held.push((previous = stretch));
      bytes += stretch.json.length;
      const isDue = stretch.last.number >= atLeastTo && performance.now() - since > COMMIT_MS;
      if (!isDue && bytes < mostBytes) continue;
      yield take();
      since = performance.now();
    }
  } catch (error) {
    if (held.length > 0 && held[held.length - 1].last.number >= atLeastTo) yield take();
    throw error;
  }
  if (held.length > 0) yield take();
}

/** Makes the next item while the present one is being used. */
export async function* oneAhead<T>(items: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    for (let next = items.next(), item = await next; !item.done; item = await next) {
      next = items.next();
      // It is thrown when its turn comes.
      next.catch(() => {});
      yield item.value;
    }
  } finally {
    await items.return(undefined);
  }
}

/** Commits lines of JSON that the dataset's kind can read, as one step. Large `bytes` pass to a worker for good. */
export async function storeLines(
  engine: Engine,
  dataset: Dataset,
  bytes: Uint8Array,
  stated: Omit<Provenance, 'inputLabels'>,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const chunk: Chunk = {
    format: 'json',
    holds: 'values',
    bytes,
    line: 1,
    input: 0,
    name: "the source's reply",
  };
  // The transactions of a forked development chain name the chain that it was forked from.
  const provenanceOf = ({ facts }: Pick<Parsed, 'facts'>): Provenance => ({
    ...stated,
    facts: stated.facts.length > 0 ? stated.facts : facts.slice(0, 1),
    inputLabels: [lineLabel(chunk)],
  });

  if (bytes.length <= SMALL_BYTES) {
    const parsed = await chainFiles[dataset.schema.name as ChainName].parseChunk(chunk, OPTIONS);
    await engine.append(dataset, parsed.batch, provenanceOf(parsed));
    return;
  }
  await engine.inWorkshop<unknown, Tasks>(dataset.schema.name, async (workshop) => {
    const staged = await workshop.run('stageChunk', { chunk, options: OPTIONS }, [
      bytes.buffer as ArrayBuffer,
    ]);
    return commitRuns(dataset, [staged.run], provenanceOf(staged), {
      workshop,
      signal,
      onProgress: () => {},
    });
  });
}

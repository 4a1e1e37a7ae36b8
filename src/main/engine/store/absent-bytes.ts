// Reads are synchronous, and the bytes of a segment may be in a bucket. A read that lacks them throws, and whoever
// can wait fetches them and does its work again.
import { offMeter, type Meter } from './meter';

/** Lets go of what was fetched, which may then leave the cache. */
export type Release = () => void;

export class AbsentBytes extends Error {
  constructor(readonly fetch: (meter?: Meter, signal?: AbortSignal) => Promise<Release>) {
    super('Bytes of a segment have to be fetched first.');
  }
}

/** `work` may run several times, so it changes nothing before its last read of a segment. */
export async function fetching<T>(work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  const held: Release[] = [];
  try {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof AbsentBytes)) throw error;
        held.push(await offMeter((meter) => error.fetch(meter, signal)));
        signal?.throwIfAborted();
      }
    }
  } finally {
    for (const release of held) release();
  }
}

/** The same with no promise where nothing has to be fetched, which tells in a loop over thousands of segments. */
export function atOnce<T>(work: () => T, signal?: AbortSignal): T | Promise<T> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof AbsentBytes)) throw error;
    return fetching(work, signal);
  }
}

/** Reads each item once, and holds what one needs only as long as that takes. */
export async function mapFetching<Item, T>(
  items: readonly Item[],
  read: (item: Item) => T,
  signal?: AbortSignal,
): Promise<T[]> {
  const results: T[] = [];
  for (const item of items) {
    const result = atOnce(() => read(item), signal);
    results.push(result instanceof Promise ? await result : result);
  }
  return results;
}

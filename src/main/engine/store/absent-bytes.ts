// Reads are synchronous, and the bytes of a segment may be in a bucket. A read that lacks them throws, and whoever
// can wait fetches them and does its work again.

export class AbsentBytes extends Error {
  constructor(readonly fetch: () => Promise<void>) {
    super('Bytes of a segment have to be fetched first.');
  }
}

/** `work` may run several times, so it changes nothing before its last read of a segment. */
export async function fetching<T>(work: () => T | Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof AbsentBytes)) throw error;
      await error.fetch();
    }
  }
}

import { reasonOf } from '../../../shared/errors';
import type { Buckets } from '../store/remote/buckets';
import type { Settings } from '../store/settings';
import type { Keyring, KeyringEntry } from './keyring';
import { eachInTurn, type Round } from './round';

/** The manifest goes first, so that none ever names an object that is gone. */
export async function deleteObjects(objects: string[], round: Round): Promise<void> {
  const { MANIFEST } = await import('./manifest');
  await eachInTurn(
    round,
    [MANIFEST, ...objects].map((object) => () => round.bucket.delete(object, round.signal)),
  );
}

/** Objects that a deletion or a recall had still to delete when its process ended. */
export class Abandoned {
  entries: KeyringEntry[] = [];
  private clearing: Promise<void> | undefined;
  private readonly stopper = new AbortController();

  constructor(
    private readonly keyring: Keyring,
    private readonly buckets: Buckets,
    private readonly settings: () => Settings,
  ) {}

  /** Tries once, like the deletion itself. Never rejects. */
  clear(): Promise<void> {
    return (this.clearing ??= this.clearAll());
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await this.clearing;
  }

  private async clearAll(): Promise<void> {
    const { signal } = this.stopper;
    for (const entry of this.entries) {
      await this.delete(entry, signal).catch((error: unknown) => {
        if (!signal.aborted)
          console.error(`Objects of "${entry.dataset}" are still in ${entry.access.url}. ${reasonOf(error)}`);
      });
      if (signal.aborted) return;
      await this.keyring.drop(entry).catch(() => {});
    }
  }

  private async delete({ access, abandoned }: KeyringEntry, signal: AbortSignal): Promise<void> {
    const { MANIFEST } = await import('./manifest');
    const bucket = await this.buckets.open(access, this.settings().bucketTimeoutMs);
    const own = new Set(abandoned);
    const objects = (await bucket.list(Infinity, signal)).filter((object) => object !== MANIFEST);
    if (!objects.every((object) => own.has(object))) throw new Error('The folder has been put to other use.');
    await deleteObjects(objects, { bucket, signal });
  }
}

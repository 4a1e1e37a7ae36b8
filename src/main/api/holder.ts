import type { Server } from 'node:net';
import { hasCode, type Outcome } from '../../shared/errors';
import { ChannelServer } from './channel-server';
import type { LocalService } from './local';
import { canonicalPath } from './paths';
import { ensureSecret } from './secret';
import type { Service } from './service';
import { listenAsHolder } from './socket';

/** A failed second open of LevelDB in one process would drop the lock of the first. */
const storesTakenHere = new Set<string>();

/** The one process that has a store open. It serves the others over the store's socket. */
export class Holder implements Service {
  readonly guests: ChannelServer;
  private listener: Server | undefined;

  private constructor(
    private readonly store: string,
    private readonly local: LocalService,
  ) {
    this.guests = new ChannelServer(local);
  }

  /** Nothing if the store has a holder already. */
  static async take(directory: string): Promise<Holder | undefined> {
    const store = canonicalPath(directory);
    if (storesTakenHere.has(store)) return undefined;
    storesTakenHere.add(store);
    let holder: Holder | undefined;
    try {
      const { openLocalService } = await import('./local');
      holder = new Holder(store, await openLocalService(directory));
      await ensureSecret(store);
      const { guests } = holder;
      holder.listener = await listenAsHolder(store, (channel) => void guests.serve(channel));
      return holder;
    } catch (error) {
      await holder?.close();
      storesTakenHere.delete(store);
      if (hasCode(error, 'STORE_LOCKED')) return undefined;
      throw error;
    }
  }

  request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>> {
    return this.local.request(method, params, signal);
  }

  idle(): Promise<void> {
    return this.local.idle();
  }

  stepEnded(): Promise<void> {
    return this.local.stepEnded();
  }

  async close(): Promise<void> {
    this.listener?.close();
    await Promise.all([this.guests.close(), this.local.close()]);
    storesTakenHere.delete(this.store);
  }
}

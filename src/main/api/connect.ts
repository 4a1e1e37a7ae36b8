import { setTimeout as sleep } from 'node:timers/promises';
import { toErrorData, WakelineError, type Outcome } from '../../shared/errors';
import { CANCELLED, ChannelClient, NOT_BEGUN } from './channel-client';
import { Holder } from './holder';
import type { Service } from './service';
import { reachHolder } from './socket';

/** A holder that is starting or exiting has the lock but no socket. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 20;
const RELINK_MS = 1000;

type Link = Holder | ChannelClient;

async function link(store: string): Promise<Link> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const found = (await reachHolder(store, deadline - Date.now())) ?? (await Holder.take(store));
    if (found) return found;
    await sleep(RETRY_MS * (1 + Math.random()));
  }
  throw new WakelineError('STORE_LOCKED', `Another process holds the store ${store} and does not answer.`);
}

/** A store's service, wherever the store is held. When its holder goes, this finds or becomes the next. */
class SharedService implements Service {
  private relinking: Promise<void> | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly store: string,
    private current: Link,
  ) {}

  async request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>> {
    while (!this.closing) {
      if (this.current instanceof ChannelClient && this.current.ended) {
        try {
          await (this.relinking ??= this.relink());
        } catch (error) {
          return { error: toErrorData(error) };
        }
      } else {
        const outcome = await this.current.request(method, params, signal);
        if (outcome !== NOT_BEGUN) return outcome;
      }
    }
    return CANCELLED;
  }

  /** Has the store's sources run until this closes: in its holder, and in each that comes after. Never rejects. */
  async keepSourcesRunning(): Promise<void> {
    while (!this.closing) {
      const outcome = await this.request('runSources', {});
      const { current } = this;
      const isLost = current instanceof ChannelClient && current.ended;
      if ('error' in outcome && !isLost && !this.closing)
        console.error(`No source was resumed. ${outcome.error.message}`);
      if (current instanceof Holder) return;
      await (isLost ? sleep(RELINK_MS, undefined, { ref: false }) : current.closed);
    }
  }

  async idle(): Promise<void> {
    if (this.current instanceof Holder) await this.current.idle();
  }

  /** Lets the step of indexing that is under way end, which closing would throw away. */
  async stepEnded(): Promise<void> {
    if (this.current instanceof Holder) await this.current.stepEnded();
  }

  /** Closes once no other process has a request running here. Calls `onWait` if one has. */
  async release(onWait?: () => void): Promise<void> {
    await this.relinking?.catch(() => {});
    if (this.current instanceof Holder && this.current.guests.busy) {
      onWait?.();
      await this.current.guests.quiet();
    }
    await this.close();
  }

  close(): Promise<void> {
    const closeCurrent = (): Promise<void> => this.current.close();
    return (this.closing ??= this.relinking?.then(closeCurrent, closeCurrent) ?? closeCurrent());
  }

  private async relink(): Promise<void> {
    try {
      this.current = await link(this.store);
    } finally {
      this.relinking = undefined;
    }
  }
}

/** Takes the store and serves its socket or, if another process holds it, reaches that one. */
export async function openService(store: string): Promise<SharedService> {
  return new SharedService(store, await link(store));
}

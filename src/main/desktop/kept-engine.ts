import { reasonOf, type Outcome } from '../../shared/errors';
import type { ChannelClient } from '../api/channel-client';
import { startEngineThread } from '../api/engine-client';
import type { Service } from '../api/service';
import { crashCounter } from './crashes';

/**
 * The engine thread, started again when it dies. Each new one resumes the store's sources. What was running fails and
 * is not sent again, since it may be what killed the thread.
 */
export class KeptEngine implements Service {
  private thread: ChannelClient;
  private isClosing = false;

  constructor(
    private readonly store: string,
    onFailure: (title: string, reason: string) => void,
  ) {
    this.thread = startEngineThread(store);
    this.keepRunning().then(
      (reason) => reason && onFailure('Wakeline’s engine keeps stopping', reason),
      (error: unknown) => this.isClosing || onFailure('Wakeline cannot open its store', reasonOf(error)),
    );
  }

  get ready(): Promise<void> {
    return this.thread.ready;
  }

  request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>> {
    return this.thread.request(method, params, signal);
  }

  idle(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.isClosing = true;
    return this.thread.close();
  }

  /** Resolves on closing, or with the last cause if it gives up. */
  private async keepRunning(): Promise<string | undefined> {
    const mayRestart = crashCounter();
    for (;;) {
      await this.thread.ready;
      await this.thread.closed;
      if (this.isClosing) return undefined;
      // A thread that has ended answers everything with the cause.
      const outcome = await this.thread.request('jobs', {});
      const reason = 'error' in outcome ? outcome.error.message : '';
      if (!mayRestart()) return reason;
      console.error(reason);
      this.thread = startEngineThread(this.store);
    }
  }
}

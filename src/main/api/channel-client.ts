import { reasonOf, WakelineError, type ErrorData, type Outcome } from '../../shared/errors';
import type { Channel, Message } from './protocol';

/** The outcome of a request that the server never began, so that it is safe to send elsewhere. */
export const NOT_BEGUN: Outcome<never> = {
  error: { code: 'STORE_LOCKED', message: 'The process that holds the store is closing it.' },
};
export const CANCELLED: Outcome<never> = { error: { code: 'CANCELLED', message: 'Cancelled.' } };

/** Sends requests over a channel and pairs them with their replies. */
export class ChannelClient {
  /** Resolves on the server's greeting, and rejects if the channel ends first. */
  readonly ready: Promise<void>;
  /** Resolves once either end has gone. */
  readonly closed: Promise<void>;
  private onEnd = (): void => {};
  private readonly waiting = new Map<number, (outcome: Outcome<unknown>) => void>();
  private nextId = 0;
  private finalOutcome: Outcome<never> | undefined;

  /** `describeLoss` is the error for what is unanswered when the server vanishes. */
  constructor(
    private readonly channel: Channel,
    describeLoss: (cause?: Error) => ErrorData,
  ) {
    this.closed = new Promise((resolve) => (this.onEnd = resolve));
    this.ready = new Promise((resolve, reject) => {
      const fail = (error: ErrorData): void => {
        reject(new WakelineError(error.code, error.message));
        this.end({ error });
      };
      const receive = (message: Message): void => {
        if (message.type === 'reply') this.waiting.get(message.id)?.(message.outcome);
        else if (message.type === 'goodbye') this.end(NOT_BEGUN);
        else if (message.type === 'hello' && message.error) fail(message.error);
        else if (message.type === 'hello') resolve();
      };
      channel.listen(receive, (cause) => fail(describeLoss(cause)));
    });
  }

  get ended(): boolean {
    return this.finalOutcome !== undefined;
  }

  request(method: string, params: unknown, signal?: AbortSignal): Promise<Outcome<unknown>> {
    if (signal?.aborted) return Promise.resolve(CANCELLED);
    if (this.finalOutcome) return Promise.resolve(this.finalOutcome);
    return new Promise((resolve) => {
      const id = this.nextId++;
      const abort = (): void => this.channel.send({ type: 'abort', id });
      const settle = (outcome: Outcome<unknown>): void => {
        this.waiting.delete(id);
        signal?.removeEventListener('abort', abort);
        resolve(outcome);
      };
      this.waiting.set(id, settle);
      signal?.addEventListener('abort', abort);
      try {
        this.channel.send({ type: 'request', id, method, params });
      } catch (error) {
        settle({ error: { code: 'BAD_REQUEST', message: reasonOf(error) } });
      }
    });
  }

  close(): Promise<void> {
    this.end(CANCELLED);
    return this.channel.close();
  }

  private end(outcome: Outcome<never>): void {
    this.finalOutcome ??= outcome;
    this.onEnd();
    for (const settle of this.waiting.values()) settle(this.finalOutcome);
  }
}

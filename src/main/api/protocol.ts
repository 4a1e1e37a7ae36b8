import type { ErrorData, Outcome } from '../../shared/errors';

/** What crosses to the engine thread, and between processes that share a store. */
export type Message =
  /** The server's first message. With an error, it is also the last. */
  | { type: 'hello'; error?: ErrorData }
  | { type: 'request'; id: number; method: string; params: unknown }
  /** The reply still comes, and tells whether the work was stopped in time. */
  | { type: 'abort'; id: number }
  | { type: 'reply'; id: number; outcome: Outcome<unknown> }
  /** The server is leaving, and never began the requests that it has not answered. */
  | { type: 'goodbye' };

export interface Channel {
  /** Does nothing once the other end has gone. */
  send(message: Message): void;
  listen(onMessage: (message: Message) => void, onClose: (cause?: Error) => void): void;
  /** Resolves once what was sent has left. */
  close(): Promise<void>;
}

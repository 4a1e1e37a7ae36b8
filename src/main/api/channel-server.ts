import type { Channel } from './protocol';
import { RunningRequests, type Requester } from './running-requests';

/** Answers the requests that arrive on any number of channels. */
export class ChannelServer {
  private readonly clients = new Map<Channel, RunningRequests>();
  private readonly replies = new Set<Promise<void>>();
  private leaving = false;

  constructor(private readonly service: Requester) {}

  get busy(): boolean {
    return this.replies.size > 0;
  }

  /** Resolves when the client has gone, which aborts its requests. */
  serve(channel: Channel): Promise<void> {
    const running = new RunningRequests(this.service);
    this.clients.set(channel, running);
    channel.send({ type: 'hello' });
    return new Promise((resolve) => {
      channel.listen(
        (message) => {
          if (message.type === 'abort') running.abort(message.id);
          if (message.type !== 'request' || this.leaving) return;
          const reply = running.run(message.id, message.method, message.params).then((outcome) => {
            this.replies.delete(reply);
            channel.send({ type: 'reply', id: message.id, outcome });
          });
          this.replies.add(reply);
        },
        () => {
          this.clients.delete(channel);
          running.abortAll();
          resolve();
        },
      );
    });
  }

  /** Waits for a moment at which no request is running. */
  async quiet(): Promise<void> {
    while (this.busy) await Promise.all(this.replies);
  }

  async close(): Promise<void> {
    this.leaving = true;
    for (const running of this.clients.values()) running.abortAll();
    await this.quiet();
    await Promise.all(
      Array.from(this.clients.keys(), (channel) => {
        channel.send({ type: 'goodbye' });
        return channel.close();
      }),
    );
  }
}

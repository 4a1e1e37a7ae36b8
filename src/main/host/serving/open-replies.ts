import { randomUUID } from 'node:crypto';
import { WakelineError } from '../../../shared/errors';
import { READER_PATIENCE_MS, type ReplyPart } from '../../../shared/serving';
import type { Dataset } from '../../engine/dataset';
import type { Scheduler } from '../../engine/index/scheduler';
import { Pace } from '../../engine/query/pace';
import type { Version } from '../../engine/query/version';

/** A part ends with the first piece that brings it to so many characters. V8 maps fresh memory for 128 KiB. */
export const PART_LENGTH = 112 * 1024;
export const MAX_OPEN_REPLIES = 256;

/** The one version that answers a request, however long its reader takes. */
export interface Reading {
  version: Version;
  pace: Pace;
}

interface OpenReply {
  pieces: AsyncIterator<string>;
  canceller: AbortController;
  unpin: () => void;
}

function pin(dataset: Dataset): Promise<{ version: Version; unpin: () => void }> {
  return new Promise((pinned) => {
    void dataset.read((version) => new Promise<void>((unpin) => pinned({ version, unpin })));
  });
}

/** Replies that are written only as fast as they are read. */
export class OpenReplies {
  private readonly waiting = new Map<string, { reply: OpenReply; expiry: NodeJS.Timeout }>();
  private count = 0;

  constructor(private readonly scheduler: Scheduler) {}

  async begin(
    dataset: Dataset,
    signal: AbortSignal,
    write: (reading: Reading) => AsyncGenerator<string>,
  ): Promise<ReplyPart> {
    if (this.count >= MAX_OPEN_REPLIES)
      throw new WakelineError('BUSY', `${MAX_OPEN_REPLIES} replies are under way. Try again in a moment.`);
    this.count++;
    const { version, unpin } = await pin(dataset);
    const canceller = new AbortController();
    const pieces = write({ version, pace: new Pace(canceller.signal) });
    return this.writePart({ pieces, canceller, unpin }, signal);
  }

  next(id: string, signal: AbortSignal): Promise<ReplyPart> {
    const reply = this.take(id);
    if (reply) return this.writePart(reply, signal);
    throw new WakelineError('NOT_FOUND', 'That reply has ended, or waited too long for its reader.');
  }

  close(id: string): boolean {
    const reply = this.take(id);
    if (reply) this.end(reply);
    return reply !== undefined;
  }

  private async writePart(reply: OpenReply, signal: AbortSignal): Promise<ReplyPart> {
    const cancel = (): void => reply.canceller.abort();
    signal.addEventListener('abort', cancel);
    let next: string | null = null;
    try {
      const { text, isLast } = await this.scheduler.foreground(() => fill(reply.pieces));
      signal.throwIfAborted();
      if (!isLast) next = this.keep(reply);
      return { text, next };
    } finally {
      signal.removeEventListener('abort', cancel);
      if (next === null) this.end(reply);
    }
  }

  /** Under a new id for each part, so that a request which is sent twice cannot skip one. */
  private keep(reply: OpenReply): string {
    const id = randomUUID();
    this.waiting.set(id, { reply, expiry: setTimeout(() => this.close(id), READER_PATIENCE_MS).unref() });
    return id;
  }

  private take(id: string): OpenReply | undefined {
    const { reply, expiry } = this.waiting.get(id) ?? {};
    clearTimeout(expiry);
    this.waiting.delete(id);
    return reply;
  }

  private end({ unpin }: OpenReply): void {
    this.count--;
    unpin();
  }
}

async function fill(pieces: AsyncIterator<string>): Promise<{ text: string; isLast: boolean }> {
  let text = '';
  while (text.length < PART_LENGTH) {
    const piece = await pieces.next();
    if (piece.done) return { text, isLast: true };
    text += piece.value;
  }
  return { text, isLast: false };
}

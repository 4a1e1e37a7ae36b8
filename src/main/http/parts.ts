import type { OutgoingHttpHeaders } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import { READER_PATIENCE_MS, type ReplyPart } from '../../shared/serving';
import { call, type Service } from '../api/service';

/** Turns each part into bytes. */
export type Encode = (texts: AsyncIterable<string>) => AsyncIterable<Uint8Array | string>;

/**
 * Sends a reply, asking the store for each part once the client has taken the one before. A failure cuts the
 * connection, so that what was sent cannot pass for the whole.
 */
export async function sendParts(
  { service, signal, first }: { service: Service; signal: AbortSignal; first: ReplyPart },
  reply: FastifyReply,
  headers: OutgoingHttpHeaders,
  encode: Encode = (texts) => texts,
): Promise<void> {
  const { raw } = reply.hijack();
  let { next } = first;
  let asked: Promise<ReplyPart> | undefined;
  async function* texts(): AsyncGenerator<string> {
    yield first.text;
    while (next !== null) {
      // The store may scan for long between two matches, which is no fault of the reader.
      raw.setTimeout(0);
      const part = await (asked = call(service, 'nextPart', { reply: next }, signal));
      raw.setTimeout(READER_PATIENCE_MS);
      next = part.next;
      yield part.text;
    }
  }
  raw.writeHead(200, headers).setTimeout(READER_PATIENCE_MS);
  await pipeline(encode(texts()), raw).catch(() => raw.destroy());
  // A part that was under way when the client left renames the reply.
  await asked?.catch(() => {});
  if (next !== null) await service.request('closeReply', { reply: next });
}

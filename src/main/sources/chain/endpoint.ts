import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { reasonOf, WakelineError } from '../../../shared/errors';
import { isObject } from '../files/json-document';
import { parseJson } from './replies';

const SILENCE_MS = 30_000;
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
const RETRIES = 4;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
/** The gap between requests doubles with each pause for overload, and shrinks by this with each success. */
const GAP_DECAY = 0.95;
const SMALLEST_GAP_MS = 10;
const LARGEST_GAP_MS = 2000;
const QUOTED_LENGTH = 300;

export interface EndpointOptions {
  signal: AbortSignal;
  warn(error: unknown): void;
  headers?: Record<string, string>;
  /** How long the server may send nothing. */
  silenceMs?: number;
}

export interface HttpReply {
  status: number;
  headers: Headers;
  /** Decompressed. Reading it to the end, or leaving the loop, frees the connection. */
  body: AsyncIterable<Uint8Array>;
}

/** A broken connection, or a server error that may pass. */
export class Flaky extends Error {}

/** The reply took too long or was too large. Asking for less may do. */
export class TooMuch extends Error {}

/** The request or its reply was too large, and will be again. */
export class TooLarge extends TooMuch {}

/** The server asks for fewer requests. */
export class Overloaded extends Error {
  constructor(
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(`The source limits the rate of requests: ${message}`);
  }
}

/** Doubles with each failure in a row, with jitter. */
export function backOff(failures: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
}

/** A server's own words, fit for one line of a message. */
export function quote(text: string): string {
  const line = text.replace(/[\s\p{C}]+/gu, ' ').trim();
  // Cut between words: half of a key would get past redaction.
  return line.length > QUOTED_LENGTH ? line.slice(0, QUOTED_LENGTH).replace(/\S*$/, '…') : line;
}

/** One server, and the pace that it will bear. No message of this class holds its URL. */
export class Endpoint {
  readonly url: URL;
  private readonly headers: Headers;
  private pausedUntil = 0;
  private nextStart = 0;
  private gapMs = 0;

  constructor(
    url: string,
    private readonly options: EndpointOptions,
  ) {
    this.url = new URL(url);
    this.headers = new Headers({ 'content-type': 'application/json', 'accept-encoding': 'gzip' });
    const { username, password } = this.url;
    if (username || password)
      this.headers.set(
        'authorization',
        `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`,
      );
    this.url.username = this.url.password = '';
    for (const [name, value] of Object.entries(options.headers ?? {})) this.headers.set(name, value);
  }

  get isLocal(): boolean {
    return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(this.url.hostname);
  }

  /** Repeats `attempt` for as long as the server is overloaded, and a few times if it is flaky. */
  async persist<T>(attempt: () => Promise<T>): Promise<T> {
    const { signal } = this.options;
    for (let failures = 0; ; failures++) {
      await this.takeTurn();
      try {
        const result = await attempt();
        this.gapMs = this.gapMs > SMALLEST_GAP_MS / 2 ? this.gapMs * GAP_DECAY : 0;
        return result;
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Overloaded) this.slowDown(error, failures);
        else if (error instanceof Flaky && failures < RETRIES)
          await sleep(backOff(failures), undefined, { signal });
        else throw error;
      }
    }
  }

  /** One request, to the URL or to `route` below it. With a body it is a POST. */
  async open(route: string, body?: unknown): Promise<HttpReply> {
    const { signal, silenceMs = SILENCE_MS } = this.options;
    const url = new URL(this.url);
    if (route) url.pathname = `${url.pathname.replace(/\/$/, '')}/${route}`;
    const request = new AbortController();
    const cancel = (): void => request.abort();

    async function heard<T>(waiting: Promise<T>): Promise<T> {
      const timer = setTimeout(cancel, signal.aborted ? 0 : silenceMs);
      signal.addEventListener('abort', cancel);
      try {
        return await waiting;
      } catch (error) {
        signal.throwIfAborted();
        if (request.signal.aborted) throw new TooMuch(`The source sent nothing for ${silenceMs / 1000} s.`);
        const cause = error instanceof Error && error.cause ? error.cause : error;
        const reason = reasonOf(cause instanceof AggregateError ? cause.errors[0] : cause);
        throw new Flaky(`The connection to the source failed: ${reason}`);
      } finally {
        clearTimeout(timer);
        signal.removeEventListener('abort', cancel);
      }
    }

    async function* chunksOf(reader?: ReadableStreamDefaultReader<Uint8Array>): AsyncGenerator<Uint8Array> {
      if (!reader) return;
      try {
        for (let read; !(read = await heard(reader.read())).done;) yield read.value;
      } finally {
        await reader.cancel().catch(() => {});
      }
    }

    signal.throwIfAborted();
    const content = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
    // A redirect would take the headers, which may hold a key, to a server that the user did not name.
    const response = await heard(
      fetch(url, { ...content, headers: this.headers, redirect: 'manual', signal: request.signal }),
    );
    const { status, headers } = response;
    const reply = { status, headers, body: chunksOf(response.body?.getReader()) };
    const retryAfterMs = status >= 400 ? readRetryAfter(headers.get('retry-after')) : undefined;
    if (status === 429 || status === 529 || retryAfterMs !== undefined)
      throw new Overloaded(describe(status, await textOf(reply)), retryAfterMs);
    return reply;
  }

  private async takeTurn(): Promise<void> {
    const { signal } = this.options;
    for (let wait; (wait = Math.max(this.pausedUntil, this.nextStart) - performance.now()) > 0;)
      await sleep(Math.ceil(wait), undefined, { signal });
    this.nextStart = performance.now() + this.gapMs;
  }

  private slowDown(error: Overloaded, failures: number): void {
    const now = performance.now();
    // Requests that were under way together are refused together, which is one signal.
    if (now >= this.pausedUntil)
      this.gapMs = Math.min(Math.max(this.gapMs * 2, SMALLEST_GAP_MS), LARGEST_GAP_MS);
    this.pausedUntil = Math.max(this.pausedUntil, now + (error.retryAfterMs || backOff(failures)));
    this.options.warn(error);
  }
}

/** It is seconds or a date. */
function readRetryAfter(value: string | null): number | undefined {
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), LONGEST_RETRY_AFTER_MS);
}

export async function textOf({ body }: HttpReply, mostBytes = MAX_REPLY_BYTES): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > mostBytes) throw replyTooLarge(mostBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function replyTooLarge(mostBytes = MAX_REPLY_BYTES): TooLarge {
  return new TooLarge(`The source's reply is larger than ${mostBytes / 2 ** 20} MiB.`);
}

function describe(status: number, text: string): string {
  const json = parseJson(text);
  const message = isObject(json) && isObject(json.error) ? String(json.error.message) : text;
  // A web page says nothing of use in its first line.
  return /^\s*(<|$)/.test(message) ? `HTTP ${status}` : `HTTP ${status}, ${quote(message)}`;
}

/** For a reply that is not what the protocol expects. */
export function httpError(status: number, text: string): Error {
  const answer = describe(status, text);
  if (status === 401 || status === 403)
    return new WakelineError(
      'SOURCE',
      `The source refuses access (${answer}). Check the key in its URL or headers.`,
    );
  if (status >= 300 && status < 400)
    return new WakelineError(
      'SOURCE',
      `The source redirects (HTTP ${status}). Give the URL that it leads to.`,
    );
  const message = `The source answered ${answer}`;
  if (status === 413) return new TooLarge(message);
  const isCutShort = status === 200 && /^[[{]/.test(text) && parseJson(text) === undefined;
  return isCutShort || status === 408 || status >= 500 ? new Flaky(message) : new Unexpected(message);
}

/** The server is up, but does not speak the protocol at this URL. */
export class Unexpected extends Error {}

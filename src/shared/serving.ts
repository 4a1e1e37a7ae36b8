// What the HTTP door asks of the store, to serve a chain to tools that speak JSON-RPC or SQD's stream protocol.
import * as v from 'valibot';
import type { BlockId } from './chain';
import { dataset, wholeNumber } from './params';
import type { KindName } from './replies';
import type { Retention } from './store';
import { streamQuery } from './stream-query';

/** Of a JSON-RPC request or a stream query. */
export const MAX_QUERY_BYTES = 2 * 2 ** 20;
/** How long a reply waits for its reader to take the next part. */
export const READER_PATIENCE_MS = 60_000;
const LONG_POLL_MS = 5000;

const reply = v.pipe(v.string(), v.uuid());

export const servingRequests = {
  /** `body` is the text of a JSON-RPC request or batch, so that its ids come back as they were written. */
  rpc: v.strictObject({ dataset, body: v.pipe(v.string(), v.maxLength(MAX_QUERY_BYTES)) }),
  stream: v.strictObject({
    dataset,
    query: streamQuery,
    finalizedOnly: v.optional(v.boolean(), false),
    /** How long to wait for `fromBlock`. */
    waitMs: v.optional(v.pipe(wholeNumber, v.maxValue(LONG_POLL_MS)), LONG_POLL_MS),
  }),
  nextPart: v.strictObject({ reply }),
  closeReply: v.strictObject({ reply }),
  chainStatus: v.strictObject({ dataset }),
};

/** A reply's parts all come from one version of the dataset. */
export interface ReplyPart {
  text: string;
  /** What to give `nextPart` or `closeReply`. Null in the last part. */
  next: string | null;
}

export interface ChainStatus {
  kind: KindName;
  /** The first block that is stored, or known to have no events. */
  firstBlock: number | null;
  /** The last stored block. Its time is in seconds. */
  head: { number: number; hash: string | null; time: number | null } | null;
  /** Never above the head. */
  finalized: BlockId | null;
  retention: Retention | null;
}

export interface ServingReplies {
  rpc: ReplyPart;
  /** The text is empty if `fromBlock` has not come, or if `previousBlocks` tell of a fork. */
  stream: ReplyPart & { status: ChainStatus; previousBlocks?: BlockId[] };
  nextPart: ReplyPart;
  closeReply: { closed: boolean };
  chainStatus: ChainStatus;
}

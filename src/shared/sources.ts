// Live sources: nodes, portals, Kafka topics, growing files and the random emitter.
import * as v from 'valibot';
import { dataset, name, wholeNumber } from './params';

export const sourceRequests = {
  /** Adds a source and starts it. It is remembered, and resumes when the store is next served. */
  follow: v.strictObject({
    dataset,
    source: name,
    /** The first and last block. */
    from: v.optional(wholeNumber),
    to: v.optional(wholeNumber),
    /** Only the events of these contracts. */
    addresses: v.optional(v.array(name)),
  }),
};

export interface SourceProgress {
  phase: 'connecting' | 'backfilling' | 'live';
  /** On a chain: the first block that is asked for, the last that is stored, and the source's newest. */
  firstBlock: number | null;
  block: number | null;
  headBlock: number | null;
  /** Blocks, messages or bytes that the source has and the dataset lacks. */
  lag: number | null;
}

export interface SourceReplies {
  follow: { id: string };
}

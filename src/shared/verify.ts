// Finding damage in a store, and going on after it.
import * as v from 'valibot';
import { dataset, job } from './params';

const target = v.strictObject({ dataset: v.optional(dataset), job: v.optional(job) });

export const verifyRequests = {
  /** Reads every byte of the dataset, or of the whole store, and rebuilds what can be rebuilt. */
  verify: target,
  /** The same, and then takes damaged segments and files of settings out of the store, into its folder "lost". */
  repair: target,
};

export interface Finding {
  /** Null for the store's own files. */
  dataset: string | null;
  /** True if it cannot be rebuilt. The message then says how to go on. Anything else has been made good. */
  primary: boolean;
  message: string;
  /** `range` is a query for the blocks or times that it spans. */
  segment?: { id: string; range: string; events: number };
}

export interface Verification {
  /** No primary damage is left. */
  sound: boolean;
  findings: Finding[];
  /** What was read. */
  segments: number;
  bytes: number;
}

export interface VerifyReplies {
  verify: Verification;
  repair: Verification & { droppedEvents: number };
}

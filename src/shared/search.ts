// Listing the values of a field, reading a log in order of arrival, and what a query cost.
import * as v from 'valibot';
import { dataset, limit, name, offset, selected } from './params';
import type { Event, Gaps } from './replies';

export const searchRequests = {
  /** The distinct values of one of the dataset's `listedFields`, in order. `after` is the `next` of the page before. */
  values: v.strictObject({
    dataset,
    field: name,
    prefix: v.optional(v.string(), ''),
    after: v.nullish(v.string()),
    limit,
  }),
  /** The fields that have at most one value in each case, judged by a sample of cases. */
  caseLevelFields: v.strictObject({ dataset }),
  /** A log's events in the order in which they were stored, from `offset` on. */
  arrivals: v.strictObject({ ...selected, offset, limit }),
};

/** What an answer cost. Pages and bloom rows count whether or not they were in the cache, and bytes only if not. */
export interface Explanation {
  segments: number;
  totalSegments: number;
  pages: number;
  bloomRows: number;
  bytes: number;
  /** To a bucket. */
  requests: number;
  milliseconds: number;
}

export interface SearchReplies {
  values: { values: string[]; next: string | null };
  caseLevelFields: { fields: string[] };
  /** `next` is the offset to go on from, now or when more events have come. */
  arrivals: Gaps & { events: Event[]; next: number; hasMore: boolean };
}

export const searchRequests = {};

/** What an answer cost. Pages and rows count whether or not they were in the cache, and bytes only if they were not. */
export interface Explanation {
  segments: number;
  totalSegments: number;
  pages: number;
  bloomRows: number;
  bytes: number;
  /** Requests to a bucket. */
  requests: number;
  milliseconds: number;
}

export interface SearchReplies {}

import * as v from 'valibot';
import { DECIMAL_MARKS, OVERLAP_CHOICES } from './log';
import { annotationRequests } from './annotations';
import { bucketAccess } from './buckets';
import { chartRequests } from './charts';
import {
  dataset,
  job,
  limit,
  logReading,
  name,
  offset,
  paths,
  selected,
  selection,
  wholeNumber,
  zone,
} from './params';
import { savedViewRequests } from './saved-views';
import { searchRequests } from './search';
import { servingRequests } from './serving';
import { sourceRequests } from './sources';
import { storeRequests } from './store';
import { verifyRequests } from './verify';

export const EXPORT_FORMATS = [
  'csv',
  'jsonl',
  'xes',
  'parquet',
  'arrow',
  'dfg',
  'dot',
  'svg',
  'png',
] as const;

/** What each method accepts, at every door. */
export const requests = {
  datasets: v.strictObject({}),
  resolve: v.strictObject({ text: v.string(), dataset: v.optional(dataset) }),
  block: v.strictObject({ dataset, number: wholeNumber, offset, limit }),
  transaction: v.strictObject({ dataset, blockNumber: wholeNumber, transactionIndex: wholeNumber }),
  events: v.strictObject({
    ...selected,
    limit,
    oldestFirst: v.optional(v.boolean(), false),
    cursor: v.nullish(v.string()),
  }),
  count: selection,
  days: selection,
  dfg: v.strictObject({ ...selected, durations: v.optional(v.boolean(), false) }),
  /** `from` and `to` are type ids, which keep only the relations that have them. */
  relationDays: v.strictObject({ ...selected, from: v.optional(v.string()), to: v.optional(v.string()) }),
  variants: v.strictObject({ ...selected, offset, limit }),
  cases: v.strictObject({
    ...selected,
    sort: v.optional(v.picklist(['duration', 'start', 'events']), 'duration'),
    ascending: v.optional(v.boolean(), false),
    offset,
    limit,
  }),
  stats: selection,
  /**
   * Writes to the absolute `path`, in `format` or else the one that its extension names. With `byDay` the path is a folder,
   * or there is a `bucket` instead, and each day is a Parquet file in it.
   */
  export: v.strictObject({
    ...selected,
    path: v.optional(v.string(), ''),
    byDay: v.optional(v.boolean(), false),
    bucket: v.optional(bucketAccess),
    format: v.optional(v.picklist(EXPORT_FORMATS)),
  }),
  /** What an import of these files would find, from the start of the first. */
  preview: v.strictObject({ paths, ...logReading }),
  import: v.strictObject({
    dataset,
    paths,
    ...logReading,
    /** For a log's columns in which it is unclear, as in 1,234. */
    decimal: v.optional(v.picklist(DECIMAL_MARKS)),
    /** A query for the events of a log to leave out. */
    ignore: v.optional(v.string()),
    /** What to do with events that are stored already. Without it they are an OVERLAP error. */
    onOverlap: v.optional(v.picklist(OVERLAP_CHOICES)),
    /** False switches the dataset's raw log off for good: it keeps only counters. */
    keepEvents: v.optional(v.boolean()),
    /** A number, or on Starknet a name such as SN_MAIN. */
    chainId: v.optional(v.union([v.pipe(wholeNumber, v.minValue(1)), name])),
    covers: v.optional(
      v.pipe(
        v.strictTuple([wholeNumber, wholeNumber]),
        v.check(([from, to]) => from <= to, 'the first block is after the last'),
      ),
    ),
    address: v.optional(
      v.pipe(v.string(), v.regex(/^0x[\da-f]{40}$/i, 'an address is 0x and 40 hex digits')),
    ),
    skipBadRows: v.optional(v.boolean(), false),
    job: v.optional(job),
  }),
  demo: v.strictObject({ dataset: v.optional(dataset, 'demo'), job: v.optional(job) }),
  jobs: v.strictObject({}),
  cancel: v.strictObject({ job }),
  /** Takes back a log's latest import. */
  undo: v.strictObject({ dataset }),
  configure: v.strictObject({ dataset, zone: v.optional(zone), keepEvents: v.optional(v.literal(false)) }),
  ...annotationRequests,
  ...chartRequests,
  ...savedViewRequests,
  ...searchRequests,
  ...servingRequests,
  ...sourceRequests,
  ...storeRequests,
  ...verifyRequests,
};

export type Method = keyof typeof requests;
/** As a caller writes them. */
export type Params<M extends Method> = v.InferInput<(typeof requests)[M]>;
/** As a handler gets them: checked, with defaults filled in. */
export type Request<M extends Method> = v.InferOutput<(typeof requests)[M]>;

import * as v from 'valibot';

export const MAX_PAGE = 10_000;

const dataset = v.pipe(
  v.string(),
  v.regex(/^[\w-]{1,48}$/, 'a dataset name is 1 to 48 letters, digits, "_" or "-"'),
);
const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const limit = v.optional(v.pipe(wholeNumber, v.minValue(1), v.maxValue(MAX_PAGE)), 100);
const offset = v.optional(wholeNumber, 0);
const name = v.pipe(v.string(), v.minLength(1, 'it is empty'));
const zone = v.pipe(v.string(), v.check(isZone, 'a zone is a name such as Europe/Berlin or UTC'));

function isZone(timeZone: string): boolean {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }) instanceof Intl.DateTimeFormat;
  } catch {
    return false;
  }
}

/** Which events, and what counts as their case and activity. */
const selected = {
  dataset,
  query: v.optional(v.string(), ''),
  /** Keeps the whole cases that have an event which matches this query. `query` then selects among their events. */
  cases: v.optional(v.string()),
  /** One of the dataset's `caseFields`. */
  case: v.optional(name),
  /** On a chain: a case field for each type (id or label). Other types use `case`, or else are left out. */
  caseByType: v.optional(v.record(v.string(), name)),
  /** One of the dataset's `activityFields`. */
  activity: v.optional(name),
  /** Case ids that differ only in letter case are one. */
  foldCase: v.optional(v.boolean()),
};
const selection = v.strictObject(selected);

/**
 * The absolute path of a file or folder. `name` stands for the path in messages. A file `inFolder` came with a
 * folder, and is skipped if it holds nothing to import.
 */
const path = v.union([
  v.string(),
  v.strictObject({ path: v.string(), name: v.string(), inFolder: v.optional(v.boolean()) }),
]);
const paths = v.pipe(v.array(path), v.minLength(1, 'name at least one file or folder'));

/** How the files of an event log are read. Columns go by name, or in JSON by path. */
const logReading = {
  case: v.optional(name),
  /** Several columns are joined with "+". */
  activity: v.optional(v.union([name, v.pipe(v.array(name), v.minLength(1))])),
  time: v.optional(name),
  /** When each activity began. `time` is then when it ended. */
  start: v.optional(name),
  timeFormat: v.optional(name),
  /** Of times that state none. By default the dataset's; a new dataset takes this one. */
  zone: v.optional(zone),
  encoding: v.optional(name),
  sheet: v.optional(name),
  activityPrefix: v.optional(v.string()),
};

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
/** Chosen by the caller, to find its work in `jobs` and to `cancel` it. */
const job = v.pipe(v.string(), v.maxLength(100));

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
  /** Writes to the absolute `path`, in `format` or else the one that its extension names. */
  export: v.strictObject({
    ...selected,
    path: v.string(),
    format: v.optional(v.picklist(EXPORT_FORMATS)),
    job: v.optional(job),
  }),
  /** What an import of these files would find, from the start of the first. */
  preview: v.strictObject({ paths, ...logReading }),
  import: v.strictObject({
    dataset,
    paths,
    ...logReading,
    /** A query for the events of a log to leave out. */
    ignore: v.optional(v.string()),
    /** What to do with events that are stored already. Without it they are an OVERLAP error. */
    onOverlap: v.optional(v.picklist(['skip', 'append', 'replace'])),
    /** False switches the dataset's raw log off for good: it keeps only counters. */
    keepEvents: v.optional(v.boolean()),
    chainId: v.optional(v.pipe(wholeNumber, v.minValue(1))),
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
  compact: v.strictObject({ dataset }),
  delete: v.strictObject({ dataset }),
};

export type Method = keyof typeof requests;
/** As a caller writes them. */
export type Params<M extends Method> = v.InferInput<(typeof requests)[M]>;
/** As a handler gets them: checked, with defaults filled in. */
export type Request<M extends Method> = v.InferOutput<(typeof requests)[M]>;

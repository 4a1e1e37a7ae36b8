// Parameters that several methods take.
import * as v from 'valibot';

export const MAX_PAGE = 10_000;

export const dataset = v.pipe(
  v.string(),
  v.regex(/^[\w-]{1,48}$/, 'a dataset name is 1 to 48 letters, digits, "_" or "-"'),
);
export const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const limit = v.optional(v.pipe(wholeNumber, v.minValue(1), v.maxValue(MAX_PAGE)), 100);
export const offset = v.optional(wholeNumber, 0);
export const name = v.pipe(v.string(), v.minLength(1, 'it is empty'));
export const zone = v.pipe(v.string(), v.check(isZone, 'a zone is a name such as Europe/Berlin or UTC'));

function isZone(timeZone: string): boolean {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }) instanceof Intl.DateTimeFormat;
  } catch {
    return false;
  }
}

/** Chosen by the caller, to find its work in `jobs` and to `cancel` it. */
export const job = v.pipe(v.string(), v.maxLength(100));

/** Which events, and what counts as their case and activity. */
export const selected = {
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
  /** Adds what the answer cost to the reply. */
  explain: v.optional(v.boolean()),
  job: v.optional(job),
};
export const selection = v.strictObject(selected);

/**
 * The absolute path of a file or folder. `name` stands for the path in messages. A file `inFolder` came with a
 * folder, and is skipped if it holds nothing to import.
 */
const path = v.union([
  v.string(),
  v.strictObject({ path: v.string(), name: v.string(), inFolder: v.optional(v.boolean()) }),
]);
export const paths = v.pipe(v.array(path), v.minLength(1, 'name at least one file or folder'));

/** How the files of an event log are read. Columns go by name, or in JSON by path. */
export const logReading = {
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

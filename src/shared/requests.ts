import * as v from 'valibot';

export const MAX_PAGE = 10_000;

const dataset = v.pipe(
  v.string(),
  v.regex(/^[\w-]{1,48}$/, 'a dataset name is 1 to 48 letters, digits, "_" or "-"'),
);
const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const limit = v.optional(v.pipe(wholeNumber, v.minValue(1), v.maxValue(MAX_PAGE)), 100);
const query = v.optional(v.string(), '');
const selection = v.strictObject({ dataset, query });
/** Chosen by the caller, to find its work in `jobs` and to `cancel` it. */
const job = v.pipe(v.string(), v.maxLength(100));

/** What each method accepts, at every door. */
export const requests = {
  datasets: v.strictObject({}),
  resolve: v.strictObject({ text: v.string(), dataset: v.optional(dataset) }),
  block: v.strictObject({ dataset, number: wholeNumber, offset: v.optional(wholeNumber, 0), limit }),
  transaction: v.strictObject({ dataset, blockNumber: wholeNumber, transactionIndex: wholeNumber }),
  events: v.strictObject({
    dataset,
    query,
    limit,
    oldestFirst: v.optional(v.boolean(), false),
    cursor: v.nullish(v.string()),
  }),
  count: selection,
  days: selection,
  dfg: selection,
  stats: selection,
  import: v.strictObject({
    dataset,
    /**
     * Absolute paths of files or folders. `name` stands for the path in messages. A file `inFolder` came with a
     * folder, and is skipped if it holds no chain data.
     */
    paths: v.pipe(
      v.array(
        v.union([
          v.string(),
          v.strictObject({ path: v.string(), name: v.string(), inFolder: v.optional(v.boolean()) }),
        ]),
      ),
      v.minLength(1, 'name at least one file or folder'),
    ),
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
  compact: v.strictObject({ dataset }),
  delete: v.strictObject({ dataset }),
};

export type Method = keyof typeof requests;
/** As a caller writes them. */
export type Params<M extends Method> = v.InferInput<(typeof requests)[M]>;
/** As a handler gets them: checked, with defaults filled in. */
export type Request<M extends Method> = v.InferOutput<(typeof requests)[M]>;

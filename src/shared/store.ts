// Upkeep of datasets, and the settings of a store.
import * as v from 'valibot';
import { bucketAccess } from './buckets';
import { dataset, job, wholeNumber } from './params';
import type { DatasetSummary } from './replies';
import { MEMORY_PRESETS, MIB } from './sizes';

const positive = v.pipe(wholeNumber, v.minValue(1));

/** What a dataset keeps. A log can be kept by age alone. */
const retention = v.union([
  v.strictObject({ fromBlock: wholeNumber }),
  v.strictObject({ newestBlocks: positive }),
  v.strictObject({ maxAgeSeconds: positive }),
]);
export type Retention = v.InferOutput<typeof retention>;

const between = (min: number, max: number, message: string): v.GenericSchema<number> =>
  v.pipe(wholeNumber, v.minValue(min, message), v.maxValue(max, message));

export const storeSettings = {
  memoryBytes: v.picklist(MEMORY_PRESETS, 'the presets are 256 MiB, 512 MiB, 1 GiB, 2 GiB, 4 GiB and 8 GiB'),
  segmentBytes: between(MIB / 16, 64 * MIB, 'a segment has 64 KiB to 64 MiB'),
  segmentRows: between(1000, 1_000_000, 'a segment has 1,000 to 1,000,000 rows'),
  cacheBytes: between(MIB, 2 ** 20 * MIB, 'the cache has 1 MiB to 1 TiB'),
  /** Local copies of segments that are in a bucket. */
  diskCacheBytes: wholeNumber,
};
export type StoreSettings = Record<keyof typeof storeSettings, number>;

export const storeRequests = {
  /** Changes those that are given. Null goes back to the default, which follows the memory preset. */
  settings: v.strictObject({
    memoryBytes: v.nullish(storeSettings.memoryBytes),
    segmentBytes: v.nullish(storeSettings.segmentBytes),
    segmentRows: v.nullish(storeSettings.segmentRows),
    cacheBytes: v.nullish(storeSettings.cacheBytes),
    diskCacheBytes: v.nullish(storeSettings.diskCacheBytes),
  }),
  /** Keeps the dataset's segments in this bucket, and returns once they are there. Null brings them all back. */
  offload: v.strictObject({ dataset, bucket: v.nullable(bucketAccess), job: v.optional(job) }),
  /** Makes a read-only dataset of one that another store has offloaded, or brings it up to date. */
  attach: v.strictObject({ dataset, bucket: bucketAccess, job: v.optional(job) }),
  /** Null keeps everything from now on. With `dryRun` nothing changes, and the reply says what would go. */
  retain: v.strictObject({
    dataset,
    retention: v.nullable(retention),
    dryRun: v.optional(v.boolean(), false),
  }),
  compact: v.strictObject({ dataset }),
  delete: v.strictObject({ dataset }),
};

export interface StoreReplies {
  /** `settings` are in force. `chosen` are those that the store remembers, where the rest are defaults. */
  settings: { settings: StoreSettings; chosen: Partial<StoreSettings> };
  offload: { dataset: DatasetSummary };
  attach: { dataset: DatasetSummary };
  retain: { dataset: DatasetSummary; droppedEvents: number };
  compact: { dataset: DatasetSummary };
  /** `leftInBucket` says why the dataset's objects could not be deleted too. */
  delete: { deleted: string; leftInBucket?: string };
}

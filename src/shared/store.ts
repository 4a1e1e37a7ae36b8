// Upkeep of datasets, and the settings of a store.
import * as v from 'valibot';
import { dataset, wholeNumber } from './params';
import type { DatasetSummary } from './replies';

const positive = v.pipe(wholeNumber, v.minValue(1));

/** What a dataset keeps. A log can be kept by age alone. */
const retention = v.union([
  v.strictObject({ fromBlock: wholeNumber }),
  v.strictObject({ newestBlocks: positive }),
  v.strictObject({ maxAgeSeconds: positive }),
]);
export type Retention = v.InferOutput<typeof retention>;

export const storeRequests = {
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
  retain: { dataset: DatasetSummary; droppedEvents: number };
  compact: { dataset: DatasetSummary };
  delete: { deleted: string };
}

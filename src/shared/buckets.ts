import * as v from 'valibot';
import { name } from './params';

export const BUCKET_URL = /^s3:\/\/([\w.-]+)(?:\/(.*?))?\/*$/;

/** A folder in an S3-compatible bucket. Without an `endpoint` the bucket is Amazon's. */
export const bucketAddress = {
  url: v.pipe(v.string(), v.regex(BUCKET_URL, 'a bucket is written s3://NAME/FOLDER')),
  endpoint: v.optional(
    v.pipe(
      v.string(),
      v.regex(/^https?:\/\/[^\s@?#]+$/, 'an endpoint is an http or https URL with no key in it'),
    ),
  ),
  region: v.optional(name, 'us-east-1'),
};

const bucketKeys = { accessKeyId: name, secretAccessKey: name, sessionToken: v.optional(name) };
export const bucketAccess = v.strictObject({ ...bucketAddress, ...bucketKeys });

export type BucketAccess = v.InferOutput<typeof bucketAccess>;
export type BucketAddress = Pick<BucketAccess, keyof typeof bucketAddress>;

export interface BucketStatus extends BucketAddress {
  /** Another store writes the dataset, and this one only reads it. */
  isAttached: boolean;
  /** Of the segments: all, and those that the bucket is known to hold. */
  bytes: number;
  uploadedBytes: number;
  /** Why the last attempt to publish or read the manifest failed. */
  error: string | null;
}

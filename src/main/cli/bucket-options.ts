import type { Command } from 'commander';
import type { InferInput } from 'valibot';
import type { bucketAccess } from '../../shared/buckets';
import { WakelineError } from '../../shared/errors';

export interface BucketOptions {
  endpoint?: string;
  region?: string;
}

export function addBucketOptions(command: Command): Command {
  return command
    .option('--endpoint <url>', 'the S3 server (default: $AWS_ENDPOINT_URL, else Amazon)')
    .option('--region <region>', "the bucket's region (default: $AWS_REGION, else us-east-1)");
}

/** Keys come from the environment, since other users of a machine can see a command line. */
export function bucketOf(url: string, options: BucketOptions): InferInput<typeof bucketAccess> {
  const { env } = process;
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey)
    throw new WakelineError(
      'BAD_REQUEST',
      'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to the keys of the bucket.',
    );
  return {
    url,
    endpoint: options.endpoint ?? (env.AWS_ENDPOINT_URL || undefined),
    region: options.region ?? (env.AWS_REGION || undefined),
    accessKeyId,
    secretAccessKey,
    sessionToken: env.AWS_SESSION_TOKEN || undefined,
  };
}

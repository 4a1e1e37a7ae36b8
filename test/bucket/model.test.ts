// The model tests with every dataset offloaded, and a second store attached to it. 24 runs reach every mix.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logModel } from '../engine/log-model/run';
import { chainModel } from '../engine/model/run';
import { MODEL_RUN } from '../support/store';
import { newFolder, S3 } from './support';

const run = { ...MODEL_RUN, numRuns: Number(process.env.WAKELINE_RUNS ?? 24) };

test.skipIf(!S3)(
  'a chain in a bucket gives the answers of a naive scan, in both stores',
  async () => {
    const reached = new Set<string>();
    await fc.assert(chainModel(10, reached, { newFolder }), run);
    expect(reached).toContain('in the bucket alone');
  },
  900_000,
);

test.skipIf(!S3)(
  'so does a log',
  async () => {
    const reached = new Set<string>();
    await fc.assert(logModel(6, reached, { newFolder }), run);
    expect(reached).toContain('in the bucket alone');
  },
  900_000,
);

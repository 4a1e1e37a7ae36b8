// Replay or widen a run with WAKELINE_SEED and WAKELINE_RUNS, and shrink a failure with WAKELINE_SHRINK=1.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MODEL_RUN } from '../support/store';
import { chainModel } from './model/run';

test('every answer equals a naive scan, whatever was appended, forked, dropped, indexed or restarted', async () => {
  const reached = new Set<string>();
  await fc.assert(chainModel(20, reached), MODEL_RUN);
  // The run is only worth something if it passed through all of these.
  const states = ['tail', 'sealed', 'indexed', 'counted'].flatMap((state) => [
    state,
    `${state}, partly hidden`,
  ]);
  const events = ['a fork into a window', 'a crash after a fork at the same height', 'retention'];
  expect([...reached].sort()).toEqual([...states, ...events].sort());
}, 600_000);

import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;

/** Cuts a long scan into slices, between which other requests run and a cancellation takes effect. */
export class Pace {
  private deadline = performance.now() + SLICE_MS;

  constructor(private readonly signal?: AbortSignal) {}

  isDue(): boolean {
    return performance.now() > this.deadline;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.deadline = performance.now() + SLICE_MS;
  }
}

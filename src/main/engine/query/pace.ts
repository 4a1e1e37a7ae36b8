import { setImmediate } from 'node:timers/promises';
import { offMeter } from '../store/meter';

const SLICE_MS = 4;

/** Cuts a long scan into slices, between which other requests run and a cancellation takes effect. */
export class Pace {
  private deadline = performance.now() + SLICE_MS;

  constructor(
    readonly signal?: AbortSignal,
    private readonly onProgress?: (share: number) => void,
  ) {}

  isDue(): boolean {
    return performance.now() > this.deadline;
  }

  /** `done` is the share of the current pass, if it is known. */
  async rest(done?: number): Promise<void> {
    if (done !== undefined) this.onProgress?.(done);
    await offMeter(() => setImmediate());
    this.signal?.throwIfAborted();
    this.deadline = performance.now() + SLICE_MS;
  }
}

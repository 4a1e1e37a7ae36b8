import type { Bucket } from '../store/remote/bucket';

/** One exchange with a dataset's bucket. */
export interface Round {
  bucket: Bucket;
  signal: AbortSignal;
  onProgress?(share: number): void;
}

export async function eachInTurn(round: Round, steps: (() => Promise<void>)[]): Promise<void> {
  for (const [at, step] of steps.entries()) {
    round.signal.throwIfAborted();
    await step();
    round.onProgress?.((at + 1) / steps.length);
  }
}

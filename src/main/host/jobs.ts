import { randomUUID } from 'node:crypto';
import { WakelineError } from '../../shared/errors';
import type { Job } from '../../shared/replies';

export interface JobControl {
  signal: AbortSignal;
  report(phase: Job['phase'], progress: number): void;
}

/** The long work under way, which any caller can watch or cancel. */
export class Jobs {
  private readonly running = new Map<string, { status: Job; canceller: AbortController }>();

  list(): Job[] {
    return [...this.running.values()].map(({ status }) => ({ ...status }));
  }

  cancel(job: string): boolean {
    this.running.get(job)?.canceller.abort();
    return this.running.has(job);
  }

  async run<T>(
    { job = randomUUID(), dataset }: { job?: string; dataset: string },
    signal: AbortSignal,
    work: (control: JobControl) => Promise<T>,
  ): Promise<T> {
    if (this.running.has(job))
      throw new WakelineError('BAD_REQUEST', `A job named "${job}" is running already.`);
    const status: Job = { job, dataset, phase: 'reading', progress: 0 };
    const canceller = new AbortController();
    this.running.set(job, { status, canceller });
    try {
      return await work({
        signal: AbortSignal.any([signal, canceller.signal]),
        report: (phase, progress) => void Object.assign(status, { phase, progress }),
      });
    } finally {
      this.running.delete(job);
    }
  }
}

import { randomUUID } from 'node:crypto';
import { WakelineError } from '../../shared/errors';
import type { Job } from '../../shared/replies';

export interface JobControl {
  signal: AbortSignal;
  report(phase: Job['phase'], progress: number): void;
}

const scanReporters = new WeakMap<AbortSignal, (share: number) => void>();

/** Where the scans of the job with this signal report to. */
export function progressOf(signal: AbortSignal): ((share: number) => void) | undefined {
  return scanReporters.get(signal);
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

  /** A query is a job only if its caller has named it. */
  query<T>(
    request: { job?: string; dataset: string },
    signal: AbortSignal,
    work: (signal: AbortSignal) => T | Promise<T>,
  ): T | Promise<T> {
    if (request.job === undefined) return work(signal);
    return this.run(request, signal, async (control) => {
      control.report('scanning', 0);
      scanReporters.set(control.signal, (share) => control.report('scanning', share));
      return work(control.signal);
    });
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

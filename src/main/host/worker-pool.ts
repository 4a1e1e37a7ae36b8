import type { Piscina } from 'piscina';
import { unwrap, WakelineError, type Outcome } from '../../shared/errors';
import type { Runner } from '../engine/workshop';

const IDLE_MS = 15_000;
/** Windows takes a thread priority, and a worker dies of any other number. macOS would slow all threads. */
const NICENESS: Partial<Record<NodeJS.Platform, number>> = { linux: 10, win32: -1 };

/** Worker threads that start with the first task, and give their memory back when there is none. */
export class WorkerPool {
  private pool: Promise<Piscina> | undefined;
  private closing: Promise<void> | undefined;

  constructor(private readonly size: number) {}

  readonly run: Runner = async (call, transferList) => {
    const pool = this.closing ? undefined : await (this.pool ??= this.start());
    try {
      if (pool && !this.closing) return unwrap((await pool.run(call, { transferList })) as Outcome<unknown>);
    } catch (error) {
      if (!this.closing) throw error;
    }
    // The caller deletes the task's scratch folder next, so its thread must have ended.
    await this.closing;
    throw new WakelineError('CANCELLED', 'Cancelled.');
  };

  /** Cuts short the tasks that are running. They and any later ones fail with CANCELLED. */
  close(): Promise<void> {
    return (this.closing ??= Promise.resolve(this.pool).then((pool) => pool?.destroy()));
  }

  private async start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    // Not `new URL(…, import.meta.url)`, which the bundler takes for an asset to copy.
    const filename = import.meta.url.replace(/[^/]*$/, 'task-worker.js');
    return new Piscina({
      filename,
      minThreads: 0,
      maxThreads: this.size,
      idleTimeout: IDLE_MS,
      recordTiming: false,
      // Where every core is busy, a commit or a lookup on the engine's thread goes first.
      niceIncrement: NICENESS[process.platform] ?? 0,
      // Tasks make little short-lived garbage, and the default would hold tens of megabytes a worker for it.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
  }
}

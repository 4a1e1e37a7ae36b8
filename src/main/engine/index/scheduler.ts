import { setTimeout as sleep } from 'node:timers/promises';

/** Background work waits for this much quiet, but never longer than the second figure. */
const QUIET_MS = 20;
const LONGEST_WAIT_MS = 500;

export interface Chores {
  /** Does one bounded slice of work, and says whether there was any. Never rejects. */
  step(): Promise<boolean>;
}

/** Runs background work one slice at a time, taking turns between datasets and giving way to callers. */
export class Scheduler {
  private readonly waiting = new Set<Chores>();
  private running: Promise<void> | undefined;
  private step: Promise<boolean> | undefined;
  private readonly stopping = new AbortController();
  private callers = 0;
  private lastCall = -Infinity;

  constructor(private isStopped: boolean) {}

  wake(chores: Chores): void {
    if (this.isStopped) return;
    this.waiting.add(chores);
    this.running ??= this.run();
  }

  /** Marks `work` as something that a user is waiting for. */
  async foreground<T>(work: () => T | Promise<T>): Promise<T> {
    this.callers++;
    try {
      return await work();
    } finally {
      this.callers--;
      this.lastCall = performance.now();
    }
  }

  async idle(): Promise<void> {
    await this.running;
  }

  /** Resolves when the slice that is under way has ended. */
  async stepEnded(): Promise<void> {
    await this.step;
  }

  stop(): Promise<void> {
    this.isStopped = true;
    this.stopping.abort();
    return this.idle();
  }

  private async run(): Promise<void> {
    await this.rest();
    // A set's iterator also visits what is added meanwhile, which makes this a round robin.
    for (const chores of this.waiting) {
      await this.giveWay();
      if (this.isStopped) break;
      this.waiting.delete(chores);
      this.step = chores.step();
      if (await this.step) this.waiting.add(chores);
    }
    this.running = undefined;
  }

  private async giveWay(): Promise<void> {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    const isBusy = (): boolean => this.callers > 0 || performance.now() - this.lastCall < QUIET_MS;
    while (!this.isStopped && isBusy() && performance.now() < deadline) await this.rest();
  }

  private rest(): Promise<void> {
    return sleep(QUIET_MS, undefined, { signal: this.stopping.signal }).catch(() => {});
  }
}

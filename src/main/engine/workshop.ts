import type { Schema } from './store/schema';
import type { Settings } from './store/settings';
import type { Storage } from './store/storage';

/** What a task has to work with. It may read the store's files and write in `scratch`, but never commits. */
export interface Workspace {
  schema: Schema;
  settings: Settings;
  storage: Storage;
  scratch: string;
}

export type TaskTable = Record<string, (workspace: Workspace, input: never) => unknown>;

export interface TaskCall {
  task: string;
  kind: string;
  settings: Settings;
  directory: string;
  scratch: string;
  input: unknown;
}

/** Runs a task, as a rule on a worker thread. */
export type Runner = (call: TaskCall, transfer: ArrayBuffer[]) => Promise<unknown>;

/** The tasks of one job, which share a scratch folder. */
export class Workshop<Tasks extends TaskTable> {
  constructor(
    private readonly runner: Runner,
    readonly job: Omit<TaskCall, 'task' | 'input'>,
  ) {}

  run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[1],
    transfer: ArrayBuffer[] = [],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.runner({ ...this.job, task, input }, transfer) as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  /**
   * Keeps every worker busy with `items`, taking the next only when there is room. After a failure it lets what
   * is running end, so that nothing writes to scratch later, and throws the error of the earliest item.
   */
  async each<Item, Result>(
    items: Iterable<Item> | AsyncIterable<Item>,
    signal: AbortSignal,
    work: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const started: Promise<Result>[] = [];
    const running = new Set<Promise<unknown>>();
    let hasFailed = false;
    try {
      for await (const item of items) {
        signal.throwIfAborted();
        const result = work(item);
        const ended: Promise<unknown> = result
          .catch(() => (hasFailed = true))
          .finally(() => running.delete(ended));
        started.push(result);
        running.add(ended);
        if (running.size > this.job.settings.workers) await Promise.race(running);
        if (hasFailed) break;
      }
    } finally {
      await Promise.all(running);
      for (const result of started) await result;
    }
    signal.throwIfAborted();
    return Promise.all(started);
  }
}

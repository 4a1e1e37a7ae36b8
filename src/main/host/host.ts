import { resolve } from 'node:path';
import { Engine } from '../engine/engine';
import { settingsFor, type Settings } from '../engine/store/settings';
import type { Runner } from '../engine/workshop';
import { Jobs } from './jobs';
import { kinds } from './kinds';
import { Sources } from './live/sources';
import { WorkerPool } from './worker-pool';

export interface HostOptions {
  settings?: Settings;
  /** In place of the worker threads. */
  runner?: Runner;
  background?: boolean;
}

/** The engine, wired to the kinds and to workers. */
export interface Host {
  engine: Engine;
  jobs: Jobs;
  sources: Sources;
  close(): Promise<void>;
}

export async function openHost(directory: string, options: HostOptions = {}): Promise<Host> {
  const { settings = settingsFor(), background = true } = options;
  const pool = new WorkerPool(settings.workers);
  const schemas = Object.values(kinds).map(({ schema }) => schema);
  const engine = await Engine.open(resolve(directory), {
    schemas,
    settings,
    background,
    runner: options.runner ?? pool.run,
  });
  const sources = new Sources(engine);
  const close = async (): Promise<void> => {
    await sources.close();
    // One step of indexing can take minutes, and a task commits nothing, so it is not waited for.
    await Promise.all([engine.close(), pool.close()]);
  };
  return { engine, jobs: new Jobs(), sources, close };
}

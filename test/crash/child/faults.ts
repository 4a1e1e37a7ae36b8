// Lists the steps of each phase, and strikes at the one that was ordered.
import { AsyncLocalStorage } from 'node:async_hooks';
import { writeSync } from 'node:fs';
import type { Fault, Place, Report } from '../protocol';

const realWrite = writeSync;
/** A kill during a step that runs on another thread comes up to this long after its start. */
const LONGEST_STEP_MS = 3;

export const running = new AsyncLocalStorage<{ phase: string }>();

export const state = {
  fault: undefined as Fault | undefined,
  steps: {} as Record<string, string[]>,
  /** Set while the disk is full. */
  fullAt: undefined as number | undefined,
  refused: undefined as Place | undefined,
};

/** In the pipe before it returns, so that a kill cannot lose it. */
export function report(message: Report) {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < line.length;) sent += realWrite(1, line, sent);
}

const placeOf = (step: string): Place => ({ phase: running.getStore()?.phase ?? 'none', step });

export function noteRefusal(step: string) {
  state.refused ??= placeOf(step);
}

/**
 * Runs one change to the outside. `work` is given the share of its bytes to write, if it is to be cut short.
 * It may return a promise.
 */
export function step<T>(name: string, work: (share?: number) => T, { isDivisible = false } = {}): T {
  const place = placeOf(name);
  (state.steps[place.phase] ??= []).push(name);
  const { fault } = state;
  if (fault?.phase !== place.phase || (fault.step ?? name) !== name || fault.after-- !== 0) return work();

  const die = () => {
    report({ killed: place });
    process.kill(process.pid, 'SIGKILL');
  };
  if (fault.kind === 'fill') state.fullAt = fault.share;
  if (fault.kind === 'kill before') die();
  const result = work(fault.kind === 'kill after' ? undefined : fault.share);
  if (fault.kind === 'fill') return result;
  if (!(result instanceof Promise)) die();
  else if (fault.kind === 'kill after' || isDivisible) void result.then(die, die);
  else {
    // A promise or two may lie between here and the thread that does the work.
    setImmediate(() => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, fault.share ** 2 * LONGEST_STEP_MS);
      die();
    });
  }
  return new Promise(() => {}) as T;
}

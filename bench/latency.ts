import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '../src/main/api/service';
import type { Engine } from '../src/main/engine/engine';

export const engineOf = (service: Service): Engine =>
  (service as unknown as { host: { engine: Engine } }).host.engine;

export const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))];

export const round = (value: number): number => Number(value.toPrecision(3));

/**
 * Starts work every `everyMs` while `goesOn`. Each is timed from when it was due, so that a thread which was busy
 * then counts against it; the first millisecond of that, which is the timer's own, does not.
 */
export async function atRate(
  everyMs: number,
  goesOn: () => boolean,
  prepare: () => () => Promise<unknown>,
): Promise<number[]> {
  const times: number[] = [];
  while (goesOn()) {
    const work = prepare();
    const due = performance.now() + everyMs + 1;
    await sleep(everyMs);
    const start = Math.min(due, performance.now());
    await work();
    times.push(performance.now() - start);
  }
  return times;
}

// A seeded business log: interleaved cases that wander through a process, with ties and loops.
import { closeSync, openSync, writeSync } from 'node:fs';
import { Dice } from '../src/main/sources/demo/dice';

export const ACTIVITIES = Array.from({ length: 30 }, (_, at) => `Step ${at + 1}`);
export const RESOURCES = Array.from({ length: 200 }, (_, at) => `user${at}`);
export const FIRST_DAY = Date.UTC(2024, 0, 1);
const SPAN_MS = 360 * 86_400_000;
const OPEN_CASES = 10_000;

/** Returns how many cases it began. With `caseEvents`, each ends after that many events. */
export function generateCases(path: string, count: number, seed: number, caseEvents?: number): number {
  const dice = new Dice(seed);
  let cases = 0;
  const begin = () => ({ id: cases++, step: 0, events: 0 });
  const open = Array.from({ length: OPEN_CASES }, begin);
  const fd = openSync(path, 'w');
  let lines = ['case,activity,time,resource,amount\n'];
  for (let event = 0; event < count; event++) {
    const slot = dice.below(OPEN_CASES);
    const { id, step } = open[slot];
    const time = new Date(FIRST_DAY + (event / count) * SPAN_MS).toISOString().slice(0, 19);
    lines.push(`C${id},${ACTIVITIES[step]},${time}Z,${dice.favour(RESOURCES)},${dice.below(5000)}\n`);
    open[slot].step = Math.max(0, step + dice.favour([3, 4, 2, 7, 1, -2, 0]));
    if (caseEvents) open[slot].step %= ACTIVITIES.length;
    if (open[slot].step >= ACTIVITIES.length || ++open[slot].events === caseEvents) open[slot] = begin();
    if (lines.length < 10_000 && event < count - 1) continue;
    writeSync(fd, lines.join(''));
    lines = [];
  }
  closeSync(fd);
  return cases;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { WakelineError } from '../../../shared/errors';
import { DEFAULT_RATE } from '../../../shared/sources';
import { nextEvent, type Orders } from '../../sources/stream/orders';
import { cutLines } from '../../sources/stream/records';
import type { Follower } from './follower';
import { LogStream } from './log-stream';

const TICK_MS = 200;
/** After a stall, or a night's sleep, no more than this is made up for. */
const MOST_BEHIND_MS = 1000;

export const followRandom: Follower = (context) =>
  LogStream.run<Orders>(context, async (stream) => {
    const { engine, settings, signal } = context;
    const { dataset, rate = DEFAULT_RATE, to = Infinity } = settings;
    if (engine.datasets.some(({ name, version }) => name === dataset && !version.record.generated))
      throw new WakelineError(
        'CONFLICT',
        `"${dataset}" holds real events. Follow "random" under another name.`,
      );
    const orders = structuredClone(stream.stored?.place) ?? { begun: 0, open: [] };
    const stepMs = 1000 / rate;
    let left = to - (stream.stored?.tally.events ?? 0);
    context.report({ phase: 'live' });

    for (let due = Date.now(); left > 0;) {
      const now = Date.now();
      const lines: string[] = [];
      for (due = Math.max(due, now - MOST_BEHIND_MS); due <= now && left > 0; due += stepMs, left--)
        lines.push(nextEvent(orders, new Date(due)));
      if (lines.length > 0) {
        const records = cutLines(Buffer.from(lines.join('\n')), true);
        await stream.push({ records, where: () => 'a random event', place: structuredClone(orders) });
        await stream.caughtUp();
      }
      await sleep(TICK_MS, undefined, { signal });
    }
  });

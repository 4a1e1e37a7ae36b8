import type { SourceStatus } from '../../shared/sources';
import { tell } from './output';
import { CLEAR_LINE } from './progress';
import { progressLine } from './source-views';

const FIRST_PAUSE_MS = 250;
const LAST_PAUSE_MS = 10_000;

/** Progress on stderr. A terminal gets one line that changes; a log gets new ones, ever more rarely. */
export class FollowDisplay {
  private line = '';
  private dueAt = 0;
  private pauseMs = FIRST_PAUSE_MS;

  constructor(private last: SourceStatus) {}

  show(status: SourceStatus): void {
    for (const news of this.newsIn(status)) {
      this.clear();
      tell(news);
    }
    const line = progressLine(status);
    const isDue = status.state !== this.last.state || Date.now() >= this.dueAt;
    this.last = status;
    if (process.stderr.isTTY) {
      process.stderr.write(CLEAR_LINE + line);
    } else if (isDue && line !== this.line) {
      tell((this.line = line));
      this.dueAt = Date.now() + this.pauseMs;
      this.pauseMs = Math.min(this.pauseMs * 2, LAST_PAUSE_MS);
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }

  private *newsIn({ lastError, tally }: SourceStatus): Generator<string> {
    const before = this.last;
    if (lastError && lastError.message !== before.lastError?.message) yield lastError.message;
    if (!tally) return;
    const told = new Set(before.tally?.gaps.map((gap) => JSON.stringify(gap)));
    for (const { partition, from, to } of tally.gaps.filter((gap) => !told.has(JSON.stringify(gap))))
      yield `Gap: offsets ${from}..${to} of partition ${partition} expired before they were read.`;
    const count = tally.setAside - (before.tally?.setAside ?? 0);
    const latest = tally.latestSetAside.at(-1);
    if (count > 0 && latest)
      yield `Set aside ${latest.where}${count > 1 ? ` (and ${count - 1} more)` : ''}: ${latest.reason}`;
  }
}

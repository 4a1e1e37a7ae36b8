import { setTimeout as sleep } from 'node:timers/promises';
import { call, type Service } from '../api/service';
import { tell } from './output';

const POLL_MS = 200;
export const CLEAR_LINE = '\r\x1b[K';

/** A terminal gets one line that changes; a log gets a new line for each tenth. */
function createDisplay(): (phase: string, progress: number) => void {
  let last = '';
  return (phase, progress) => {
    const step = process.stderr.isTTY ? 1 : 10;
    const line = `${phase} ${Math.floor((progress * 100) / step) * step}%`;
    if (line === last) return;
    last = line;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
    else tell(line);
  };
}

async function poll(service: Service, job: string, signal: AbortSignal): Promise<never> {
  const display = createDisplay();
  for (;;) {
    await sleep(POLL_MS, undefined, { signal });
    const { jobs } = await call(service, 'jobs', {}, signal);
    const running = jobs.find((candidate) => candidate.job === job);
    if (running) display(running.phase, running.progress);
  }
}

/** Shows on stderr how far `work` has come, by the name that it is given for its job. */
export async function withProgress<T>(service: Service, work: (job: string) => Promise<T>): Promise<T> {
  const job = crypto.randomUUID();
  const finished = new AbortController();
  // Whatever else stops the polling, the work reports too.
  const polling = poll(service, job, finished.signal).catch(() => {});
  try {
    return await work(job);
  } finally {
    finished.abort();
    await polling;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}

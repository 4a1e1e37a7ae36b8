/** npm passes on a Ctrl-C that the terminal has already delivered, so a prompt repeat is the same one. */
const ECHO_MS = 1000;

export interface Interrupt {
  signal: AbortSignal;
  happened: Promise<void>;
}

let interrupt: Interrupt | undefined;

/** Waits for `work`, but not past an interrupt. Unless one is watched for, it ends the process anyway. */
export async function untilInterrupt(work: Promise<void>): Promise<void> {
  await (interrupt ? Promise.race([work, interrupt.happened]) : work);
}

/** From the first call on, SIGINT and SIGTERM ask for an orderly stop. Asking again ends the process. */
export function watchForInterrupt(): Interrupt {
  if (interrupt) return interrupt;
  const controller = new AbortController();
  let firstAt: number | undefined;
  const happened = new Promise<void>((resolve) => {
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(name, () => {
        firstAt ??= Date.now();
        if (Date.now() - firstAt > ECHO_MS) process.exit(1);
        controller.abort();
        resolve();
      });
    }
  });
  return (interrupt = { signal: controller.signal, happened });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { reasonOf } from '../../shared/errors';
import { builtPath } from '../api/paths';
import { findElectron } from './electron-binary';
import { watchForInterrupt } from './interrupt';
import { tell } from './output';
import type { Settings } from './session';

/** A missing library, a refused sandbox or a dead display ends Electron well within this. */
const START_UP_MS = 10_000;

function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY);
}

function mostTellingLine(log: string): string | undefined {
  const lines = log.split(/\r?\n/).filter((line) => line.trim());
  return lines.find((line) => line.includes('FATAL')) ?? lines.at(-1);
}

/** Resolves when Electron has ended, with the reason if it never got going. */
async function runElectron(binary: string, store: string): Promise<string | undefined> {
  const { signal, happened } = watchForInterrupt();
  // As root, Electron aborts before any of our code could ask for this.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const electron = spawn(binary, [builtPath('..'), ...flags], {
    // Some editors' terminals set ELECTRON_RUN_AS_NODE.
    env: { ...process.env, WAKELINE_STORE: store, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  void happened.then(() => electron.kill());

  // Held back during start-up, so that a failure can be told in one line.
  let heldLog: string | undefined = '';
  const releaseLog = (): void => {
    process.stderr.write(heldLog ?? '');
    heldLog = undefined;
  };
  electron.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (heldLog === undefined) process.stderr.write(text);
    else heldLog += text;
  });
  setTimeout(releaseLog, START_UP_MS).unref();

  let ending: [status: number | null, killedBy: string | null];
  try {
    ending = (await once(electron, 'close')) as typeof ending;
  } catch (error) {
    return `Electron did not start (${reasonOf(error)})`;
  }
  const [status, killedBy] = ending;
  const failed = status !== 0 && !signal.aborted;
  if (failed && heldLog !== undefined) {
    const reason = mostTellingLine(heldLog) ?? killedBy ?? `exit status ${status}`;
    heldLog = undefined;
    return `Electron stopped at start-up (${reason})`;
  }
  releaseLog();
  if (failed) process.exitCode = 1;
  return undefined;
}

/** Resolves when the app has been closed, or with the reason why it cannot run. */
async function runDesktopApp(store: string): Promise<string | undefined> {
  if (process.env.WAKELINE_NO_ELECTRON === '1') return 'WAKELINE_NO_ELECTRON is set';
  if (!hasDisplay()) return 'there is no display';
  const binary = await findElectron();
  return 'path' in binary ? runElectron(binary.path, store) : binary.problem;
}

/** Opens the explorer in its own window or, failing that, serves it to a browser. */
export async function launch(settings: Settings): Promise<void> {
  const problem = await runDesktopApp(settings.store);
  if (problem === undefined) return;
  tell(`No desktop window: ${problem}. Open this URL in a browser:`);
  const { serve } = await import('./serve');
  await serve(settings);
}

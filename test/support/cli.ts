import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { join } from 'node:path';

export const BIN = join(import.meta.dirname, '../../out/main/cli.js');

export interface CliOptions {
  /** Passed as WAKELINE_STORE. Required, so that no test touches the user's own. */
  store: string;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  bin?: string;
}

export interface CliResult {
  /** Null if a signal killed it. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCli {
  child: ChildProcessWithoutNullStreams;
  finished: Promise<CliResult>;
  /** Resolves with the first match in what the stream has printed, and rejects if the command ends first. */
  printed(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<CliResult>;
}

export interface Server extends RunningCli {
  /** With the secret, and no trailing slash. */
  url: string;
}

/** Starts the built bin under plain Node. */
export function startCli(args: string[], { store, env, cwd, bin = BIN }: CliOptions): RunningCli {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, WAKELINE_NO_ELECTRON: '1', WAKELINE_STORE: store, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const finished = new Promise<CliResult>((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
  });

  return {
    child,
    finished,
    printed: (stream, pattern) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const found = pattern.exec(output[stream]);
          if (found) resolve(found[0]);
        };
        look();
        child[stream].on('data', look);
        finished.then(({ stderr }) => reject(new Error(`It never printed ${pattern}: ${stderr}`)), reject);
      }),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return finished;
    },
  };
}

export function runCli(args: string[], options: CliOptions): Promise<CliResult> {
  return startCli(args, options).finished;
}

/** The document that a command prints with --json. Throws unless it succeeds. */
export async function runJson(args: string[], options: CliOptions) {
  const { status, stdout, stderr } = await runCli([...args, '--json'], options);
  if (status !== 0) throw new Error(`wakeline ${args.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

export async function startServer(store: string, env?: NodeJS.ProcessEnv): Promise<Server> {
  const cli = startCli(['serve', '--port', '0'], { store, env });
  return { ...cli, url: await cli.printed('stdout', /^.*(?=\n)/) };
}

import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'vite';
import { unwrap } from '../../src/shared/errors';
import type { Order, Place, Reply, Report, Synced } from './protocol';

/** They load binaries or data from their own folders. */
const UNBUNDLED = ['level', '@bokuweb/zstd-wasm', '@resvg/resvg-js', '@viz-js/viz', 'piscina', 'kafkajs'];

/** The child is started a thousand times, so it is compiled once, libraries included. Returns its path. */
export async function buildVictim(folder: string) {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, external: UNBUNDLED },
    build: {
      ssr: join(import.meta.dirname, 'child/main.ts'),
      outDir: folder,
      target: 'node20.19',
      rolldownOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[name]-[hash].mjs' } },
    },
  });
  symlinkSync(join(import.meta.dirname, '../../node_modules'), join(folder, 'node_modules'));
  return join(folder, 'main.mjs');
}

/** One life of the child. */
export class Victim {
  private readonly child: ChildProcess;
  private readonly reports: AsyncIterator<string>;
  private readonly exited: Promise<unknown[]>;

  constructor(
    program: string,
    private readonly onSynced: (synced: Synced) => void,
  ) {
    this.child = fork(program, {
      // It lives too short a time to gain from the optimising compiler.
      execArgv: ['--no-opt'],
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    this.exited = once(this.child, 'exit');
    this.reports = createInterface(this.child.stdout!)[Symbol.asyncIterator]();
  }

  async send(order: Order): Promise<Reply | { killed: Place }> {
    this.child.send(order);
    const answer = await this.nextAnswer();
    if (answer && !('killed' in answer)) return answer;
    const [code, signal] = await this.exited;
    if (answer && signal === 'SIGKILL') return answer;
    throw new Error(`The child ended by itself, with ${String(signal ?? code)}.`);
  }

  async call(method: string, params: object): Promise<any> {
    const reply = await this.send({ phase: 'query', command: { do: 'call', method, params } });
    return unwrap((reply as Reply).outcome);
  }

  async kill() {
    this.child.kill('SIGKILL');
    await this.nextAnswer();
    await this.exited;
  }

  private async nextAnswer() {
    for (let line = await this.reports.next(); !line.done; line = await this.reports.next()) {
      const report = JSON.parse(line.value) as Report;
      if (!('synced' in report)) return report;
      this.onSynced(report);
    }
    return undefined;
  }
}

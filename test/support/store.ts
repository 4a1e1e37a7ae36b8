import { cpSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalService } from '../../src/main/api/local';
import { call } from '../../src/main/api/service';
import { settingsFor, type Settings } from '../../src/main/engine/store/settings';
import type { Runner } from '../../src/main/engine/workshop';
import { openHost, type Host } from '../../src/main/host/host';
import { runTask } from '../../src/main/host/tasks';
import { unwrap } from '../../src/shared/errors';
import type { Event } from '../../src/shared/replies';
import type { Method, Params } from '../../src/shared/requests';

export const MODEL_RUN = {
  seed: Number(process.env.WAKELINE_SEED ?? 1),
  numRuns: Number(process.env.WAKELINE_RUNS ?? 40),
  // Shrinking opens a store for every attempt, and takes minutes.
  endOnFailure: !process.env.WAKELINE_SHRINK,
};

/** The real tasks on this thread, behind the copy that a worker would get. */
export const inlineRunner: Runner = async (task) =>
  structuredClone(unwrap(await runTask(structuredClone(task))));

/** A real store in a temporary folder, whose background work happens only when a test asks. */
export class TestStore {
  readonly folder = mkdtempSync(join(tmpdir(), 'wakeline-test-'));
  readonly directory = join(this.folder, 'store');
  host!: Host;
  service!: LocalService;
  private files = 0;

  private constructor(
    private readonly settings: Settings,
    private readonly runner: Runner,
  ) {}

  static async open(settings: Partial<Settings> = {}, runner = inlineRunner) {
    const store = new TestStore({ ...settingsFor(), ...settings }, runner);
    await store.start();
    return store;
  }

  async start() {
    this.host = await openHost(this.directory, {
      settings: this.settings,
      runner: this.runner,
      background: false,
    });
    this.service = new LocalService(this.host);
  }

  async restart(whileClosed?: () => unknown) {
    await this.service.close();
    await whileClosed?.();
    await this.start();
  }

  /** Starts again from the files as they are now, with nothing that closing would write. */
  async crash() {
    const image = join(this.folder, 'image');
    cpSync(this.directory, image, { recursive: true });
    await this.restart(() => {
      rmSync(this.directory, { recursive: true });
      renameSync(image, this.directory);
    });
  }

  call<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal) {
    return call(this.service, method, params, signal);
  }

  /** Writes a file, and returns its path. */
  textFile(text: string, extension = 'csv') {
    const path = join(this.folder, `input-${++this.files}.${extension}`);
    writeFileSync(path, text);
    return path;
  }

  file(records: unknown[]) {
    return this.textFile(records.map((record) => `${JSON.stringify(record)}\n`).join(''), 'ndjson');
  }

  async allPages(params: Params<'events'>) {
    const pages: Event[][] = [];
    for (let cursor: string | null = null; cursor !== null || pages.length === 0;) {
      const page = await this.call('events', { ...params, cursor });
      pages.push(page.events);
      cursor = page.next;
    }
    return pages;
  }

  async allValues(params: Params<'values'>) {
    const values: string[] = [];
    let after: string | null = null;
    do {
      const page = await this.call('values', { ...params, after });
      values.push(...page.values);
      after = page.next;
    } while (after !== null);
    return values;
  }

  import(dataset: string, records: unknown[], options: Partial<Params<'import'>> = {}) {
    return this.call('import', { dataset, paths: [this.file(records)], ...options });
  }

  async finishIndexing(dataset: string) {
    while (await this.host.engine.upkeepOf(dataset).work('routine'));
  }

  async remove() {
    await this.service.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

import { isDeepStrictEqual } from 'node:util';
import { Mutex } from 'async-mutex';
import { WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import type { SourceKind, SourceStatus, StreamTally } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { PrivateFile } from '../../engine/store/private-file';
import { addressOf, sourceId } from './address';
import { checkFile, checkOptions } from './check-source';
import type { SourceSettings } from './follower';
import { followers } from './followers';
import { NO_PROGRESS, Run } from './run';

interface SavedSource {
  settings: SourceSettings;
  /** Why it is not to run. */
  rest?: 'paused' | 'finished';
}

const withoutBlanks = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

/** A store's sources: what is remembered of them, and those that run in this process. */
export class Sources {
  /** The only place where sources' keys and passwords are stored. */
  private readonly file: PrivateFile<SavedSource[]>;
  private loaded: SavedSource[] | undefined;
  private readonly runs = new Map<string, Run>();
  private readonly changes = new Mutex();
  private runsAll = false;

  constructor(private readonly engine: Engine) {
    this.file = new PrivateFile(engine.storage.directory, 'sources.json');
    engine.beforeDeletion((name) => this.removeAllOf(name));
  }

  list(dataset?: string): SourceStatus[] {
    return (dataset === undefined ? this.saved : this.of(dataset)).map((source) => this.statusOf(source));
  }

  /** A source that is there already takes the new settings. If they are the same, it is not disturbed. */
  add(request: Request<'follow'>): Promise<SourceStatus> {
    return this.change(async () => {
      const address = addressOf(request.source);
      const id = sourceId(request.dataset, address);
      const known = this.saved.find(({ settings }) => settings.id === id);
      checkOptions(address.kind, request);
      if (address.kind === 'file' && !known) await checkFile(request.source, this.filesOf(request.dataset));
      this.checkKind(request.dataset, address.kind);

      const source = { settings: withoutBlanks({ ...request, id }) };
      if (!isDeepStrictEqual(source, known)) {
        await this.save(source);
        await this.runs.get(id)?.stop();
      }
      return this.start(source);
    });
  }

  pause(id: string): Promise<SourceStatus> {
    return this.change(async () => {
      const source = await this.save({ ...this.find(id), rest: 'paused' });
      await this.runs.get(id)?.stop();
      return this.statusOf(source);
    });
  }

  resume(id: string): Promise<SourceStatus> {
    return this.change(async () => this.start(await this.save({ settings: this.find(id).settings })));
  }

  remove(id: string): Promise<void> {
    return this.change(() => this.forget([this.find(id)]));
  }

  removeAllOf(dataset: string): Promise<void> {
    return this.change(() => this.forget(this.of(dataset)));
  }

  answer(id: string, choice: string): Promise<SourceStatus> {
    return this.change(() => {
      const source = this.find(id);
      const run = this.runs.get(id);
      if (!run) throw new WakelineError('BAD_REQUEST', 'The source is not running.');
      run.answer(choice);
      return this.statusOf(source);
    });
  }

  runAll(): Promise<void> {
    return this.change(() => {
      if (!this.runsAll) for (const source of this.saved) if (!source.rest) this.start(source);
      this.runsAll = true;
    });
  }

  leave(id: string): Promise<SourceStatus> {
    return this.change(async () => {
      const source = this.find(id);
      if (!this.runsAll) await this.runs.get(id)?.stop();
      return this.statusOf(source);
    });
  }

  async close(): Promise<void> {
    await this.changes.runExclusive(() => Promise.all([...this.runs.values()].map((run) => run.stop())));
    // One that has just finished is still to be saved.
    await this.changes.runExclusive(() => {});
  }

  private get saved(): SavedSource[] {
    return (this.loaded ??= this.file.read() ?? []);
  }

  private change<T>(work: () => T | Promise<T>): Promise<T> {
    return this.changes.runExclusive(work);
  }

  private of(dataset: string): SavedSource[] {
    return this.saved.filter(({ settings }) => settings.dataset === dataset);
  }

  private filesOf(dataset: string): string[] {
    const sources = this.of(dataset).map(({ settings }) => settings.source);
    return sources.filter((source) => addressOf(source).kind === 'file');
  }

  private find(id: string): SavedSource {
    const source = this.saved.find(({ settings }) => settings.id === id);
    if (!source) throw new WakelineError('NOT_FOUND', 'There is no source with this id.');
    return source;
  }

  private checkKind(name: string, kind: SourceKind): void {
    const stored = this.engine.datasets.find((dataset) => dataset.name === name);
    const other = this.of(name).at(0);
    const isChain = stored
      ? stored.schema.name !== 'log'
      : other && addressOf(other.settings.source).kind === 'chain';
    if (isChain === undefined || isChain === (kind === 'chain')) return;
    const [is, brings] = isChain ? ['a chain', 'an event log'] : ['an event log', 'a chain'];
    const cause = `"${name}" ${stored ? 'is' : 'has a source that brings'} ${is}, and this source brings ${brings}`;
    throw new WakelineError('CONFLICT', `${cause}. Follow it under another name.`);
  }

  private async save(source: SavedSource): Promise<SavedSource> {
    const at = this.saved.findIndex(({ settings }) => settings.id === source.settings.id);
    await this.saveAll(at < 0 ? [...this.saved, source] : this.saved.with(at, source));
    return source;
  }

  private async saveAll(sources: SavedSource[]): Promise<void> {
    await this.file.update(() => sources);
    this.loaded = sources;
  }

  private async forget(sources: SavedSource[]): Promise<void> {
    if (sources.length === 0) return;
    await this.saveAll(this.saved.filter((source) => !sources.includes(source)));
    for (const { settings } of sources) {
      await this.runs.get(settings.id)?.stop();
      this.runs.delete(settings.id);
    }
  }

  private start(source: SavedSource): SourceStatus {
    const { settings } = source;
    if (this.runs.get(settings.id)?.isOver !== false) {
      const { kind } = addressOf(settings.source);
      const run = new Run(this.engine, settings, async (context) => (await followers[kind]())(context));
      this.runs.set(settings.id, run);
      // If this cannot be saved, the source runs once more at the next start, and finds nothing to do.
      run.ended.then(() => this.noteFinish(settings.id, run)).catch(() => {});
    }
    return this.statusOf(source);
  }

  private async noteFinish(id: string, run: Run): Promise<void> {
    if (run.state !== 'finished') return;
    await this.change(async () => {
      if (this.runs.get(id) === run) await this.save({ ...this.find(id), rest: 'finished' });
    });
  }

  private statusOf({ settings: { id, dataset, source, to }, rest }: SavedSource): SourceStatus {
    const { kind, shown } = addressOf(source);
    const run = this.runs.get(id);
    const stored = this.engine.datasets.find(({ name }) => name === dataset)?.version;
    const position = stored?.record.positions?.[id] as { tally?: StreamTally } | undefined;
    return {
      id,
      dataset,
      kind,
      source: shown,
      to: to ?? null,
      state: rest ?? run?.state ?? 'stopped',
      ...(run?.progress ?? { ...NO_PROGRESS, block: (kind === 'chain' && stored?.span?.[1]) || null }),
      lastError: run?.lastError ?? null,
      question: run?.question ?? null,
      tally: position?.tally ?? null,
    };
  }
}

import { randomUUID } from 'node:crypto';
import { WakelineError } from '../../shared/errors';
import type { Retention } from '../../shared/store';
import { absorb } from './absorb';
import { commit, type Committed, type Provenance } from './commit';
import { Dataset } from './dataset';
import { Scheduler } from './index/scheduler';
import { checkLinks } from './links';
import { noEvents } from './mining/counted';
import type { DatasetRecord } from './query/record';
import { checkRetention, planTrim, trim } from './retention';
import { originOf, type Batch } from './store/batch';
import { mergeBatches } from './store/batch-merge';
import { Catalog, unusable } from './store/catalog';
import { Folders } from './store/folders';
import type { Schema } from './store/schema';
import type { Settings } from './store/settings';
import { Storage } from './store/storage';
import type { EngineTasks } from './tasks';
import { findRepeatedKey } from './unique-keys';
import { Upkeep } from './upkeep';
import { Workshop, type Runner, type TaskTable } from './workshop';

/** Some work falls due by age alone. */
const CLOCK_MS = 1000;

export interface EngineOptions {
  schemas: Schema[];
  settings: Settings;
  runner: Runner;
  /** If false, background work happens only through `upkeepOf`. */
  background: boolean;
}

/** An open store: its datasets, their commits and their background work. */
export class Engine {
  readonly scheduler: Scheduler;
  readonly storage: Storage;
  private readonly clock: NodeJS.Timeout;
  private readonly deletionListeners: ((name: string) => Promise<void>)[] = [];
  private readonly slots = new Map<string, { dataset: Dataset; upkeep: Upkeep }>();

  private constructor(
    directory: string,
    private readonly options: EngineOptions,
    private readonly catalog: Catalog,
    private readonly folders: Folders,
  ) {
    this.scheduler = new Scheduler(!options.background);
    this.storage = new Storage(directory, options.settings.cacheBytes);
    this.clock = setInterval(() => this.wakeAll(), CLOCK_MS).unref();
  }

  static async open(directory: string, options: EngineOptions): Promise<Engine> {
    const folders = new Folders(directory);
    await folders.create().catch((error: unknown) => Promise.reject(unusable(directory, error)));
    const catalog = await Catalog.open(directory, () => folders.holdFiles());
    const engine = new Engine(directory, options, catalog, folders);
    try {
      for (const record of await catalog.records<DatasetRecord>('dataset')) {
        await engine.datasetFor(record.name, record.kind).load(record);
      }
      await folders.sweep(new Set(engine.datasets.flatMap(({ files }) => files)));
      await catalog.sweep('last', (name) => engine.slots.has(name));
    } catch (error) {
      await engine.close();
      throw error;
    }
    engine.wakeAll();
    return engine;
  }

  get settings(): Settings {
    return this.options.settings;
  }

  get datasets(): Dataset[] {
    const datasets = [...this.slots.values()].map(({ dataset }) => dataset).filter(({ exists }) => exists);
    return datasets.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  dataset(name: string): Dataset {
    return this.slot(name).dataset;
  }

  upkeepOf(name: string): Upkeep {
    return this.slot(name).upkeep;
  }

  /** The dataset to commit to. A new one comes into being with its first commit. */
  datasetFor(name: string, kind: string): Dataset {
    const known = this.slots.get(name);
    if (known?.dataset.schema.name === kind) return known.dataset;
    if (known?.dataset.exists || known?.dataset.writer.isLocked()) {
      const cause = `The dataset "${name}" is of the kind "${known.dataset.schema.name}", and these files are "${kind}"`;
      throw new WakelineError('CONFLICT', `${cause}. Import them under another name.`);
    }
    if (known) known.dataset.isSuperseded = true;
    const { catalog, storage, folders, options } = this;
    const schema = options.schemas.find((each) => each.name === kind);
    if (!schema)
      throw new WakelineError('STORE_UNUSABLE', `The dataset "${name}" is of an unknown kind, "${kind}".`);
    const onChange = (): void => this.scheduler.wake(upkeep);
    const dataset = new Dataset(name, schema, { catalog, storage, folders, onChange });
    const upkeep = new Upkeep(dataset, options.settings, (job) => this.inWorkshop(kind, job));
    this.slots.set(name, { dataset, upkeep });
    return dataset;
  }

  /** Gives a job the workers, and a scratch folder that is deleted after it. */
  inWorkshop<T, Tasks extends TaskTable = EngineTasks>(
    kind: string,
    job: (workshop: Workshop<Tasks>) => Promise<T>,
  ): Promise<T> {
    const { runner, settings } = this.options;
    const { directory } = this.storage;
    return this.folders.withScratch((scratch) =>
      job(new Workshop(runner, { kind, settings, directory, scratch })),
    );
  }

  /** Commits a batch that is small enough to merge on this thread. It is on disk when this resolves. */
  async append(dataset: Dataset, batch: Batch, provenance: Provenance): Promise<Committed> {
    const { schema } = dataset;
    const { inputLabels } = provenance;
    const { scratch } = this.folders;
    const workspace = { schema, settings: this.options.settings, storage: this.storage, scratch };
    const sorted = mergeBatches(schema, [batch], inputLabels);
    const [groups] = sorted[0].keys;
    return commit(dataset, provenance, scratch, {
      async absorb(version) {
        const stored = version.segmentsIn(groups[0] - 1, groups[groups.length - 1] + 1);
        checkLinks(schema, sorted[0], stored, inputLabels);
        return [await absorb(workspace, sorted, stored, inputLabels)];
      },
      findRepeat: findRepeatedKey,
      originOf: (key) => originOf(sorted, key),
    });
  }

  /** Day counters are of one zone, so they are dropped and counted again. */
  async setZone(name: string, zone: string): Promise<void> {
    const dataset = this.dataset(name);
    await dataset.writer.runExclusive(() =>
      dataset.publish((version) => {
        const { record, segments } = version;
        if (!dataset.exists || record.zone === zone) return undefined;
        if (record.log?.counted) throw noEvents(version, `Their days are fixed in ${record.zone}.`);
        const log = record.log && { ...record.log, generation: randomUUID() };
        return {
          record: { ...record, zone, log, revision: randomUUID() },
          replaced: new Map(segments.map((each) => [each, each.entry])),
        };
      }),
    );
  }

  /** Changes one of the things that users add to a dataset. Views are told only if that `changesAnswers`. */
  async annotate(
    name: string,
    key: string,
    change: (current: unknown) => unknown,
    { changesAnswers }: { changesAnswers: boolean },
  ): Promise<void> {
    const dataset = this.dataset(name);
    await dataset.writer.runExclusive(() =>
      dataset.publish(({ record }) => {
        if (!dataset.exists) return undefined;
        const annotations = { ...record.annotations, [key]: change(record.annotations?.[key]) };
        return {
          record: { ...record, annotations, revision: changesAnswers ? randomUUID() : record.revision },
        };
      }),
    );
  }

  /** Sets what the dataset keeps, and returns how many events go. Their space is free when this resolves. */
  async retain(name: string, retention: Retention | undefined, isTrial = false): Promise<number> {
    const { dataset, upkeep } = this.slot(name);
    checkRetention(dataset.version, retention);
    if (isTrial)
      return dataset.read((version) => planTrim(version, retention, Date.now() / 1000)?.events ?? 0);
    const dropped = await trim(dataset, { retention });
    while (await upkeep.work('reclaiming'));
    await this.catalog.reclaim(name);
    return dropped;
  }

  /** Returns once all is trimmed, sealed, merged and indexed. */
  async compact(name: string, signal: AbortSignal): Promise<void> {
    const { dataset, upkeep } = this.slot(name);
    await trim(dataset);
    while (await upkeep.work('thorough')) signal.throwIfAborted();
    await this.catalog.reclaim(name);
  }

  /** `listener` ends what writes to a dataset, which is deleted once it resolves. */
  beforeDeletion(listener: (name: string) => Promise<void>): void {
    this.deletionListeners.push(listener);
  }

  async delete(name: string): Promise<void> {
    const dataset = this.dataset(name);
    for (const listener of this.deletionListeners) await listener(name);
    await dataset.writer.runExclusive(async () => {
      await dataset.publish(({ segments, indexes }) => ({
        record: null,
        replaced: new Map(segments.map((segment) => [segment, null])),
        droppedIndexes: indexes,
      }));
      await this.catalog.sweep('last', (other) => other !== name);
      await this.catalog.reclaim(name);
    });
  }

  /** The caller first lets its own commits and queries end. */
  async close(): Promise<void> {
    clearInterval(this.clock);
    await this.scheduler.stop();
    this.storage.close();
    await this.catalog.close();
  }

  private wakeAll(): void {
    for (const { upkeep } of this.slots.values()) if (upkeep.hasWork) this.scheduler.wake(upkeep);
  }

  private slot(name: string): { dataset: Dataset; upkeep: Upkeep } {
    const slot = this.slots.get(name);
    if (slot?.dataset.exists) return slot;
    const names = this.datasets.map((dataset) => dataset.name).join(', ');
    throw new WakelineError(
      'NOT_FOUND',
      `There is no dataset "${name}". The store has ${names || 'none yet'}.`,
    );
  }
}

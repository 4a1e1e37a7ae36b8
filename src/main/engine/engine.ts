import { randomUUID } from 'node:crypto';
import type { BucketAccess } from '../../shared/buckets';
import { WakelineError } from '../../shared/errors';
import type { Retention } from '../../shared/store';
import { append } from './append';
import type { Committed, Provenance } from './commit';
import { Dataset } from './dataset';
import { Scheduler } from './index/scheduler';
import { noEvents } from './mining/counted';
import type { DatasetRecord } from './query/record';
import type { Version } from './query/version';
import { checkRetention, planTrim, trim } from './retention';
import type { Batch } from './store/batch';
import { Catalog } from './store/catalog';
import { Folders } from './store/folders';
import { setAsideUnknown } from './store/lost';
import type { Schema } from './store/schema';
import type { Segment } from './store/segment';
import { raiseTarget, type Settings } from './store/settings';
import { Storage } from './store/storage';
import { requireFormat, unusable } from './store/store-format';
import type { EngineTasks } from './tasks';
import { Abandoned } from './tier/abandoned';
import { Keyring } from './tier/keyring';
import { Tier, type Progress } from './tier/tier';
import { Upkeep } from './upkeep';
import { Workshop, type Runner, type TaskTable } from './workshop';

/** Some work falls due by age alone. */
const CLOCK_MS = 1000;

interface Slot {
  dataset: Dataset;
  upkeep: Upkeep;
  tier: Tier;
}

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
  private clock: NodeJS.Timeout | undefined;
  private readonly deletionListeners: ((name: string) => Promise<void>)[] = [];
  private readonly slots = new Map<string, Slot>();
  private readonly keyring: Keyring;
  private readonly abandoned: Abandoned;
  private readonly raised = new WeakMap<readonly Segment[], { base: Settings; settings: Settings }>();
  private base: Settings;

  private constructor(
    directory: string,
    private readonly options: EngineOptions,
    readonly catalog: Catalog,
    private readonly folders: Folders,
  ) {
    this.scheduler = new Scheduler(!options.background);
    this.base = options.settings;
    this.keyring = new Keyring(directory);
    this.storage = new Storage(directory, this.base.cacheBytes, this.base.diskCacheBytes);
    this.abandoned = new Abandoned(this.keyring, this.storage.buckets, () => this.base);
  }

  static async open(directory: string, options: EngineOptions): Promise<Engine> {
    requireFormat(directory);
    const folders = new Folders(directory);
    await folders.create().catch((error: unknown) => Promise.reject(unusable(directory, error)));
    const catalog = await Catalog.open(directory, () => folders.holdFiles());
    const engine = new Engine(directory, options, catalog, folders);
    try {
      for (const record of await catalog.records<DatasetRecord>('dataset')) {
        await engine.datasetFor(record.name, record.kind).load(record);
      }
      const live = new Set(engine.datasets.flatMap(({ files }) => files));
      if (catalog.mayHaveForgotten) await setAsideUnknown(directory, live);
      await folders.sweep(live);
      await catalog.sweep('last', (name) => engine.slots.has(name));
      const homeOf = (name: string): DatasetRecord['home'] =>
        engine.slots.get(name)?.dataset.version.record.home;
      await catalog.sweep('uploaded', (name) => !!homeOf(name));
      engine.abandoned.entries = await engine.keyring.sweep(homeOf);
      for (const { tier } of engine.slots.values()) await tier.load();
    } catch (error) {
      await engine.close();
      throw error;
    }
    // Not before the sweep, which would take the files of work under way.
    // To ask each whether it has work would read its summary, and hold up a lookup.
    for (const { upkeep } of engine.slots.values()) engine.scheduler.wake(upkeep);
    if (options.background) engine.clock = setInterval(() => engine.tick(), CLOCK_MS).unref();
    return engine;
  }

  get settings(): Settings {
    return this.base;
  }

  set settings(settings: Settings) {
    this.base = settings;
    this.storage.resize(settings.cacheBytes, settings.diskCacheBytes);
  }

  /** With the byte target that suits how well the dataset compresses. */
  settingsOf({ segments }: Version): Settings {
    const { base } = this;
    const known = this.raised.get(segments);
    if (known?.base === base) return known.settings;
    const settings = raiseTarget(
      base,
      segments.flatMap(({ entry, isSealed }) => (isSealed ? entry : [])),
    );
    this.raised.set(segments, { base, settings });
    return settings;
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

  tierOf(name: string): Tier {
    return this.slot(name).tier;
  }

  /** The dataset to commit to. A new one comes into being with its first commit. */
  datasetFor(name: string, kind: string): Dataset {
    const { dataset } = this.slotFor(name, kind);
    dataset.requireWritable();
    return dataset;
  }

  async attach(name: string, access: BucketAccess, progress: Progress): Promise<void> {
    const { readManifest } = await import('./tier/manifest');
    const bucket = await this.storage.buckets.open(access, this.base.bucketTimeoutMs);
    const { record } = await readManifest(bucket, progress.signal);
    await this.slotFor(name, record.kind).tier.attach(access, progress);
  }

  private slotFor(name: string, kind: string): Slot {
    const known = this.slots.get(name);
    if (known?.dataset.schema.name === kind) return known;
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
    const home = { timeoutMs: this.base.bucketTimeoutMs };
    const dataset = new Dataset(
      name,
      schema,
      { catalog, storage, folders, onChange, datasets: () => this.datasets },
      home,
    );
    const upkeep = new Upkeep(
      dataset,
      (version) => this.settingsOf(version),
      (job) => this.inWorkshop(kind, job, name),
    );
    const slot = { dataset, upkeep, tier: new Tier(dataset, this.keyring, this.abandoned, () => this.base) };
    this.slots.set(name, slot);
    return slot;
  }

  /** Gives a job the workers, and a scratch folder that is deleted after it. Its segments are sized for `dataset`. */
  inWorkshop<T, Tasks extends TaskTable = EngineTasks>(
    kind: string,
    job: (workshop: Workshop<Tasks>) => Promise<T>,
    dataset = '',
  ): Promise<T> {
    const { runner } = this.options;
    const version = this.slots.get(dataset)?.dataset.version;
    const settings = version ? this.settingsOf(version) : this.base;
    const { directory } = this.storage;
    return this.folders.withScratch((scratch) =>
      job(new Workshop(runner, { kind, settings, directory, scratch })),
    );
  }

  /** Commits a batch that is small enough to merge on this thread. It is on disk when this resolves. */
  append(dataset: Dataset, batch: Batch, provenance: Provenance): Promise<Committed> {
    return append(dataset, this.base, batch, provenance);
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
        const editedHere = record.home?.isAttached
          ? [...new Set([...(record.editedHere ?? []), key])]
          : undefined;
        const revision = changesAnswers ? randomUUID() : record.revision;
        return { record: { ...record, annotations, editedHere, revision } };
      }),
    );
  }

  /** Sets what the dataset keeps, and returns how many events go. Their space is free when this resolves. */
  async retain(name: string, retention: Retention | undefined, isTrial = false): Promise<number> {
    const { dataset, upkeep } = this.slot(name);
    dataset.requireWritable();
    checkRetention(dataset.version, retention);
    if (isTrial)
      return dataset.read((version) => planTrim(version, retention, Date.now() / 1000)?.events ?? 0);
    const dropped = await trim(dataset, { retention });
    await upkeep.finish('reclaiming');
    await this.catalog.reclaim(name);
    return dropped;
  }

  /** Returns once all is trimmed, sealed, merged, indexed and, where it has a bucket, exchanged with that. */
  async compact(name: string, signal: AbortSignal): Promise<void> {
    const { dataset, upkeep, tier } = this.slot(name);
    if (!dataset.version.record.home?.isAttached) await trim(dataset);
    await upkeep.finish('thorough', signal);
    await this.catalog.reclaim(name);
    await tier.sync({ signal });
    upkeep.requireSound();
  }

  /** `listener` ends what writes to a dataset, which is deleted once it resolves. */
  beforeDeletion(listener: (name: string) => Promise<void>): void {
    this.deletionListeners.push(listener);
  }

  /** Returns why the dataset's objects are still in its bucket, if they are. */
  async delete(name: string): Promise<string | undefined> {
    const { dataset, tier } = this.slot(name);
    for (const listener of this.deletionListeners) await listener(name);
    return tier.delete(() =>
      dataset.writer.runExclusive(async () => {
        await dataset.publish(({ segments, indexes }) => ({
          record: null,
          replaced: new Map(segments.map((segment) => [segment, null])),
          droppedIndexes: indexes,
        }));
        await this.catalog.clear('last', name);
        // It is deleted, even if a full disk leaves the catalog's space to a later compaction.
        await this.catalog.reclaim(name).catch(() => {});
      }),
    );
  }

  /** Resolves once background work has nothing left to do. */
  async idle(): Promise<void> {
    await this.scheduler.idle();
    await this.abandoned.clear();
    for (const { tier, dataset } of this.slots.values())
      if (!dataset.version.record.home?.isAttached) await tier.catchUp();
  }

  /** The caller first lets its own commits and queries end. */
  async close(): Promise<void> {
    clearInterval(this.clock);
    await Promise.all([
      this.scheduler.stop(),
      this.abandoned.stop(),
      ...Array.from(this.slots.values(), ({ tier }) => tier.stop()),
    ]);
    this.storage.close();
    await this.catalog.close();
  }

  private tick(): void {
    this.wakeAll();
    void this.abandoned.clear();
    for (const { tier } of this.slots.values()) tier.tick();
  }

  private wakeAll(): void {
    for (const { upkeep } of this.slots.values()) if (upkeep.hasWork) this.scheduler.wake(upkeep);
  }

  private slot(name: string): Slot {
    const slot = this.slots.get(name);
    if (slot?.dataset.exists) return slot;
    const names = this.datasets.map((dataset) => dataset.name).join(', ');
    throw new WakelineError(
      'NOT_FOUND',
      `There is no dataset "${name}". The store has ${names || 'none yet'}.`,
    );
  }
}

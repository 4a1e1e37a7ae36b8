import { Mutex } from 'async-mutex';
import { WakelineError } from '../../shared/errors';
import { IndexFile, type IndexEntry } from './index/index-file';
import { Counters } from './mining/counters';
import { Pins } from './pins';
import type { DatasetRecord } from './query/record';
import { inOrder, Version } from './query/version';
import { fetching } from './store/absent-bytes';
import type { Catalog, CatalogWrite } from './store/catalog';
import type { Folders } from './store/folders';
import type { Home } from './store/remote/buckets';
import type { Schema } from './store/schema';
import { dataOf, filesOf, Segment, type SegmentData } from './store/segment';
import type { SegmentEntry } from './store/segment-writer';
import { fileName, type Storage } from './store/storage';

export interface StoreParts {
  catalog: Catalog;
  storage: Storage;
  folders: Folders;
  /** Told when the dataset may have background work. */
  onChange(): void;
  datasets(): Dataset[];
}

/** One atomic step. Its new files are in place already: see `withProvisional`. */
export interface Change {
  /** Null deletes the dataset. */
  record?: DatasetRecord | null;
  added?: SegmentData[];
  /** Live segments, each with its next entry, or with null to drop it. */
  replaced?: Map<Segment, SegmentEntry | null>;
  indexes?: IndexEntry[];
  droppedIndexes?: readonly IndexFile[];
  /** By the stamp of their segment. */
  counters?: Map<string, Uint8Array>;
  /** It comes from the manifest of an attached dataset, which takes no other rows. */
  isMirrored?: boolean;
  /** Null drops it. */
  summary?: Uint8Array | null;
  /** With the raw log off: each case's last event, by case. */
  lastEvents?: Map<string, object>;
}

type SegmentRecord = SegmentEntry & { inTail: boolean };

export const indexFile = ({ type, id }: IndexEntry): string => fileName(type, id);

/** A dataset's current version, and the only code that changes it. */
export class Dataset {
  version: Version;
  /** False until the first commit, and after deletion. */
  exists = false;
  /** Its name went to a dataset of another kind before it came to exist. */
  isSuperseded = false;
  readonly counters: Counters;
  readonly pins: Pins;
  /** Held from reading the stored rows until publishing what replaces them. Indexing never takes it. */
  readonly writer = new Mutex();
  /** A write that failed may be in the log until another succeeds, so its files wait for that. */
  private inDoubt: string[] | undefined;
  private readonly publisher = new Mutex();
  private readonly watchers = new Set<() => void>();

  constructor(
    readonly name: string,
    readonly schema: Schema,
    readonly parts: StoreParts,
    readonly home: Home,
  ) {
    const { catalog, storage } = parts;
    this.version = this.blankVersion();
    this.counters = new Counters(new Set(), (stamp) => catalog.get('counters', name, stamp), this.wake);
    this.pins = new Pins((file) => storage.remove(file));
  }

  get files(): string[] {
    const { segments, indexes, record } = this.version;
    const undoable = (record.log?.imports ?? []).flatMap(({ replaced }) =>
      replaced.map((entry) => ({ entry })),
    );
    return [...filesOf([...dataOf(segments), ...undoable]), ...indexes.map(({ entry }) => indexFile(entry))];
  }

  async load(record: DatasetRecord): Promise<void> {
    const { name, schema } = this;
    const { catalog } = this.parts;
    const segments = (await catalog.records<SegmentRecord>('segment', name)).map(({ inTail, ...entry }) => {
      // A batch that is lost fails when it is read, like any damaged segment.
      const tail = inTail ? (catalog.get('tail', name, entry.id) ?? new Uint8Array()) : undefined;
      return this.open({ entry, tail });
    });
    const indexes = (await catalog.records<IndexEntry>('index', name)).map((entry) => this.openIndex(entry));
    for (const stamp of await catalog.ids('counters', name)) this.counters.stamps.add(stamp);
    const [annotations] = await catalog.records<DatasetRecord['annotations']>('annotations', name);
    const readSummary = (): Uint8Array | undefined => catalog.get('summary', name, '');
    // A later read may fail, which only a summary that can be made again may risk.
    const summary = record.log?.counted || record.home ? readSummary() : readSummary;
    this.version = new Version(schema, { ...record, annotations }, inOrder(segments), indexes, summary);
    this.exists = true;
  }

  readonly open = (data: SegmentData): Segment =>
    new Segment(this.schema, this.parts.storage, { ...data, home: this.home });

  /** Moves new files out of `scratch`, so that `work` can read and commit them. Those that it does not commit are deleted. */
  async withProvisional<T>(scratch: string, files: string[], work: () => Promise<T>): Promise<T> {
    if (files.length === 0) return work();
    try {
      await this.parts.folders.adopt(scratch, files);
      return await work();
    } finally {
      if (this.inDoubt) this.inDoubt.push(...files);
      else this.dropUnused(files);
    }
  }

  /** Runs `work` on the current version, whose files stay until it ends. It starts again if it lacks a segment's bytes. */
  read<T>(work: (version: Version) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const { version } = this;
    return this.pins.hold(() => fetching(() => work(version), signal));
  }

  /** The same as the only writer. Work that has published is never started again. */
  write<T>(work: (version: Version) => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.writer.runExclusive(() =>
      this.read((version) => {
        if (this.version.record !== version.record)
          throw new Error('A segment was read after the commit, and had to be fetched.');
        return work(version);
      }, signal),
    );
  }

  requireWritable(): void {
    const { home } = this.version.record;
    if (home?.isAttached)
      throw new WakelineError(
        'CONFLICT',
        `The dataset "${this.name}" is attached from ${home.url}, and so is read-only.`,
      );
  }

  /** Resolves when the record next changes, which every commit and a deletion do, or when the signal aborts. */
  nextChange(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this.watchers.delete(end);
        signal.removeEventListener('abort', end);
        resolve();
      };
      if (signal.aborted) return resolve();
      this.watchers.add(end);
      signal.addEventListener('abort', end);
    });
  }

  /** Makes a change durable, then visible. It is derived from the version that it applies to; undefined skips it. */
  publish(derive: (current: Version) => Change | undefined): Promise<void> {
    return this.publisher.runExclusive(async () => {
      if (this.isSuperseded)
        throw new WakelineError('CONFLICT', `The name "${this.name}" was taken meanwhile.`);
      const change = derive(this.version);
      if (!change) return;
      if ((change.added?.length || change.replaced?.size) && change.record !== null && !change.isMirrored)
        this.requireWritable();
      this.version.fixSummary();
      await this.parts.catalog
        .write(this.name, catalogWrites(change, this.version.record))
        .catch((error: unknown) => {
          this.inDoubt ??= [];
          throw error;
        });
      this.apply(change);
      if (this.inDoubt) this.dropUnused(this.inDoubt);
      this.inDoubt = undefined;
      this.wake();
      if (change.record !== undefined) for (const end of this.watchers) end();
    });
  }

  private apply(change: Change): void {
    const { schema, version, counters } = this;
    const {
      record,
      added = [],
      replaced = new Map<Segment, SegmentEntry | null>(),
      droppedIndexes = [],
      summary = version.summary,
    } = change;
    // Listing the files takes time in proportion to the history, which a plain append must not.
    const dropsFiles =
      replaced.size + droppedIndexes.length > 0 || record?.log?.imports !== version.record.log?.imports;
    const filesBefore = dropsFiles ? this.files : [];
    const reopened = added.map(this.open);
    for (const [segment, entry] of replaced) {
      counters.stamps.delete(segment.stamp);
      if (entry) reopened.push(this.open({ ...segment.data, entry }));
    }
    for (const stamp of change.counters?.keys() ?? []) counters.stamps.add(stamp);

    const segments =
      added.length + replaced.size === 0
        ? version.segments
        : inOrder([...version.segments.filter((segment) => !replaced.has(segment)), ...reopened]);
    const indexes = version.indexes.filter((file) => !droppedIndexes.includes(file));
    for (const entry of change.indexes ?? []) indexes.push(this.openIndex(entry));
    this.version =
      record === null
        ? this.blankVersion()
        : new Version(schema, record ?? version.record, segments, indexes, summary ?? undefined);
    if (record !== undefined) this.exists = record !== null;
    if (dropsFiles) this.dropUnused(filesBefore);
  }

  private dropUnused(files: string[]): void {
    const kept = new Set(this.files);
    this.pins.drop(files.filter((file) => !kept.has(file)));
  }

  private readonly wake = (): void => this.parts.onChange();

  private openIndex(entry: IndexEntry): IndexFile {
    return new IndexFile(entry, this.parts.storage, this.wake);
  }

  private blankVersion(): Version {
    const { name, schema } = this;
    return new Version(
      schema,
      { name, kind: schema.name, revision: '', generated: false, facts: {}, claims: [], zone: 'UTC' },
      [],
      [],
    );
  }
}

function catalogWrites(
  { record, added = [], replaced, indexes = [], droppedIndexes = [], counters, summary, lastEvents }: Change,
  before: DatasetRecord,
): CatalogWrite[] {
  const writes: CatalogWrite[] = [];
  if (record !== undefined) {
    writes.push(['dataset', '', record && { ...record, annotations: undefined }]);
    if (record?.annotations !== before.annotations)
      writes.push(['annotations', '', record?.annotations ?? null]);
  }
  for (const { entry, tail } of added) {
    writes.push(['segment', entry.id, { ...entry, inTail: !!tail } satisfies SegmentRecord]);
    if (tail) writes.push(['tail', entry.id, tail]);
  }
  for (const [{ entry: old, stamp, isSealed }, entry] of replaced ?? []) {
    writes.push(['segment', old.id, entry && { ...entry, inTail: !isSealed }], ['counters', stamp, null]);
    if (!entry && !isSealed) writes.push(['tail', old.id, null]);
  }
  for (const entry of indexes) writes.push(['index', entry.id, entry]);
  for (const { entry } of droppedIndexes) writes.push(['index', entry.id, null]);
  for (const [stamp, packed] of counters ?? []) writes.push(['counters', stamp, packed]);
  if (summary !== undefined || record === null) writes.push(['summary', '', summary ?? null]);
  for (const [id, last] of lastEvents ?? []) writes.push(['last', id, last]);
  return writes;
}

import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { hasCode, WakelineError } from '../../../shared/errors';
import {
  BULKY_SECTIONS,
  isOutlined,
  keyOf,
  under,
  type BulkySection,
  type OutlinedSection,
  type Section,
} from './catalog-keys';
import { CATALOG_FOLDER, startCatalog, type Started } from './catalog-start';
import { inspectOpen, markSuspect } from './leveldb/inspect';
import type { Database } from './leveldb/open';
import type { Compactable } from './leveldb/salvage';
import { amendSum, BLANK_SEAL, packSeal, type Edit, type Outlines } from './outline';
import type { OutlineCopy } from './outline-copy';
import { markOf } from './paged-file';

/** A value of null deletes the key. */
export type CatalogWrite = [section: Section, id: string, value: Uint8Array | object | null];

/** The store's LevelDB, with the outlines in memory. Opening it takes the store's lock. */
export class Catalog {
  readonly mended: string[];
  readonly mayHaveForgotten: boolean;
  private readonly db: Database;
  private readonly outlines: Outlines;
  private readonly copy: OutlineCopy;
  /** Each seal follows from the one before, so a dataset's commits take turns. */
  private readonly turns = new Map<string, Mutex>();
  private inspection: Promise<string | undefined> | undefined;

  private constructor(
    private readonly folder: string,
    started: Started,
  ) {
    this.db = started.db;
    this.outlines = started.outlines;
    this.copy = started.copy;
    this.mended = started.mended;
    this.mayHaveForgotten = started.mayHaveForgotten;
  }

  /** `holdsFiles` says whether the store has data files, which a new catalog must not disown. */
  static async open(directory: string, holdsFiles: () => Promise<boolean>): Promise<Catalog> {
    return new Catalog(join(directory, CATALOG_FOLDER), await startCatalog(directory, holdsFiles));
  }

  /** Undefined also for a value that is lost. One that is there has checksums of its own. */
  get(section: Exclude<BulkySection, 'last'>, dataset: string, id: string): Uint8Array | undefined {
    try {
      const value = this.db.getSync(keyOf(section, dataset, id));
      const isStale =
        value && section === 'summary' && markOf(value) !== this.outlines.get(dataset)?.seal.summary;
      return isStale ? undefined : value;
    } catch (error) {
      if (!hasCode(error, 'LEVEL_CORRUPTION')) throw error;
      return undefined;
    }
  }

  async getRecords<T>(section: 'last', dataset: string, ids: string[]): Promise<(T | undefined)[]> {
    // A key that damage has hidden would pass for a new case.
    const damage = (await (this.inspection ?? this.inspect())) ?? this.lossOfLastEvents(dataset);
    if (damage) throw new WakelineError('DAMAGED', damage);
    const keys = ids.map((id) => keyOf(section, dataset, id));
    return this.db.getMany<string, T>(keys, { valueEncoding: 'json' });
  }

  lossOfLastEvents(dataset: string): string | undefined {
    if (this.outlines.get(dataset)?.seal.lastEvents !== null) return undefined;
    return `The last events of the cases of "${dataset}" are damaged, so it takes no more events. Its counters can still be read and exported. Add new events to another dataset.`;
  }

  /** Reads all of LevelDB's files, and describes any damage. The next start mends that. */
  inspect(): Promise<string | undefined> {
    return (this.inspection = inspectOpen(this.folder).then((damage) => {
      if (!damage) return undefined;
      markSuspect(this.folder, damage);
      return `The catalog is damaged (${damage}). Close all that uses the store: the next start salvages it, and "wakeline verify" then says whether rows were lost.`;
    }));
  }

  /** Deletes a section's keys of all datasets but those to `keep`, in bounded memory. */
  async sweep(section: Section, keep: (dataset: string) => boolean): Promise<void> {
    const { gte, lt } = under(`${section}/`);
    for (let from = gte; ;) {
      const [key] = await this.db.keys({ gte: from, lt, limit: 1 }).all();
      if (key === undefined) return;
      const dataset = key.split('/')[1];
      if (!keep(dataset)) await this.clear(section, dataset);
      from = under(keyOf(section, dataset)).lt;
    }
  }

  async ids(section: Section, dataset: string): Promise<string[]> {
    const prefix = keyOf(section, dataset);
    const keys = await this.db.keys(under(prefix)).all();
    return keys.map((key) => key.slice(prefix.length));
  }

  entries<T>(section: OutlinedSection, dataset: string): Promise<Map<string, T>> {
    const prefix = keyOf(section, dataset);
    const entries = [...(this.outlines.get(dataset)?.entries ?? [])].filter(([key]) =>
      key.startsWith(prefix),
    );
    return Promise.resolve(
      new Map(entries.map(([key, value]) => [key.slice(prefix.length), JSON.parse(value) as T])),
    );
  }

  /** The values of a section: of one dataset, or of all. */
  async records<T>(section: OutlinedSection, dataset?: string): Promise<T[]> {
    const datasets = dataset === undefined ? [...this.outlines.keys()] : [dataset];
    const found = await Promise.all(datasets.map((each) => this.entries<T>(section, each)));
    return found.flatMap((entries) => [...entries.values()]);
  }

  /** All or nothing, and on disk before it resolves. */
  write(dataset: string, writes: CatalogWrite[]): Promise<void> {
    const turn = this.turns.get(dataset) ?? new Mutex();
    this.turns.set(dataset, turn);
    return turn.runExclusive(() => this.commit(dataset, writes));
  }

  /** Gives back the space of a dataset's deleted values, which LevelDB would otherwise keep until it merges them. */
  async reclaim(dataset: string): Promise<void> {
    const db = this.db as unknown as Compactable;
    const ranges = BULKY_SECTIONS.map((section) => under(keyOf(section, dataset)));
    // LevelDB rewrites a table only when a newer one overlaps it. So what it has in memory is made a table first, and
    // then a deletion of keys that do not exist is laid over that.
    await db.compactRange(ranges[0].gte, ranges[0].gte);
    await this.db.batch(
      ranges.flatMap(({ gte, lt }) => [`${gte}\0`, lt].map((key) => ({ type: 'del' as const, key }))),
    );
    for (const { gte, lt } of ranges) await db.compactRange(gte, lt);
  }

  close(): Promise<void> {
    this.copy.close();
    return this.db.close();
  }

  private async commit(dataset: string, writes: CatalogWrite[]): Promise<void> {
    const outline = this.outlines.of(dataset);
    const seal = { ...outline.seal, commit: outline.seal.commit + 1 };
    const values = new Map<string, Uint8Array | null>();
    const edits = new Map<string, string | null>();
    const lastEdits: Edit[] = [];
    for (const [section, id, value] of writes) {
      const key = keyOf(section, dataset, id);
      const text = value === null || value instanceof Uint8Array ? null : JSON.stringify(value);
      const bytes = value instanceof Uint8Array ? value : text === null ? null : Buffer.from(text);
      values.set(key, bytes);
      if (isOutlined(section)) edits.set(key, text);
      else if (section === 'last') lastEdits.push([key, text]);
      else if (section === 'summary') seal.summary = bytes ? markOf(bytes) : BLANK_SEAL.summary;
    }
    const isDeletion = edits.get(keyOf('dataset', dataset)) === null;
    seal.entries = outline.sumAfter(edits);
    if (isDeletion) seal.lastEvents = BLANK_SEAL.lastEvents;
    else if (lastEdits.length > 0 && seal.lastEvents !== null)
      seal.lastEvents = await this.sumAfter(seal.lastEvents, lastEdits);
    values.set(keyOf('seal', dataset), Buffer.from(packSeal(seal)));

    await this.store(values);
    outline.apply(edits, seal);
    if (isDeletion) this.copy.rewrite(this.outlines);
    else this.copy.add(this.outlines, dataset, edits);
  }

  private store(values: Map<string, Uint8Array | null>): Promise<void> {
    const batch = this.db.batch();
    for (const [key, value] of values) {
      if (value === null) batch.del(key);
      else batch.put(key, value);
    }
    return batch.write({ sync: true });
  }

  private async sumAfter(sum: number, edits: Edit[]): Promise<number> {
    const before = await this.db.getMany<string, string>(
      edits.map(([key]) => key),
      { valueEncoding: 'utf8' },
    );
    return edits.reduce((total, [key, value], at) => amendSum(total, key, before[at], value), sum);
  }

  private async clear(section: Section, dataset: string): Promise<void> {
    if (!isOutlined(section)) return this.db.clear(under(keyOf(section, dataset)));
    const ids = await this.ids(section, dataset);
    await this.write(
      dataset,
      ids.map((id) => [section, id, null]),
    );
  }
}

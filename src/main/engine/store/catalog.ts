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
import { SCRATCH_FOLDER } from './folders';
import { inspectOpen, markSuspect } from './leveldb/inspect';
import type { Database } from './leveldb/open';
import type { Compactable } from './leveldb/salvage';
import { Turns } from './leveldb/turns';
import { amendSum, BLANK_SEAL, packSeal, type Edit, type Outlines } from './outline';
import type { OutlineCopy } from './outline-copy';
import { markOf } from './paged-file';

/** A value of null deletes the key. */
export type CatalogWrite = [section: Section, id: string, value: Uint8Array | object | null];

/** The store's LevelDB, with the outlines in memory. Opening it takes the store's lock. */
export class Catalog {
  readonly mended: string[];
  readonly mayHaveForgotten: boolean;
  private readonly folder: string;
  private readonly db: Database;
  private readonly outlines: Outlines;
  private readonly copy: OutlineCopy;
  /** Each seal follows from the one before, so a dataset's commits take turns. */
  private readonly commits = new Map<string, Mutex>();
  private readonly turns: Turns;
  private inspection: Promise<string | undefined> | undefined;

  private constructor(directory: string, started: Started) {
    this.folder = join(directory, CATALOG_FOLDER);
    this.db = started.db;
    this.turns = new Turns(started.db, join(directory, SCRATCH_FOLDER));
    this.outlines = started.outlines;
    this.copy = started.copy;
    this.mended = started.mended;
    this.mayHaveForgotten = started.mayHaveForgotten;
  }

  /** `holdsFiles` says whether the store has data files, which a new catalog must not disown. */
  static async open(directory: string, holdsFiles: () => Promise<boolean>): Promise<Catalog> {
    return new Catalog(directory, await startCatalog(directory, holdsFiles));
  }

  /** Undefined also for a value that is lost, and while LevelDB is reopened. One that is there has checksums of its own. */
  get(section: Exclude<BulkySection, 'last'>, dataset: string, id: string): Uint8Array | undefined {
    if (this.db.status !== 'open') return undefined;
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
    return this.turns.take(() => this.db.getMany<string, T>(keys, { valueEncoding: 'json' }));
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
      const [key] = await this.turns.take(() => this.db.keys({ gte: from, lt, limit: 1 }).all());
      if (key === undefined) return;
      const dataset = key.split('/')[1];
      if (!keep(dataset)) await this.clear(section, dataset);
      from = under(keyOf(section, dataset)).lt;
    }
  }

  /** Deletes a section's keys of one dataset. */
  async clear(section: Section, dataset: string): Promise<void> {
    if (!isOutlined(section))
      return this.turns.eventually(() => this.db.clear(under(keyOf(section, dataset))));
    const ids = [...(await this.entries(section, dataset)).keys()];
    if (ids.length > 0)
      await this.write(
        dataset,
        ids.map((id) => [section, id, null]),
      );
  }

  async ids(section: Section, dataset: string): Promise<string[]> {
    const prefix = keyOf(section, dataset);
    const keys = await this.turns.take(() => this.db.keys(under(prefix)).all());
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
    const turn = this.commits.get(dataset) ?? new Mutex();
    this.commits.set(dataset, turn);
    return turn.runExclusive(() => this.commit(dataset, writes));
  }

  /** Gives back the space of a dataset's deleted values, which LevelDB would otherwise keep until it merges them. */
  async reclaim(dataset: string): Promise<void> {
    const db = this.db as unknown as Compactable;
    const ranges = BULKY_SECTIONS.map((section) => under(keyOf(section, dataset)));
    // LevelDB rewrites a table only when a newer one overlaps it. So what it has in memory is made a table first, and
    // then a deletion of keys that do not exist is laid over that.
    await this.turns.take(async () => {
      await db.compactRange(ranges[0].gte, ranges[0].gte);
      await this.db.batch(
        ranges.flatMap(({ gte, lt }) => [`${gte}\0`, lt].map((key) => ({ type: 'del' as const, key }))),
      );
    });
    for (const { gte, lt } of ranges) if (this.db.status === 'open') await db.compactRange(gte, lt);
  }

  close(): Promise<void> {
    this.copy.close();
    return this.turns.close();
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

    await this.turns.commit(values);
    outline.apply(edits, seal);
    if (isDeletion) this.copy.rewrite(this.outlines);
    else this.copy.add(this.outlines, dataset, edits);
  }

  private async sumAfter(sum: number, edits: Edit[]): Promise<number> {
    const before = await this.turns.take(() =>
      this.db.getMany<string, string>(
        edits.map(([key]) => key),
        { valueEncoding: 'utf8' },
      ),
    );
    return edits.reduce((total, [key, value], at) => amendSum(total, key, before[at], value), sum);
  }
}

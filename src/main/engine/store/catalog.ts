import { join } from 'node:path';
import { Level } from 'level';
import { hasCode, reasonOf, WakelineError } from '../../../shared/errors';

export const CATALOG_FOLDER = 'catalog';
/** Of the catalog, the tail and segments. Derived data has versions of its own. */
export const STORE_FORMAT = '1';

/** Keys are `SECTION/DATASET/ID`. The tail, counters and summary hold bytes, the others JSON. */
export type Section =
  'dataset' | 'annotations' | 'segment' | 'tail' | 'index' | 'counters' | 'summary' | 'last' | 'uploaded';

const BULKY_SECTIONS: Section[] = ['tail', 'counters', 'summary', 'last'];

/** `level` has this method under Node, but leaves it out of its types. */
interface Compactable {
  compactRange(start: string, end: string): Promise<void>;
}

/** A value of null deletes the key. */
export type CatalogWrite = [section: Section, id: string, value: Uint8Array | object | null];

export function unusable(directory: string, cause: unknown): WakelineError {
  return new WakelineError(
    'STORE_UNUSABLE',
    `The store at ${directory} cannot be opened: ${reasonOf(cause)}`,
  );
}

/** The store's LevelDB. Opening it takes the store's lock. */
export class Catalog {
  private constructor(private readonly db: Level<string, Uint8Array>) {}

  /** `holdsFiles` says whether the store has data files, which a new catalog must not disown. */
  static async open(directory: string, holdsFiles: () => Promise<boolean>): Promise<Catalog> {
    const db = new Level<string, Uint8Array>(join(directory, CATALOG_FOLDER), { valueEncoding: 'view' });
    try {
      await db.open();
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      if (!hasCode(cause, 'LEVEL_LOCKED')) throw unusable(directory, cause);
      throw new WakelineError('STORE_LOCKED', `Another process holds the store at ${directory}.`);
    }
    try {
      const format = db.getSync<string, string>('format', { valueEncoding: 'utf8' });
      if (format === undefined) {
        if (await holdsFiles())
          throw unusable(directory, 'it has files but no catalog. Choose an empty folder.');
        await db.put<string, string>('format', STORE_FORMAT, { valueEncoding: 'utf8', sync: true });
      } else if (format !== STORE_FORMAT) {
        throw unusable(directory, `it has format ${format}, and this version reads format ${STORE_FORMAT}.`);
      }
    } catch (error) {
      await db.close();
      throw error;
    }
    return new Catalog(db);
  }

  get(section: Section, dataset: string, id: string): Uint8Array | undefined {
    return this.db.getSync(`${section}/${dataset}/${id}`);
  }

  getRecords<T>(section: Section, dataset: string, ids: string[]): Promise<(T | undefined)[]> {
    const keys = ids.map((id) => `${section}/${dataset}/${id}`);
    return this.db.getMany<string, T>(keys, { valueEncoding: 'json' });
  }

  /** Deletes a section's keys of all datasets but those to `keep`, in bounded memory. */
  async sweep(section: Section, keep: (dataset: string) => boolean): Promise<void> {
    const { gte, lt } = under(`${section}/`);
    for (let from = gte; ;) {
      const [key] = await this.db.keys({ gte: from, lt, limit: 1 }).all();
      if (key === undefined) return;
      const dataset = key.split('/')[1];
      const range = under(`${section}/${dataset}/`);
      if (!keep(dataset)) await this.db.clear(range);
      from = range.lt;
    }
  }

  async ids(section: Section, dataset: string): Promise<string[]> {
    const prefix = `${section}/${dataset}/`;
    const keys = await this.db.keys(under(prefix)).all();
    return keys.map((key) => key.slice(prefix.length));
  }

  async entries<T>(section: Section, dataset: string): Promise<Map<string, T>> {
    const prefix = `${section}/${dataset}/`;
    const entries = await this.db.iterator<string, T>({ ...under(prefix), valueEncoding: 'json' }).all();
    return new Map(entries.map(([key, value]) => [key.slice(prefix.length), value]));
  }

  /** The JSON values of a section: of one dataset, or of all. */
  records<T>(section: Section, dataset?: string): Promise<T[]> {
    const range = under(dataset === undefined ? `${section}/` : `${section}/${dataset}/`);
    return this.db.values<string, T>({ ...range, valueEncoding: 'json' }).all();
  }

  /** All or nothing, and on disk before it resolves. */
  write(dataset: string, writes: CatalogWrite[]): Promise<void> {
    const batch = this.db.batch();
    for (const [section, id, value] of writes) {
      const key = `${section}/${dataset}/${id}`;
      if (value === null) batch.del(key);
      else batch.put(key, value instanceof Uint8Array ? value : Buffer.from(JSON.stringify(value)));
    }
    return batch.write({ sync: true });
  }

  /** Gives back the space of a dataset's deleted values, which LevelDB would otherwise keep until it merges them. */
  async reclaim(dataset: string): Promise<void> {
    const db = this.db as unknown as Compactable;
    const ranges = BULKY_SECTIONS.map((section) => under(`${section}/${dataset}/`));
    // LevelDB rewrites a table only when a newer one overlaps it. So what it has in memory is made a table first, and
    // then a deletion of keys that do not exist is laid over that.
    await db.compactRange(ranges[0].gte, ranges[0].gte);
    await this.db.batch(
      ranges.flatMap(({ gte, lt }) => [`${gte}\0`, lt].map((key) => ({ type: 'del' as const, key }))),
    );
    for (const { gte, lt } of ranges) await db.compactRange(gte, lt);
  }

  close(): Promise<void> {
    return this.db.close();
  }
}

function under(prefix: string): { gte: string; lt: string } {
  return { gte: prefix, lt: `${prefix}\x7f` };
}

import { isDeepStrictEqual } from 'node:util';
import type { BucketAccess, BucketAddress } from '../../../shared/buckets';
import { hasCode } from '../../../shared/errors';
import { PrivateFile } from '../store/private-file';

export interface KeyringEntry {
  dataset: string;
  access: BucketAccess;
  /** The dataset's objects, noted just before it leaves the bucket, so that a crash does not leave them there. */
  abandoned?: string[];
}

export const placeOf = ({ url, endpoint = '' }: BucketAddress): string =>
  [url, endpoint].map((part) => part.replace(/\/+$/, '')).join(' ');

const isAt = ({ access }: KeyringEntry, place: BucketAddress | undefined): boolean =>
  !!place && placeOf(access) === placeOf(place);

/**
 * The keys to each dataset's bucket. They stay out of the catalog, and so out of manifests and replies. Since no commit
 * covers them, a dataset that moves has keys to both places until its commit is made.
 */
export class Keyring {
  private readonly file: PrivateFile<KeyringEntry[]>;

  constructor(directory: string) {
    this.file = new PrivateFile(directory, 'buckets.json');
  }

  get(dataset: string, home: BucketAddress): BucketAccess | undefined {
    return this.entries.find((entry) => entry.dataset === dataset && isAt(entry, home))?.access;
  }

  /** Keeps the dataset's keys to other places. */
  add(added: KeyringEntry): Promise<void> {
    const isReplaced = (entry: KeyringEntry): boolean =>
      entry.dataset === added.dataset && isAt(entry, added.access);
    return this.change((all) => [...all.filter((entry) => !isReplaced(entry)), added]);
  }

  /** Keeps no others. What cannot be dropped now is swept at the next start. */
  async keepOnly(dataset: string, access: BucketAccess | undefined): Promise<void> {
    const kept = access ? [{ dataset, access }] : [];
    await this.change((all) => [...all.filter((entry) => entry.dataset !== dataset), ...kept]).catch(
      () => {},
    );
  }

  drop(dropped: KeyringEntry): Promise<void> {
    return this.change((all) => all.filter((entry) => !isDeepStrictEqual(entry, dropped)));
  }

  /** Drops the keys that a crash left behind, and returns those that have objects to delete first. */
  async sweep(homeOf: (dataset: string) => BucketAddress | undefined): Promise<KeyringEntry[]> {
    await this.change((all) =>
      all.flatMap((entry) => {
        const { dataset, access, abandoned } = entry;
        return isAt(entry, homeOf(dataset)) ? { dataset, access } : abandoned ? entry : [];
      }),
    );
    return this.entries.filter(({ abandoned }) => abandoned);
  }

  /** A damaged file holds no keys, so that the store still opens. */
  private get entries(): KeyringEntry[] {
    try {
      return this.file.read() ?? [];
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
      return [];
    }
  }

  private async change(next: (all: KeyringEntry[]) => KeyringEntry[]): Promise<void> {
    const all = this.entries;
    if (JSON.stringify(next(all)) !== JSON.stringify(all))
      await this.file.update((current = []) => next(current));
  }
}

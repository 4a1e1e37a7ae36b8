import type { BucketAccess, BucketAddress } from '../../../shared/buckets';
import { PrivateFile } from '../store/private-file';

type Keys = Omit<BucketAccess, keyof BucketAddress>;

/** The keys to each dataset's bucket. They stay out of the catalog, and so out of manifests and replies. */
export class Keyring {
  private readonly file: PrivateFile<[dataset: string, Keys][]>;

  constructor(directory: string) {
    this.file = new PrivateFile(directory, 'buckets.json');
  }

  get(dataset: string, { url, endpoint, region }: BucketAddress): BucketAccess | undefined {
    const keys = new Map(this.file.read()).get(dataset);
    return keys && { url, endpoint, region, ...keys };
  }

  set(dataset: string, access: BucketAccess | undefined): Promise<void> {
    return this.file.update((all = []) => {
      const others = all.filter(([name]) => name !== dataset);
      if (!access) return others;
      const { accessKeyId, secretAccessKey, sessionToken } = access;
      return [...others, [dataset, { accessKeyId, secretAccessKey, sessionToken }]];
    });
  }
}

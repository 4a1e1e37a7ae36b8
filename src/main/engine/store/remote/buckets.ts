import type { BucketAccess } from '../../../../shared/buckets';
import type { Bucket } from './bucket';

/** Where a dataset's segments are, if not here. All of its segments share one, which is filled in when it has a bucket. */
export interface Home {
  access?: BucketAccess;
  timeoutMs: number;
}

/** Clients, made when they are first needed: the library is slow to load. */
export class Buckets {
  private readonly clients = new Map<string, Promise<Bucket>>();

  open(access: BucketAccess, timeoutMs: number): Promise<Bucket> {
    const key = JSON.stringify(access);
    const client =
      this.clients.get(key) ?? import('./bucket').then(({ Bucket }) => new Bucket(access, timeoutMs));
    this.clients.set(key, client);
    return client;
  }

  close(): void {
    for (const client of this.clients.values()) void client.then((bucket) => bucket.close());
    this.clients.clear();
  }
}

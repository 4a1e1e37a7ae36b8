// The writing side of a bucket. An object is recorded before it is sent, so that a crash leaves none unaccounted for,
// and its local copy may go only after the bucket has been seen to hold it.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { hasCode } from '../../../shared/errors';
import { indexFile, type Dataset } from '../dataset';
import { indexTypes } from '../index/index-plan';
import { isSummaryBehind } from '../mining/summary';
import type { Version } from '../query/version';
import { fetching } from '../store/absent-bytes';
import { asBuffer } from '../store/batch';
import { checkOf, faultOf, MISSING, type FileCheck } from '../store/file-check';
import type { Bucket } from '../store/remote/bucket';
import type { Segment } from '../store/segment';
import { damaged, fileName } from '../store/storage';
import { eachInTurn, type Round } from './round';

interface Upload {
  isVerified: boolean;
  /** When a manifest first left it out. */
  unusedSince?: number;
}

const fileOf = ({ entry }: Segment): string => fileName('segment', entry.id);

function lossInCatalog({ segments, record, summary }: Version): Error | undefined {
  const batch = segments.find(({ data }) => data.tail?.length === 0);
  if (batch) return damaged(batch.name, 'its bytes are lost');
  return record.log?.counted && !summary
    ? damaged(`The summary of "${record.name}"`, 'it is lost')
    : undefined;
}

export class Uploads {
  private objects = new Map<string, Upload>();

  constructor(private readonly dataset: Dataset) {}

  async load(): Promise<void> {
    this.objects = await this.dataset.parts.catalog.entries<Upload>('uploaded', this.dataset.name);
  }

  holds(segment: Segment): boolean {
    return this.has(fileOf(segment));
  }

  has(object: string): boolean {
    return this.objects.get(object)?.isVerified ?? false;
  }

  get hasUnused(): boolean {
    return [...this.objects.values()].some(({ unusedSince }) => unusedSince !== undefined);
  }

  /** Sends what the bucket lacks of the version, oldest first, and then its manifest. */
  async publish(version: Version, graceMs: number, round: Round): Promise<void> {
    const { countersObject, MANIFEST, packManifest } = await import('./manifest');
    const { name, parts } = this.dataset;
    const { catalog } = parts;
    const sealed = version.segments.filter(({ isSealed }) => isSealed);
    const objects = new Map<string, () => Promise<Buffer | undefined>>();
    // Damage holds up no other object, but the manifest stays as it is: it may name the only sound copy.
    let damage: unknown = lossInCatalog(version);
    for (const segment of sealed)
      objects.set(fileOf(segment), () =>
        this.readWhole(segment).catch((error: unknown) => void (damage = error)),
      );
    // Derived data that has gone meanwhile is left out.
    for (const file of version.indexes) {
      const object = indexFile(file.entry);
      objects.set(object, () =>
        this.readChecked(object, object, file.entry).catch((error: unknown) => {
          if (hasCode(error, 'DAMAGED')) file.giveUp();
          return undefined;
        }),
      );
    }
    const { zone } = version.record;
    for (const { stamp } of sealed) {
      objects.set(countersObject(stamp, zone), () => {
        const packed =
          this.dataset.version.record.zone === zone ? catalog.get('counters', name, stamp) : undefined;
        return Promise.resolve(packed && asBuffer(packed));
      });
    }

    const segmentOf = new Map(sealed.map((segment) => [fileOf(segment), segment]));
    const send = async (object: string, read: () => Promise<Buffer | undefined>): Promise<void> => {
      const body = await read();
      if (!body) return;
      await this.record(object, { isVerified: false });
      await round.bucket.put(object, body, round.signal);
      await this.record(object, { isVerified: true });
      const segment = segmentOf.get(object);
      if (segment) this.release(version, [segment]);
    };
    const missing = [...objects].filter(([object]) => !this.has(object));
    await eachInTurn(
      round,
      missing.map(
        ([object, read]) =>
          () =>
            send(object, read),
      ),
    );
    if (damage) throw damage;

    const indexes = version.indexes.map(({ entry }) => entry).filter((entry) => this.has(indexFile(entry)));
    const counters = sealed
      .map(({ stamp }) => stamp)
      .filter((stamp) => this.has(countersObject(stamp, zone)));
    await round.bucket.put(MANIFEST, await packManifest(version, indexes, counters), round.signal);
    await this.deleteUnused((object) => objects.has(object), graceMs, round);
  }

  /** Hands local copies to the disk cache, once background work has no more need of them. */
  release(version: Version, segments = version.segments): void {
    const { counters, parts } = this.dataset;
    const { storage } = parts;
    const isAttached = version.record.home?.isAttached;
    const isDone = (segment: Segment): boolean =>
      this.holds(segment) &&
      counters.stamps.has(segment.stamp) &&
      Object.values(indexTypes).every(({ type }) => version.indexSet(type).coverOf(segment));
    if (!this.dataset.home.access) return;
    // A first summary reads every segment.
    if (!isAttached && !version.summary && isSummaryBehind(version)) return;
    for (const segment of segments) {
      const file = fileOf(segment);
      if (!storage.diskCache.has(file) && (isAttached || isDone(segment)) && existsSync(storage.pathOf(file)))
        storage.diskCache.admit(file, segment.entry.bytes);
    }
  }

  async areAllIn(bucket: Bucket, signal: AbortSignal): Promise<boolean> {
    const there = new Set(await bucket.list(Infinity, signal));
    return (
      there.size > 0 &&
      [...this.objects].every(([object, { isVerified }]) => !isVerified || there.has(object))
    );
  }

  /** Gets a sound copy of every segment, lets `leave` make those the only ones that count, and takes them from the cache. */
  async recall(version: Version, round: Round, leave: () => Promise<void>): Promise<void> {
    const { storage, folders } = this.dataset.parts;
    const held = version.segments.filter((segment) => this.holds(segment));
    const leases = held.map((segment) => storage.diskCache.lease(fileOf(segment)));
    const fetch = async (segment: Segment): Promise<void> => {
      const isSound = await this.readWhole(segment).then(Boolean, () => false);
      if (!isSound) storage.remove(fileOf(segment));
      await fetching(() => segment.requireWhole(), round.signal);
    };
    try {
      await eachInTurn(
        round,
        held.map((segment) => () => fetch(segment)),
      );
      await folders.sync();
      await leave();
      for (const segment of held) storage.diskCache.forget(fileOf(segment));
    } finally {
      for (const release of leases) release();
    }
  }

  get names(): string[] {
    return [...this.objects.keys()];
  }

  forgetAll(): Promise<void> {
    this.objects.clear();
    return this.dataset.parts.catalog.clear('uploaded', this.dataset.name);
  }

  private async deleteUnused(
    isUsed: (object: string) => boolean,
    graceMs: number,
    round: Round,
  ): Promise<void> {
    for (const [object, upload] of this.objects) {
      if (isUsed(object)) {
        if (upload.unusedSince !== undefined) await this.record(object, { isVerified: upload.isVerified });
        continue;
      }
      const { unusedSince = Date.now() } = upload;
      // Attached stores may still be on an earlier manifest, and queries here on an earlier version.
      if (Date.now() - unusedSince >= graceMs && !this.dataset.pins.keeps(object)) {
        await this.record(object, { isVerified: false, unusedSince });
        await round.bucket.delete(object, round.signal);
        await this.record(object, null);
      } else if (upload.unusedSince === undefined) await this.record(object, { ...upload, unusedSince });
    }
  }

  private readWhole(segment: Segment): Promise<Buffer> {
    return this.readChecked(fileOf(segment), segment.name, segment.entry);
  }

  private async readChecked(file: string, name: string, expected: Partial<FileCheck>): Promise<Buffer> {
    const body = await readFile(this.dataset.parts.storage.pathOf(file)).catch((error: unknown) => {
      throw hasCode(error, 'ENOENT') ? damaged(name, MISSING) : error;
    });
    const how = faultOf(checkOf(body), expected);
    if (how) throw damaged(name, how);
    return body;
  }

  async record(object: string, upload: Upload | null): Promise<void> {
    await this.dataset.parts.catalog.write(this.dataset.name, [['uploaded', object, upload]]);
    if (upload) this.objects.set(object, upload);
    else this.objects.delete(object);
  }
}

import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { hasCode, WakelineError } from '../../../shared/errors';
import { DATA_FOLDER, SCRATCH_FOLDER, type FileType } from './folders';
import { metering } from './meter';
import { Buckets } from './remote/buckets';
import { DiskCache } from './remote/disk-cache';
import { Downloads, type RemoteFile } from './remote/downloads';

const OPEN_FILES = 1024;
const TASK_DISK_BYTES = 64 * 2 ** 20;
/** What the cache and the wrappers around a value take. */
const ENTRY_OVERHEAD = 400;

export interface ByteSource {
  /** For messages. */
  name: string;
  size: number;
  read(offset: number, length: number): Buffer;
  /** What `markOf` gave when it was written. */
  mark?: number;
  /** Drops a damaged copy of what a bucket holds. If it was one, returns what to throw to have it fetched again. */
  discard?(): Error | undefined;
}

export function fileName(type: FileType, id: string): string {
  return `${id}.${type}`;
}

export function damaged(name: string, how: string): WakelineError {
  return new WakelineError('DAMAGED', `${name} is damaged: ${how}. "wakeline verify" says what to do.`);
}

export function damagedSource(source: ByteSource, how: string): Error {
  return source.discard?.() ?? damaged(source.name, how);
}

export function memorySource(name: string, bytes: Buffer): ByteSource {
  return { name, size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** Positional reads of a store's immutable files, and the one bounded cache of what is decoded from them. */
export class Storage {
  readonly reads: Record<FileType, { count: number; bytes: number }> = {
    segment: { count: 0, bytes: 0 },
    keys: { count: 0, bytes: 0 },
    bloom: { count: 0, bytes: 0 },
    lexicon: { count: 0, bytes: 0 },
  };
  readonly buckets = new Buckets();
  readonly diskCache: DiskCache;
  private readonly downloads: Downloads;
  /** Where downloads go. Only the engine's own go into the store: a task's last as long as it does. */
  private readonly downloadFolder: string;
  private cache: LRUCache<number, object>;
  private readonly descriptors = new LRUCache<string, number>({
    max: OPEN_FILES,
    dispose: (fd) => closeSync(fd),
  });
  /** Each damaged copy is fetched again once, since the object itself may be the wrong one. */
  private readonly refetched = new Set<string>();
  private nextKey = 0;

  /** `diskCacheBytes` is given by the engine alone. */
  constructor(
    readonly directory: string,
    cacheBytes: number,
    diskCacheBytes?: number,
  ) {
    const scratch = join(directory, SCRATCH_FOLDER);
    const files = diskCacheBytes === undefined ? join(scratch, randomUUID()) : join(directory, DATA_FOLDER);
    this.cache = new LRUCache({ maxSize: Math.ceil(cacheBytes) });
    this.downloadFolder = files;
    this.diskCache = new DiskCache(diskCacheBytes ?? TASK_DISK_BYTES, (file) => this.remove(file, files));
    this.downloads = new Downloads(this.buckets, this.diskCache, { scratch, files });
  }

  get cacheBytes(): number {
    return this.cache.maxSize;
  }

  resize(cacheBytes: number, diskCacheBytes: number): void {
    if (cacheBytes !== this.cacheBytes) this.cache = new LRUCache({ maxSize: Math.ceil(cacheBytes) });
    this.diskCache.resize(diskCacheBytes);
  }

  pathOf(file: string): string {
    return join(this.directory, DATA_FOLDER, file);
  }

  /** `remote` says where else the file is, if anywhere. */
  source(
    type: FileType,
    id: string,
    size: number,
    name: string,
    remote?: () => RemoteFile | undefined,
  ): ByteSource {
    const file = fileName(type, id);
    const reads = this.reads[type];
    const read = (offset: number, length: number): Buffer => {
      const fd = this.descriptor(file);
      if (fd === undefined) {
        const elsewhere = remote?.();
        if (!elsewhere) throw damaged(name, 'its file is missing');
        return this.downloads.read(elsewhere, offset, length);
      }
      const bytes = Buffer.allocUnsafe(length);
      reads.count++;
      reads.bytes += length;
      if (metering.meter) metering.meter.bytes += length;
      try {
        if (readSync(fd, bytes, 0, length, offset) === length) return bytes;
      } catch (error) {
        throw hasCode(error, 'EIO') ? damagedSource(source, 'the disk cannot read it') : error;
      }
      throw damagedSource(source, 'its file is cut short');
    };
    const discard = (): Error | undefined => {
      const elsewhere = remote?.();
      if (!elsewhere || !this.diskCache.has(file) || this.refetched.has(file)) return undefined;
      this.refetched.add(file);
      this.remove(file, this.downloadFolder);
      return this.downloads.absent(elsewhere);
    };
    const source = { name, size, read, discard };
    return source;
  }

  isLocal(file: string): boolean {
    return this.descriptor(file) !== undefined;
  }

  requireLocal(remote: RemoteFile): void {
    if (!this.isLocal(remote.file)) throw this.downloads.absent(remote);
  }

  /** The first of `count` cache keys that are the caller's alone. Small integers are the quickest to look up. */
  reserveKeys(count = 1): number {
    return (this.nextKey += count) - count;
  }

  cached<T extends object>(key: number): T | undefined {
    return this.cache.get(key) as T | undefined;
  }

  remember<T extends object>(key: number, value: T, bytes: number): T {
    this.cache.set(key, value, { size: Math.ceil(bytes) + ENTRY_OVERHEAD });
    return value;
  }

  /** What cannot be removed now is swept at the next start. */
  remove(file: string, folder = join(this.directory, DATA_FOLDER)): void {
    // Windows cannot delete a file that is open.
    this.descriptors.delete(file);
    this.diskCache.forget(file);
    try {
      unlinkSync(join(folder, file));
    } catch {}
  }

  close(): void {
    this.downloads.close();
    this.buckets.close();
    this.descriptors.clear();
    this.cache.clear();
    if (this.downloadFolder !== join(this.directory, DATA_FOLDER))
      rmSync(this.downloadFolder, { recursive: true, force: true });
  }

  private descriptor(file: string): number | undefined {
    this.diskCache.touch(file);
    let fd = this.descriptors.get(file);
    if (fd !== undefined) return fd;
    try {
      fd = openSync(this.diskCache.has(file) ? join(this.downloadFolder, file) : this.pathOf(file), 'r');
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      throw error;
    }
    this.descriptors.set(file, fd);
    return fd;
  }
}

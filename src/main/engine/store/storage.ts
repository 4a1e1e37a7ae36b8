import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { hasCode, WakelineError } from '../../../shared/errors';
import { metering } from './meter';

export const FILE_TYPES = ['segment', 'keys', 'bloom', 'lexicon'] as const;
export type FileType = (typeof FILE_TYPES)[number];
export const DATA_FOLDER = 'data';
export const SCRATCH_FOLDER = 'scratch';

const OPEN_FILES = 128;
const KEYS_PER_OWNER = 2 ** 24;
/** What the cache and the wrappers around a value take. */
const ENTRY_OVERHEAD = 400;

export interface ByteSource {
  /** For messages. */
  name: string;
  size: number;
  read(offset: number, length: number): Buffer;
}

export function fileName(type: FileType, id: string): string {
  return `${id}.${type}`;
}

export function damaged(name: string, how: string): WakelineError {
  return new WakelineError('DAMAGED', `${name} is damaged: ${how}.`);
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
  private readonly cache: LRUCache<number, object>;
  private readonly descriptors = new LRUCache<string, number>({
    max: OPEN_FILES,
    dispose: (fd) => closeSync(fd),
  });
  private owners = 0;

  constructor(
    readonly directory: string,
    readonly cacheBytes: number,
  ) {
    this.cache = new LRUCache({ maxSize: Math.ceil(cacheBytes) });
  }

  pathOf(file: string): string {
    return join(this.directory, DATA_FOLDER, file);
  }

  source(type: FileType, id: string, size: number, name: string): ByteSource {
    const file = fileName(type, id);
    const reads = this.reads[type];
    const read = (offset: number, length: number): Buffer => {
      const bytes = Buffer.allocUnsafe(length);
      reads.count++;
      reads.bytes += length;
      if (metering.meter) metering.meter.bytes += length;
      if (readSync(this.descriptor(file, name), bytes, 0, length, offset) < length) {
        throw damaged(name, 'its file is cut short');
      }
      return bytes;
    };
    return { name, size, read };
  }

  /** The first of a run of cache keys that are the caller's alone. */
  reserveKeys(): number {
    return this.owners++ * KEYS_PER_OWNER;
  }

  cached<T extends object>(key: number): T | undefined {
    return this.cache.get(key) as T | undefined;
  }

  remember<T extends object>(key: number, value: T, bytes: number): T {
    this.cache.set(key, value, { size: Math.ceil(bytes) + ENTRY_OVERHEAD });
    return value;
  }

  /** Windows cannot delete a file that is open. */
  release(file: string): void {
    this.descriptors.delete(file);
  }

  close(): void {
    this.descriptors.clear();
    this.cache.clear();
  }

  private descriptor(file: string, name: string): number {
    let fd = this.descriptors.get(file);
    if (fd !== undefined) return fd;
    try {
      fd = openSync(this.pathOf(file), 'r');
    } catch (error) {
      throw hasCode(error, 'ENOENT') ? damaged(name, 'its file is missing') : error;
    }
    this.descriptors.set(file, fd);
    return fd;
  }
}

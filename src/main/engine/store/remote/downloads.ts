import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { BucketAccess } from '../../../../shared/buckets';
import { hasCode, WakelineError } from '../../../../shared/errors';
import { AbsentBytes, type Release } from '../absent-bytes';
import { discard, move } from '../durable';
import { writeSynced } from '../folders';
import type { Meter } from '../meter';
import type { Transfer } from './bucket';
import type { Buckets, Home } from './buckets';
import type { DiskCache } from './disk-cache';

/** Parts of an object are fetched and kept in blocks of this size. */
const BLOCK_BYTES = 8 * 1024;
const KEPT_BYTES = 16 * 2 ** 20;
/** After so many parts, or this share of an object, the whole of it is the better buy. */
const MOST_PARTS = 48;
const MOST_SHARE = 1 / 3;

/** A segment's file as a bucket holds it. */
export interface RemoteFile {
  file: string;
  /** For messages. */
  name: string;
  size: number;
  checksum: number;
  access: BucketAccess;
  home: Home;
}

interface Parts {
  blocks: Map<number, Buffer>;
  requests: number;
}

/** Reads files that are not on the disk: in parts, kept in memory, or whole, into the disk cache. */
export class Downloads {
  private readonly parts = new LRUCache<string, Parts>({ maxSize: KEPT_BYTES });
  private readonly running = new Map<string, Promise<void>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly buckets: Buckets,
    private readonly cache: DiskCache,
    private readonly folders: { scratch: string; files: string },
  ) {}

  /** Throws `AbsentBytes` unless the bytes were fetched before. */
  read(remote: RemoteFile, offset: number, length: number): Buffer {
    const { blocks, requests } = this.parts.get(remote.file) ?? {
      blocks: new Map<number, Buffer>(),
      requests: 0,
    };
    const first = Math.floor(offset / BLOCK_BYTES);
    const wanted = Array.from(
      { length: Math.ceil((offset + length) / BLOCK_BYTES) - first },
      (_, at) => first + at,
    );
    const found = wanted.flatMap((block) => blocks.get(block) ?? []);
    const start = offset - first * BLOCK_BYTES;
    if (found.length === wanted.length) return Buffer.concat(found).subarray(start, start + length);

    const missing = wanted.filter((block) => !blocks.has(block));
    const isMuch =
      (blocks.size + missing.length) * BLOCK_BYTES > Math.min(remote.size * MOST_SHARE, KEPT_BYTES / 4);
    if (isMuch || requests >= MOST_PARTS) throw this.absent(remote);
    throw new AbsentBytes((meter, signal) => this.fetchPart(remote, missing, meter, signal));
  }

  absent(remote: RemoteFile): AbsentBytes {
    return new AbsentBytes((meter, signal) => this.fetchWhole(remote, meter, signal));
  }

  close(): void {
    this.closing.abort();
  }

  private async fetchPart(
    remote: RemoteFile,
    missing: number[],
    meter?: Meter,
    signal?: AbortSignal,
  ): Promise<Release> {
    const from = missing[0] * BLOCK_BYTES;
    const bytes = Math.min(remote.size, (missing[missing.length - 1] + 1) * BLOCK_BYTES) - from;
    const bucket = await this.buckets.open(remote.access, remote.home.timeoutMs);
    const body = await bucket
      .get(remote.file, { from, bytes }, transferOf(meter, signal))
      .catch((error: unknown) => {
        if (!hasCode(error, 'REMOTE')) throw error;
        return undefined;
      });
    if (body?.length !== bytes) return this.fetchWhole(remote, meter, signal);
    if (meter) meter.bytes += bytes;

    const { blocks, requests } = this.parts.get(remote.file) ?? {
      blocks: new Map<number, Buffer>(),
      requests: 0,
    };
    for (let at = 0; at < bytes; at += BLOCK_BYTES)
      blocks.set((from + at) / BLOCK_BYTES, body.subarray(at, at + BLOCK_BYTES));
    this.parts.set(remote.file, { blocks, requests: requests + 1 }, { size: blocks.size * BLOCK_BYTES });
    return () => {};
  }

  /** Others may come to wait for the same download, so a caller that gives up leaves it running. */
  private async fetchWhole(remote: RemoteFile, meter?: Meter, signal?: AbortSignal): Promise<Release> {
    const { file } = remote;
    const release = this.cache.lease(file);
    const download =
      this.running.get(file) ?? this.download(remote, meter).finally(() => this.running.delete(file));
    this.running.set(file, download);
    try {
      await untilAborted(download, signal);
      return release;
    } catch (error) {
      release();
      throw error;
    }
  }

  private async download(remote: RemoteFile, meter: Meter | undefined): Promise<void> {
    const { file, name, size, checksum } = remote;
    const bucket = await this.buckets.open(remote.access, remote.home.timeoutMs);
    const check = (body: Buffer): void => {
      if (body.length !== size || crc32(body) !== checksum)
        throw new Error(`it is a damaged copy of ${name}`);
    };
    const body = await bucket.get(file, { bytes: size, check }, transferOf(meter, this.closing.signal));
    if (!body)
      throw new WakelineError(
        'DAMAGED',
        `${name} is missing from its bucket: there is no ${bucket.urlOf(file)}.`,
      );
    if (meter) meter.bytes += size;

    const { scratch, files } = this.folders;
    const draft = `${randomUUID()}.download`;
    try {
      await mkdir(files, { recursive: true, mode: 0o700 });
      await writeSynced(scratch, draft, body);
      await move(join(scratch, draft), join(files, file));
    } finally {
      await discard(join(scratch, draft));
    }
    this.parts.delete(file);
    // The dataset may have been recalled meanwhile, and then this is the only copy.
    if (remote.home.access) this.cache.admit(file, size);
  }
}

function transferOf(meter: Meter | undefined, signal: AbortSignal | undefined): Transfer {
  return { signal, onRequest: meter && (() => meter.requests++) };
}

function untilAborted(work: Promise<void>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    signal?.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rm, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { hasCode } from '../../../shared/errors';
import { modifiedOf } from './rotations';

export const MARK_BYTES = 1024;

/** Stands for the bytes before an offset. A file that has others there is another file, whatever its name. */
export function markOf(before: Buffer): string {
  return createHash('sha256').update(before.subarray(-MARK_BYTES)).digest('base64').slice(0, 22);
}

export interface FileFacts {
  inode: string;
  size: number;
  modified: number;
}

export async function factsOf(path: string): Promise<FileFacts | undefined> {
  try {
    const found = await stat(path, { bigint: true });
    return { inode: String(found.ino), size: Number(found.size), modified: modifiedOf(found) };
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

/** A file that stays readable when it is renamed or deleted. One in gzip is unpacked into `scratch`. */
export class OpenLogFile {
  private constructor(
    private readonly handle: FileHandle,
    private readonly packed?: { facts: FileFacts; copy: string },
  ) {}

  /** Undefined if there is no such file, or if it cannot be unpacked. */
  static async open(path: string, scratch: string): Promise<OpenLogFile | undefined> {
    const facts = await factsOf(path);
    if (!facts) return undefined;
    if (!path.endsWith('.gz')) return new OpenLogFile(await open(path));
    const copy = join(scratch, randomUUID());
    try {
      await pipeline(createReadStream(path), createGunzip(), createWriteStream(copy));
    } catch (error) {
      await rm(copy, { force: true });
      if (hasCode(error, 'Z_BUF_ERROR') || hasCode(error, 'Z_DATA_ERROR')) return undefined;
      throw error;
    }
    return new OpenLogFile(await open(copy), { facts, copy });
  }

  async facts(): Promise<FileFacts> {
    const found = await this.handle.stat({ bigint: true });
    return {
      inode: String(found.ino),
      modified: modifiedOf(found),
      ...this.packed?.facts,
      size: Number(found.size),
    };
  }

  async read(from: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(length), 0, length, from);
    return buffer.subarray(0, bytesRead);
  }

  /** Up to `length` bytes from `offset` on, with those of its mark `before` them. Undefined if the mark differs. */
  async readAt(
    { offset, mark }: { offset: number; mark: string },
    length: number,
  ): Promise<{ bytes: Buffer; before: number } | undefined> {
    const before = Math.min(offset, MARK_BYTES);
    const bytes = await this.read(offset - before, before + length);
    return bytes.length >= before && markOf(bytes.subarray(0, before)) === mark
      ? { bytes, before }
      : undefined;
  }

  async close(): Promise<void> {
    await this.handle.close();
    if (this.packed) await rm(this.packed.copy);
  }
}

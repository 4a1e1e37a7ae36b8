import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { Mutex } from 'async-mutex';
import { replacePrivately } from './durable';
import { readIfThere } from './read-if-there';
import { damaged } from './storage';

/** A JSON file at the top of a store, which only its owner can read and which is replaced whole. */
export class PrivateFile<T> {
  readonly path: string;
  private readonly turn = new Mutex();

  constructor(directory: string, name: string) {
    this.path = join(directory, name);
  }

  read(): T | undefined {
    const file = readIfThere(this.path);
    if (!file) return undefined;
    try {
      const { content } = JSON.parse(file.toString()) as { content: T };
      if (file.equals(Buffer.from(this.textOf(content)))) return content;
    } catch {
      // The parser's own message quotes the text, which may be a key.
    }
    throw damaged(this.path, 'it fails its checksum');
  }

  update(change: (current: T | undefined) => T): Promise<void> {
    return this.turn.runExclusive(() => replacePrivately(this.path, this.textOf(change(this.read()))));
  }

  private textOf(content: T): string {
    const checksum = crc32(JSON.stringify(content), crc32(basename(this.path)));
    return JSON.stringify({ checksum, content }, null, 2);
  }
}

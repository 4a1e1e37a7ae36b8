import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { hasCode, WakelineError } from '../../../shared/errors';
import { replacePrivately } from './durable';

/** A JSON file at the top of a store, which only its owner can read and which is replaced whole. */
export class PrivateFile<T> {
  readonly path: string;
  private readonly turn = new Mutex();

  constructor(directory: string, name: string) {
    this.path = join(directory, name);
  }

  read(): T | undefined {
    try {
      return JSON.parse(readFileSync(this.path, 'utf8')) as T;
    } catch (error) {
      if (hasCode(error, 'ENOENT') || hasCode(error, 'ENOTDIR')) return undefined;
      if (!(error instanceof SyntaxError)) throw error;
      // The parser's own message quotes the text, which may be a key.
      throw new WakelineError('STORE_UNUSABLE', `${this.path} is not JSON. Mend or delete it.`);
    }
  }

  update(change: (current: T | undefined) => T): Promise<void> {
    return this.turn.runExclusive(() =>
      replacePrivately(this.path, JSON.stringify(change(this.read()), null, 2)),
    );
  }
}

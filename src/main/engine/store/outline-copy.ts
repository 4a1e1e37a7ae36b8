// A second copy of the outlines, outside LevelDB. A line is a checksum seeded with its position, a dataset, a seal, and
// keys with their values, between tabs. It is added after its commit is on disk, and is not synced: the copy may lag
// behind the catalog, but it is ahead only if the catalog has lost something. The first line is empty and synced, so
// that no crash leaves a copy without it.
import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { Outlines, type Edit, type Seal } from './outline';
import { readIfThere } from './read-if-there';

export const COPY_FILE = 'catalog.copy';
const CHECKSUM_DIGITS = 8;
/** It is written anew once it is this much longer than twice what it holds. */
const SLACK_BYTES = 2 ** 20;

const checksumOf = (text: string | Buffer, position: number): string =>
  crc32(text, position >>> 0)
    .toString(16)
    .padStart(CHECKSUM_DIGITS, '0');

export class OutlineCopy {
  private readonly path: string;
  /** Undefined while the file cannot be added to. */
  private fd: number | undefined;
  private bytes = 0;
  private mostBytes = 0;

  constructor(directory: string) {
    this.path = join(directory, COPY_FILE);
  }

  /** As of the last sound line, which ends at `bytes`. It `isWhole` if the file does too. */
  read(): { outlines: Outlines; bytes: number; isWhole: boolean } {
    const file = readIfThere(this.path) ?? Buffer.alloc(0);
    const outlines = new Outlines();
    let at = 0;
    for (let end = 0; (end = file.indexOf('\n', at) + 1) > 0; at = end) {
      const line = file.subarray(at + CHECKSUM_DIGITS, end);
      if (file.toString('latin1', at, at + CHECKSUM_DIGITS) !== checksumOf(line, at)) break;
      if (at === 0) continue;
      const [, dataset, seal, ...rest] = line.toString('utf8', 0, line.length - 1).split('\t');
      const edits = rest.flatMap((key, n): Edit[] => (n % 2 === 0 ? [[key, rest[n + 1] || null]] : []));
      outlines.of(dataset).apply(edits, JSON.parse(seal) as Seal);
    }
    return { outlines, bytes: at, isWhole: at > 0 && at === file.length };
  }

  /** Goes on with a file that is whole, and holds these outlines. */
  resume(outlines: Outlines, bytes: number): void {
    let held = 0;
    for (const { entries } of outlines.values())
      for (const [key, value] of entries) held += key.length + value.length;
    this.mostBytes = 2 * held + SLACK_BYTES;
    this.bytes = bytes;
    this.attempt(() => (this.fd = openSync(this.path, 'a')));
  }

  /** `outlines` have the edits already. */
  add(outlines: Outlines, dataset: string, edits: Iterable<Edit>): void {
    const { fd } = this;
    if (fd === undefined || this.bytes > this.mostBytes) return this.rewrite(outlines);
    this.attempt(() => writeFileSync(fd, this.line(dataset, outlines.of(dataset).seal, edits)));
  }

  rewrite(outlines: Outlines): void {
    this.close();
    this.bytes = 0;
    const first = this.framed('\n');
    const lines = Array.from(outlines, ([dataset, { seal, entries }]) => this.line(dataset, seal, entries));
    this.attempt(() => {
      const draft = `${this.path}.new`;
      try {
        writeFileSync(draft, Buffer.concat([first, ...lines]), { flush: true });
        renameSync(draft, this.path);
      } catch (error) {
        rmSync(draft, { force: true });
        throw error;
      }
      this.resume(outlines, this.bytes);
    });
  }

  close(): void {
    const { fd } = this;
    this.fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }

  private line(dataset: string, seal: Seal, edits: Iterable<Edit>): Buffer {
    let text = `\t${dataset}\t${JSON.stringify(seal)}`;
    for (const [key, value] of edits) text += `\t${key}\t${value ?? ''}`;
    return this.framed(`${text}\n`);
  }

  private framed(text: string): Buffer {
    const line = Buffer.from(checksumOf(text, this.bytes) + text);
    this.bytes += line.length;
    return line;
  }

  /** The commit stands even if its copy fails, as on a full disk. The next one writes the file anew. */
  private attempt(write: () => void): void {
    try {
      write();
    } catch {
      this.close();
    }
  }
}

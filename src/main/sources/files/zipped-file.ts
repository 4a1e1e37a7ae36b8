import type { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkRatio } from '../../../shared/limits';

/** Folders, and what macOS adds. */
const NO_CONTENT = /\/$|^__MACOSX\/|(^|\/)\./;
const MAX_ENTRIES = 64;

/** The only file of a zip archive. */
export class ZippedFile {
  /** Of the archive, in proportion. */
  bytesRead = 0;
  private stream?: Readable;

  constructor(
    private readonly zip: ZipFile,
    private readonly entry: Entry,
  ) {}

  async *pieces(): AsyncGenerator<Buffer, undefined> {
    const { zip, entry } = this;
    // yauzl holds the stream to the stated size, but leaves the checksum to its caller.
    checkRatio('the zip archive', zip.fileSize, entry.uncompressedSize);
    this.stream = await zip.openReadStreamPromise(entry);
    let checksum = 0;
    for await (const bytes of this.stream as AsyncIterable<Buffer>) {
      checksum = crc32(bytes, checksum);
      this.bytesRead += (bytes.length / entry.uncompressedSize) * entry.compressedSize;
      yield bytes;
    }
    if (checksum !== entry.crc32) throw new Error('wrong checksum');
  }

  close(): void {
    this.stream?.destroy();
    this.zip.close();
  }
}

/** Undefined for an archive that has other files too or is damaged, which is left to the reader of workbooks. */
export async function openZipped(path: string): Promise<ZippedFile | undefined> {
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch(() => undefined);
  const files = zip && zip.entryCount <= MAX_ENTRIES ? await filesIn(zip).catch(() => []) : [];
  if (zip && files.length === 1) return new ZippedFile(zip, files[0]);
  zip?.close();
  return undefined;
}

async function filesIn(zip: ZipFile): Promise<Entry[]> {
  const files: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (!NO_CONTENT.test(entry.fileName)) files.push(entry);
  return files;
}

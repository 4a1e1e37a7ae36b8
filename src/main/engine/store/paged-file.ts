// The frame of every file in the store:
//   page*  footer page (JSON)  u32 length of the footer page
// Each page ends in a CRC-32 seeded with its position, so a page in the wrong place fails too. The footer holds
// a digest of those, so that its own checksum, the file's mark, tells it from another file of the same layout. A CRC-32
// of the whole file cannot: a page followed by its CRC-32 adds the same to that, whatever the page holds.
import { crc32 } from 'node:zlib';
import { release } from './release';
import { damagedSource, type ByteSource } from './storage';

export const CHECKSUM_BYTES = 4;
const END_BYTES = CHECKSUM_BYTES + 4;

export class PageWriter {
  position = 0;
  /** Where in the file the buffer starts. */
  private drained = 0;
  private digest = 0;
  private buffer = Buffer.allocUnsafeSlow(1 << 14);

  /** Adds a page of `size` bytes, all of which `write` must set. */
  page(size: number, write: (page: Buffer) => void): void {
    const start = this.reserve(size + CHECKSUM_BYTES);
    const page = this.buffer.subarray(start, start + size);
    write(page);
    const checksum = crc32(page, this.drained + start);
    this.buffer.writeUInt32LE(checksum, start + size);
    this.digest = (Math.imul(this.digest, 0x01000193) + checksum) >>> 0;
  }

  copy(bytes: Uint8Array): void {
    this.page(bytes.length, (page) => page.set(bytes));
  }

  finish(footer: object): Buffer {
    const start = this.position;
    const digest = this.digest.toString(16).padStart(8, '0');
    this.copy(Buffer.from(JSON.stringify({ ...footer, digest })));
    const size = this.position - start;
    const end = this.reserve(4);
    this.buffer.writeUInt32LE(size, end);
    return this.drain();
  }

  /** The bytes since the last call, which hold until the next page is added. */
  drain(): Buffer {
    const bytes = this.buffer.subarray(0, this.position - this.drained);
    this.drained = this.position;
    return bytes;
  }

  private reserve(size: number): number {
    const start = this.position - this.drained;
    this.position += size;
    if (start + size > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow((start + size) * 2);
      this.buffer.copy(larger, 0, 0, start);
      release(this.buffer);
      this.buffer = larger;
    }
    return start;
  }
}

/** Checks a page, given with its checksum and its position in the file, and returns its content. */
export function checkPage(source: ByteSource, framed: Buffer, position: number): Buffer {
  const page = framed.subarray(0, framed.length - CHECKSUM_BYTES);
  if (crc32(page, position) !== framed.readUInt32LE(page.length)) {
    throw damagedSource(source, `the page at byte ${position} fails its checksum`);
  }
  return page;
}

export function readPage(source: ByteSource, position: number, framedSize: number): Buffer {
  return checkPage(source, source.read(position, framedSize), position);
}

/** Of a file, or of its last bytes. */
export function markOf(bytes: Uint8Array): number {
  if (bytes.length < END_BYTES) return 0;
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - END_BYTES, true);
}

export function readFooter<Footer>(source: ByteSource): Footer {
  const end = source.size - 4;
  if (source.size < END_BYTES) throw damagedSource(source, 'its bytes are lost');
  const ending = source.read(source.size - END_BYTES, END_BYTES);
  const size = ending.readUInt32LE(CHECKSUM_BYTES);
  if (size <= CHECKSUM_BYTES || size > end) throw damagedSource(source, 'its footer cannot be found');
  if (source.mark !== undefined && source.mark !== markOf(ending))
    throw damagedSource(source, 'its footer is not the one that was written');
  return JSON.parse(readPage(source, end - size, size).toString()) as Footer;
}

// The frame of every file in the store:
//   page*  footer page (JSON)  u32 length of the footer page
// Each page ends in a CRC-32 seeded with its position, so a page in the wrong place fails too.
import { crc32 } from 'node:zlib';
import { damagedSource, type ByteSource } from './storage';

export const CHECKSUM_BYTES = 4;

export class PageWriter {
  position = 0;
  /** Where in the file the buffer starts. */
  private drained = 0;
  private buffer = Buffer.allocUnsafeSlow(1 << 14);

  /** Adds a page of `size` bytes, all of which `write` must set. */
  page(size: number, write: (page: Buffer) => void): void {
    const start = this.reserve(size + CHECKSUM_BYTES);
    const page = this.buffer.subarray(start, start + size);
    write(page);
    this.buffer.writeUInt32LE(crc32(page, this.drained + start), start + size);
  }

  copy(bytes: Uint8Array): void {
    this.page(bytes.length, (page) => page.set(bytes));
  }

  finish(footer: object): Buffer {
    const start = this.position;
    this.copy(Buffer.from(JSON.stringify(footer)));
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

export function readFooter<Footer>(source: ByteSource): Footer {
  const end = source.size - 4;
  const size = end > 0 ? source.read(end, 4).readUInt32LE() : 0;
  if (size <= CHECKSUM_BYTES || size > end) throw damagedSource(source, 'its footer cannot be found');
  return JSON.parse(readPage(source, end - size, size).toString()) as Footer;
}

import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asBuffer } from '../store/batch';
import { SCRATCH_FOLDER } from '../store/folders';

const ALIGNMENT = 8;
const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Some arrays, each as a view of its bytes that starts where any typed array may. */
type Bundle = ArrayBufferView[];

export function viewAs<T>(
  Type: { new (buffer: ArrayBuffer, offset: number, length: number): T; BYTES_PER_ELEMENT: number },
  { buffer, byteOffset, byteLength }: ArrayBufferView,
): T {
  return new Type(buffer as ArrayBuffer, byteOffset, byteLength / Type.BYTES_PER_ELEMENT);
}

/** Puts bundles of arrays aside until they are needed: in a scratch file if `spills`, else in memory. */
export class Shelf {
  private readonly path: string;
  private readonly fd: number | undefined;
  private readonly starts = [0];
  private readonly kept: (Buffer | undefined)[] = [];
  private spare = Buffer.alloc(0);

  constructor(directory: string, spills: boolean) {
    this.path = join(directory, SCRATCH_FOLDER, `${randomUUID()}.sort`);
    this.fd = spills ? openSync(this.path, 'w+') : undefined;
  }

  /** Copies the arrays, and returns the ticket for them. */
  put(arrays: Bundle): number {
    const header = Uint32Array.from([arrays.length, ...arrays.map(({ byteLength }) => byteLength)]);
    const size = [header, ...arrays].reduce((sum, { byteLength }) => sum + padded(byteLength), 0);
    const bytes = this.fd === undefined ? Buffer.allocUnsafeSlow(size) : this.borrow(size);
    [header, ...arrays].reduce((at, array) => at + padded(asBuffer(array).copy(bytes, at)), 0);
    if (this.fd === undefined) this.kept.push(bytes);
    else writeFileSync(this.fd, bytes);
    return this.starts.push(this.starts[this.starts.length - 1] + size) - 2;
  }

  /** Once for each ticket. Arrays `onLoan` hold until the shelf is next used. */
  take(ticket: number, { onLoan = false } = {}): Bundle {
    const stored = this.starts[ticket + 1] - this.starts[ticket];
    const bytes = this.kept[ticket] ?? (onLoan ? this.borrow(stored) : Buffer.allocUnsafeSlow(stored));
    if (this.fd === undefined) this.kept[ticket] = undefined;
    else readSync(this.fd, bytes, 0, bytes.length, this.starts[ticket]);
    const [count] = viewAs(Uint32Array, bytes.subarray(0, 4));
    let at = padded(4 * (count + 1));
    return Array.from(viewAs(Uint32Array, bytes.subarray(4, 4 * (count + 1))), (size) => {
      const array = bytes.subarray(at, at + size);
      at += padded(size);
      return array;
    });
  }

  close(): void {
    if (this.fd === undefined) return;
    closeSync(this.fd);
    rmSync(this.path, { force: true });
  }

  private borrow(size: number): Buffer {
    if (this.spare.length < size) this.spare = Buffer.allocUnsafeSlow(size * 2);
    return this.spare.subarray(0, size);
  }
}

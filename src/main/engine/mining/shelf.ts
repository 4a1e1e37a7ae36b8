import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRATCH_FOLDER } from '../store/folders';

type TypedArray = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** Puts arrays aside until they are needed: in a scratch file if `spills`, else in memory. */
export class Shelf {
  private readonly path: string;
  private readonly fd: number | undefined;
  private size = 0;

  constructor(directory: string, spills: boolean) {
    this.path = join(directory, SCRATCH_FOLDER, `${randomUUID()}.sort`);
    this.fd = spills ? openSync(this.path, 'w+') : undefined;
  }

  /** Returns what takes the array back. It must not be one on loan. */
  put<T extends TypedArray>(array: T, Type: new (length: number) => T): () => T {
    if (this.fd === undefined) return () => array;
    writeFileSync(this.fd, array);
    this.size += array.byteLength;
    return reader(this.fd, this.size - array.byteLength, array.length, Type);
  }

  close(): void {
    if (this.fd === undefined) return;
    closeSync(this.fd);
    rmSync(this.path, { force: true });
  }
}

/** A function of its own, so that the closure cannot keep the array alive. */
function reader<T extends TypedArray>(
  fd: number,
  position: number,
  length: number,
  Type: new (length: number) => T,
): () => T {
  return () => {
    const array = new Type(length);
    readSync(fd, array, 0, array.byteLength, position);
    return array;
  };
}

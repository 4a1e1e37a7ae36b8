/** Large memory that one query leaves to the next, since fresh pages cost more than the work done in them. */
export class Spare {
  /** The collector may take it. */
  private kept: WeakRef<ArrayBuffer> | undefined;

  /** At least this many bytes, with undefined content. */
  take(bytes: number): ArrayBuffer {
    const buffer = this.kept?.deref();
    this.kept = undefined;
    return buffer && buffer.byteLength >= bytes ? buffer : new ArrayBuffer(bytes);
  }

  give(buffer: ArrayBuffer): void {
    this.kept = new WeakRef(buffer);
  }
}

import type { Release } from '../absent-bytes';

/** Local copies of files that a bucket holds. Those that were used longest ago go when there are too many bytes. */
export class DiskCache {
  bytes = 0;
  private readonly sizes = new Map<string, number>();
  private readonly leases = new Map<string, number>();

  constructor(
    private capacity: number,
    private readonly remove: (file: string) => void,
  ) {}

  resize(capacity: number): void {
    this.capacity = capacity;
    this.evict();
  }

  has(file: string): boolean {
    return this.sizes.has(file);
  }

  admit(file: string, bytes: number): void {
    this.forget(file);
    this.sizes.set(file, bytes);
    this.bytes += bytes;
    this.evict();
  }

  touch(file: string): void {
    const bytes = this.sizes.get(file);
    if (bytes !== undefined && this.sizes.delete(file)) this.sizes.set(file, bytes);
  }

  /** The file is no longer the cache's to remove. */
  forget(file: string): void {
    this.bytes -= this.sizes.get(file) ?? 0;
    this.sizes.delete(file);
  }

  /** Keeps the file, even beyond the capacity, for a read that needs it. */
  lease(file: string): Release {
    this.leases.set(file, (this.leases.get(file) ?? 0) + 1);
    return () => {
      const left = (this.leases.get(file) ?? 0) - 1;
      if (left > 0) this.leases.set(file, left);
      else this.leases.delete(file);
      this.evict();
    };
  }

  private evict(): void {
    for (const file of this.sizes.keys()) {
      if (this.bytes <= this.capacity) return;
      if (this.leases.has(file)) continue;
      this.forget(file);
      this.remove(file);
    }
  }
}

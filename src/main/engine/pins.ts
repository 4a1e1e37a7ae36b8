/** Keeps files that a commit dropped until no reader of an earlier version is left. */
export class Pins {
  private epoch = 0;
  /** Readers by the epoch that they started in. Keys are added in rising order. */
  private readonly readers = new Map<number, number>();
  private readonly dropped: { epoch: number; files: string[] }[] = [];

  constructor(private readonly remove: (file: string) => void) {}

  async hold<T>(work: () => T | Promise<T>): Promise<T> {
    const { epoch, readers } = this;
    readers.set(epoch, (readers.get(epoch) ?? 0) + 1);
    try {
      return await work();
    } finally {
      const left = (readers.get(epoch) ?? 0) - 1;
      if (left > 0) readers.set(epoch, left);
      else readers.delete(epoch);
      this.collect();
    }
  }

  drop(files: string[]): void {
    this.dropped.push({ epoch: this.epoch++, files });
    this.collect();
  }

  /** Whether a dropped file is still kept for a reader. */
  keeps(file: string): boolean {
    return this.dropped.some(({ files }) => files.includes(file));
  }

  private collect(): void {
    if (this.dropped.length === 0) return;
    const [oldest = Infinity] = this.readers.keys();
    while (this.dropped.length > 0 && this.dropped[0].epoch < oldest)
      this.dropped.shift()?.files.forEach(this.remove);
  }
}

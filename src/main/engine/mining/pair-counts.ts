/** Counts by two 32-bit integers, in a hash table that allocates nothing per count. */
export class PairCounts {
  private firsts = new Int32Array(64);
  private seconds = new Int32Array(64);
  private counts = new Float64Array(64);
  private size = 0;

  add(first: number, second: number, count: number): void {
    const { firsts, seconds, counts } = this;
    const mask = counts.length - 1;
    let slot = (Math.imul(Math.imul(first, 0x9e3779b1) + second, 0x85ebca6b) >>> 8) & mask;
    while (counts[slot] !== 0) {
      if (firsts[slot] === first && seconds[slot] === second) {
        counts[slot] += count;
        return;
      }
      slot = (slot + 1) & mask;
    }
    firsts[slot] = first;
    seconds[slot] = second;
    counts[slot] = count;
    if (++this.size * 2 > mask) this.grow();
  }

  forEach(visit: (first: number, second: number, count: number) => void): void {
    const { firsts, seconds, counts } = this;
    for (let slot = 0; slot < counts.length; slot++) {
      if (counts[slot] !== 0) visit(firsts[slot], seconds[slot], counts[slot]);
    }
  }

  /** First, second and count of each pair, end to end. */
  toCells(): Int32Array {
    const cells: number[] = [];
    this.forEach((first, second, count) => cells.push(first, second, count));
    return Int32Array.from(cells);
  }

  private grow(): void {
    const { firsts, seconds, counts } = this;
    this.firsts = new Int32Array(counts.length * 4);
    this.seconds = new Int32Array(counts.length * 4);
    this.counts = new Float64Array(counts.length * 4);
    this.size = 0;
    counts.forEach((count, slot) => count !== 0 && this.add(firsts[slot], seconds[slot], count));
  }
}

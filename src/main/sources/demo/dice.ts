import { mix } from '../../engine/store/fingerprint';

/** Seeded, so that the demo chain has the same hashes on every machine. */
export class Dice {
  private state: number;

  constructor(...seeds: number[]) {
    this.state = seeds.reduce((state, seed) => mix(state + seed), 1);
  }

  /** From 0 up to 1. */
  share(): number {
    return mix((this.state = (this.state + 0x9e3779b9) | 0)) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.share() * limit);
  }

  /** Early items come up far more often, as popular contracts do. */
  favour<T>(items: readonly T[]): T {
    return items[Math.floor(this.share() ** 3 * items.length)];
  }

  /** A count that averages `mean`. */
  arrivals(mean: number): number {
    let count = 0;
    for (let time = -Math.log(this.share()); time < mean; time -= Math.log(this.share())) count++;
    return count;
  }

  /** Random bytes at the end of `width` zeros. */
  bytes(length: number, width = length): Buffer {
    const bytes = Buffer.allocUnsafe(width).fill(0);
    for (let at = width - length; at < width; at++) bytes[at] = this.below(256);
    return bytes;
  }
}

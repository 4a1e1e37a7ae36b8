import fc from 'fast-check';

/** Every choice of a run, from one seed. */
export class Dice {
  private readonly seeds: Iterator<number>;

  constructor(seed: number) {
    this.seeds = fc.sample(fc.noBias(fc.noShrink(fc.infiniteStream(fc.nat()))), { seed, numRuns: 1 })[0];
  }

  /** From 0 up to 1. */
  share() {
    return this.seeds.next().value / 2 ** 31;
  }

  below(limit: number) {
    return Math.floor(this.share() * limit);
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)];
  }

  draw<T>(arbitrary: fc.Arbitrary<T>) {
    return fc.sample(fc.noBias(arbitrary), { seed: this.below(2 ** 31), numRuns: 1 })[0];
  }

  shuffle<T>(items: readonly T[]) {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }
}

// The configurations under which a model test must give the same answers.
import { settingsFor } from '../../src/main/engine/store/settings';
import type { BucketAccess } from '../../src/shared/buckets';
import { MEMORY_PRESETS } from '../../src/shared/sizes';
import { TestStore } from './store';

const MIXES = MEMORY_PRESETS.flatMap((memoryBytes) =>
  [true, false].flatMap((indexes) =>
    [true, false].map((compaction) => ({ memoryBytes, indexes, compaction })),
  ),
);

export interface Tier {
  newFolder(): BucketAccess;
}

/** A store under the next of all mixes of preset, indexes and compaction, and with a `tier` also offloaded. */
export class MixedStore {
  private static runs = 0;
  private bucket: BucketAccess | undefined;
  private reader: TestStore | undefined;

  private constructor(
    readonly store: TestStore,
    private readonly dataset: string,
    private readonly mix: (typeof MIXES)[number],
    private readonly tier?: Tier,
  ) {}

  /** The data is tiny, so `shrunk` makes the preset's segments and windows tiny too. */
  static async open(dataset: string, shrunk: object, tier?: Tier) {
    const run = MixedStore.runs++;
    // A step that is coprime to their number reaches unlike mixes soon, and all in the end.
    const mix = MIXES[(run * 5) % MIXES.length];
    const settings = {
      ...settingsFor({ memoryBytes: mix.memoryBytes }),
      ...shrunk,
      graceMs: 0,
      diskCacheBytes: run % 3 ? 6000 : 0,
    };
    return new MixedStore(await TestStore.open(settings), dataset, mix, tier);
  }

  async upkeep(steps: number) {
    const upkeep = this.store.host.engine.upkeepOf(this.dataset);
    for (let step = 0; step < steps && (await upkeep.work('routine')); step++);
  }

  async compact() {
    if (this.mix.compaction) await this.store.call('compact', { dataset: this.dataset });
    else await this.upkeep(1000);
  }

  /** Returns the stores that must now give the model's answers: this one, and one that is attached to it. */
  async settle() {
    const { store, dataset, tier } = this;
    if (tier) {
      if (!store.host.engine.tierOf(dataset).status) this.bucket = tier.newFolder();
      await store.call('offload', { dataset, bucket: this.bucket! });
    }
    if (!this.mix.indexes)
      await store.host.engine.dataset(dataset).publish(({ indexes }) => ({ droppedIndexes: indexes }));
    if (!tier) return [store];
    this.reader ??= await TestStore.open();
    const [attached] = (await this.reader.call('datasets', {})).datasets;
    if (attached && attached.bucket?.url !== this.bucket!.url) await this.reader.call('delete', { dataset });
    await this.reader.call('attach', { dataset, bucket: this.bucket! });
    return [store, this.reader];
  }

  async remove() {
    await this.reader?.remove();
    await this.store.remove();
  }
}

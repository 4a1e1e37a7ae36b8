import { Mutex } from 'async-mutex';
import type { BucketAccess, BucketAddress, BucketStatus } from '../../../shared/buckets';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { Dataset } from '../dataset';
import type { Version } from '../query/version';
import type { Settings } from '../store/settings';
import { deleteObjects, type Abandoned } from './abandoned';
import type { Audit } from './audit';
import { placeOf, type Keyring } from './keyring';
import type { Round } from './round';
import { Uploads } from './uploads';

export type Progress = Omit<Round, 'bucket'>;

/** A dataset's dealings with its bucket. They run beside other background work, which a slow bucket must not hold up. */
export class Tier {
  private readonly uploads: Uploads;
  private readonly turn = new Mutex();
  private background = new AbortController();
  private published: Version | undefined;
  private lastRound = -Infinity;
  private error: string | null = null;

  constructor(
    private readonly dataset: Dataset,
    private readonly keyring: Keyring,
    private readonly abandoned: Abandoned,
    private readonly settings: () => Settings,
  ) {
    this.uploads = new Uploads(dataset);
  }

  get status(): BucketStatus | null {
    const { record, segments } = this.dataset.version;
    if (!record.home) return null;
    // The tail goes up inside the manifest.
    const published = new Set(this.published?.segments);
    const uploaded = segments.filter(
      (each) => record.home?.isAttached || this.uploads.holds(each) || published.has(each),
    );
    const [bytes, uploadedBytes] = [segments, uploaded].map((some) =>
      some.reduce((sum, { entry }) => sum + entry.bytes, 0),
    );
    return { ...record.home, bytes, uploadedBytes, error: this.error };
  }

  async load(): Promise<void> {
    const { home, version, name } = this.dataset;
    if (!version.record.home) return;
    home.access = this.keyring.get(name, version.record.home);
    await this.uploads.load();
    this.uploads.release(version);
  }

  /** Starts a round in the background, if one is due. */
  tick(): void {
    if (!this.turn.isLocked() && Date.now() - this.lastRound >= this.settings().manifestMs)
      void this.catchUp();
  }

  /** A round if there is anything to send or to learn. A failure shows in the status. */
  async catchUp(): Promise<void> {
    const { version } = this.dataset;
    const { home } = version.record;
    if (!home || (!home.isAttached && version === this.published && !this.uploads.hasUnused)) return;
    await this.sync({ signal: this.background.signal }).catch(() => {});
  }

  sync(progress: Progress): Promise<void> {
    return this.turn.runExclusive(async () => {
      if (!this.dataset.version.record.home) return;
      try {
        await this.exchange(await this.round(progress));
        this.error = null;
      } catch (error) {
        if (!progress.signal.aborted) this.error = reasonOf(error);
        throw error;
      } finally {
        this.lastRound = Date.now();
      }
    });
  }

  async audit(progress: Progress): Promise<Audit | undefined> {
    if (!this.dataset.version.record.home) return undefined;
    const { Audit } = await import('./audit');
    return new Audit(this.dataset, this.uploads, await this.round(progress));
  }

  /** Given again, it takes new keys, or another place that the objects have been copied to. */
  async offload(access: BucketAccess, progress: Progress): Promise<void> {
    await this.inTurn(async () => {
      const { home, name } = this.dataset.version.record;
      this.dataset.requireWritable();
      await this.abandoned.clear();
      const { bucket } = await this.round(progress, access);
      const isEmpty = await bucket.isEmpty(progress.signal);
      if (!home && !isEmpty)
        throw new WakelineError(
          'CONFLICT',
          `${access.url} is not empty. Each dataset needs a folder of its own.`,
        );
      if (
        home &&
        placeOf(home) !== placeOf(access) &&
        !(await this.uploads.areAllIn(bucket, progress.signal))
      ) {
        const fix = `Copy its objects to ${access.url}, or recall it first.`;
        throw new WakelineError('CONFLICT', `"${name}" is in ${home.url}. ${fix}`);
      }
      // What an earlier bucket held must not pass for being in this one.
      if (!home) await this.uploads.forgetAll();
      await this.withKeys(access, (address) => this.setHome(address));
    });
    await this.sync(progress);
  }

  /** Fetches every segment, and empties the bucket. */
  recall(progress: Progress): Promise<void> {
    return this.inTurn(async () => {
      const { dataset } = this;
      if (!dataset.version.record.home) return;
      dataset.requireWritable();
      const round = await this.round(progress);
      await dataset.read((version) =>
        this.uploads.recall(version, round, async () => {
          await this.prepareToLeave();
          await this.setHome(undefined);
          dataset.home.access = undefined;
        }),
      );
      await this.leave(() => Promise.resolve(round));
    });
  }

  attach(access: BucketAccess, progress: Progress): Promise<void> {
    return this.inTurn(async () => {
      const { version, exists, name } = this.dataset;
      const { home } = version.record;
      if (exists && !home?.isAttached)
        throw new WakelineError('CONFLICT', `The dataset "${name}" exists already. Choose another name.`);
      await this.withKeys(access, async (address) => this.follow(await this.round(progress), address));
      this.error = null;
    });
  }

  /** Runs `remove`, which deletes the dataset, and then deletes its objects. Returns why it could not, if so. */
  delete(remove: () => Promise<void>): Promise<string | undefined> {
    return this.inTurn(async () => {
      const { home } = this.dataset.version.record;
      if (home && !home.isAttached) await this.prepareToLeave();
      await remove();
      if (!home) return undefined;
      try {
        await this.leave(home.isAttached ? undefined : () => this.round({ signal: this.background.signal }));
        return undefined;
      } catch (error) {
        return reasonOf(error);
      }
    });
  }

  async stop(): Promise<void> {
    this.background.abort();
    await this.turn.waitForUnlock();
  }

  /** Ahead of a background round, which may be long. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.background.abort();
    this.background = new AbortController();
    return this.turn.runExclusive(work);
  }

  private async round(progress: Progress, access = this.dataset.home.access): Promise<Round> {
    const { name, home, parts } = this.dataset;
    if (!access)
      throw new WakelineError('REMOTE', `The keys to the bucket of "${name}" are gone. Give them again.`);
    return { ...progress, bucket: await parts.storage.buckets.open(access, home.timeoutMs) };
  }

  private async exchange(round: Round): Promise<void> {
    const { dataset } = this;
    const { home } = dataset.version.record;
    if (home?.isAttached) return this.follow(round, home);
    await dataset.read(async (version) => {
      this.uploads.release(version);
      await this.uploads.publish(version, this.settings().graceMs, round);
      this.published = version;
    });
  }

  private async follow(round: Round, address: BucketAddress): Promise<void> {
    const [{ readManifest }, { mirror }] = [await import('./manifest'), await import('./mirror')];
    await mirror(
      this.dataset,
      await readManifest(round.bucket, round.signal),
      { ...address, isAttached: true },
      round,
    );
  }

  /** The keys are saved before the commit that makes use of them. */
  private async withKeys(
    access: BucketAccess,
    commit: (address: BucketAddress) => Promise<void>,
  ): Promise<void> {
    const { name, home } = this.dataset;
    const { url, endpoint, region } = access;
    const before = home.access;
    await this.keyring.add({ dataset: name, access });
    home.access = access;
    try {
      await commit({ url, endpoint, region });
    } catch (error) {
      home.access = before;
      throw error;
    } finally {
      await this.keyring.keepOnly(name, home.access);
    }
  }

  private setHome(address: BucketAddress | undefined): Promise<void> {
    const { dataset } = this;
    const home = address && { ...address, isAttached: false };
    return dataset.writer.runExclusive(() =>
      dataset.publish(({ record }) => (dataset.exists ? { record: { ...record, home } } : undefined)),
    );
  }

  private async prepareToLeave(): Promise<void> {
    const { name, home } = this.dataset;
    if (home.access)
      await this.keyring.add({ dataset: name, access: home.access, abandoned: this.uploads.names });
  }

  /** After the commit. With a way to `begin` a round, it deletes the dataset's objects. */
  private async leave(begin: (() => Promise<Round>) | undefined): Promise<void> {
    const { name, home } = this.dataset;
    let round: Round | undefined;
    try {
      round = await begin?.();
      if (round) await deleteObjects(this.uploads.names, round);
    } finally {
      home.access = this.published = undefined;
      this.error = null;
      // The next start sees to what is left undone.
      await this.uploads.forgetAll().catch(() => {});
      if (!round?.signal.aborted) await this.keyring.keepOnly(name, undefined);
    }
  }
}

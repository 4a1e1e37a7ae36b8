import { Mutex } from 'async-mutex';
import { hasCode, reasonOf } from '../../shared/errors';
import { indexFile, type Dataset } from './dataset';
import { indexTypes, nextIndexStep, type IndexStep } from './index/index-plan';
import type { IndexEntry } from './index/index-file';
import type { Chores } from './index/scheduler';
import { pickTier, takeWhatFits } from './index/tiers';
import { isSummaryBehind } from './mining/summary';
import type { Version } from './query/version';
import { isTrimDue, trim } from './retention';
import { dataOf, filesOf, type Segment } from './store/segment';
import { fill, type Settings } from './store/settings';
import type { EngineTasks } from './tasks';
import type { Workshop } from './workshop';

const SEGMENTS_PER_COUNT = 16;
const MOST_HIDDEN_RANGES = 256;
/** Merging fuller segments would rewrite much to gain little. */
const SMALL_FILL = 1 / 5;

/** A follower moves the floor with every block, and each trim has a segment counted again. */
const TRIM_PAUSE_MS = 1000;

/** `routine` does what is due. `reclaiming` only frees the space of hidden rows, and `thorough` does all there is. */
export type Effort = 'routine' | 'reclaiming' | 'thorough';

type Job = (workshop: Workshop<EngineTasks>) => Promise<void>;

/** A dataset's background work: retention, and sealing, merging, indexing and counting, which change no answer. */
export class Upkeep implements Chores {
  private readonly turn = new Mutex();
  /** A job that failed, say on a full disk, is not tried again until the dataset changes. */
  private failedOn: Version | undefined;
  private trimmedAt = -Infinity;

  constructor(
    private readonly dataset: Dataset,
    private readonly settings: Settings,
    private readonly inWorkshop: (job: Job) => Promise<void>,
  ) {}

  get hasWork(): boolean {
    const { version } = this.dataset;
    return version !== this.failedOn && this.nextJob(version, 'routine') !== undefined;
  }

  async step(): Promise<boolean> {
    const { version } = this.dataset;
    try {
      return version !== this.failedOn && (await this.work('routine'));
    } catch (error) {
      this.failedOn = version;
      console.error(`Indexing of "${this.dataset.name}" is paused. ${reasonOf(error)}`);
      return false;
    }
  }

  /** Does the next job, if there is one. */
  work(effort: Effort): Promise<boolean> {
    return this.turn.runExclusive(() =>
      this.dataset.read(async (version) => {
        const job = this.nextJob(version, effort);
        if (job) await this.inWorkshop(job);
        return job !== undefined;
      }),
    );
  }

  private nextJob(version: Version, effort: Effort): Job | undefined {
    const thorough = effort === 'thorough';
    if (Date.now() - this.trimmedAt >= TRIM_PAUSE_MS && isTrimDue(version, Date.now() / 1000))
      return () => this.trim();
    const rewritten =
      effort === 'reclaiming'
        ? version.segments.filter(({ entry }) => entry.hidden.length > 0).slice(0, 1)
        : this.toRewrite(version.segments, thorough);
    if (rewritten.length > 0) return (workshop) => this.rewrite(rewritten, workshop);
    for (const type of Object.values(indexTypes)) {
      const step = nextIndexStep(type, version.indexSet(type.type), this.settings, thorough);
      if (step) return (workshop) => this.index(type.type, step, workshop);
    }
    if (effort === 'reclaiming') return undefined;
    const { stamps } = this.dataset.counters;
    const uncounted = version.segments.filter(({ isSealed, stamp }) => isSealed && !stamps.has(stamp));
    const { zone } = version.record;
    if (uncounted.length > 0)
      return (workshop) => this.count(uncounted.slice(0, SEGMENTS_PER_COUNT), zone, workshop);
    return isSummaryBehind(version) ? (workshop) => this.summarise(version, workshop) : undefined;
  }

  private async trim(): Promise<void> {
    await trim(this.dataset);
    this.trimmedAt = Date.now();
  }

  private toRewrite(segments: readonly Segment[], thorough: boolean): Segment[] {
    const { settings } = this;
    const storedFill = ({ entry }: Segment): number => fill(settings, entry.storedRows, entry.batchBytes);
    const visibleShare = ({ entry }: Segment): number => sum(entry.rows) / sum(entry.storedRows);
    const visibleFill = (segment: Segment): number => storedFill(segment) * visibleShare(segment);

    const tail = segments.filter(({ isSealed }) => !isSealed);
    const isTailDue = tail.length >= (thorough ? 1 : settings.tailBatches) || sum(tail.map(storedFill)) >= 1;
    if (isTailDue) return takeWhatFits(tail, storedFill, 1);

    const sealed = segments.filter(({ isSealed }) => isSealed);
    const worn = sealed.find(
      (segment) =>
        segment.entry.hidden.length > (thorough ? 0 : MOST_HIDDEN_RANGES) || visibleShare(segment) < 0.5,
    );
    if (worn) return [worn];
    const small = thorough ? sealed : sealed.filter((segment) => visibleFill(segment) < SMALL_FILL);
    return pickTier(small, visibleFill, 1, thorough);
  }

  private async rewrite(segments: Segment[], workshop: Workshop<EngineTasks>): Promise<void> {
    const added = await workshop.run('rewrite', dataOf(segments));
    const replaced = new Map(segments.map((segment) => [segment, null]));
    // A commit in the meantime may have hidden some of these rows, and the copy would bring them back.
    const { dataset } = this;
    await dataset.withProvisional(workshop.job.scratch, filesOf(added), () =>
      dataset.writer.runExclusive(() =>
        dataset.publish((current) => (allLive(current, segments) ? { added, replaced } : undefined)),
      ),
    );
  }

  private async index(
    type: IndexEntry['type'],
    step: IndexStep,
    workshop: Workshop<EngineTasks>,
  ): Promise<void> {
    const input = { type, segments: dataOf(step.segments), inputs: step.replaces.map(({ entry }) => entry) };
    const building = step.segments.length > 0 ? workshop.run('buildIndex', input) : undefined;
    const index = await building?.catch((error: unknown) => {
      // Files that cannot be merged are dropped, and their segments indexed afresh.
      if (!hasCode(error, 'DAMAGED') || step.replaces.length === 0) throw error;
      return undefined;
    });
    // It stays right whatever was hidden or dropped meanwhile, as long as there is a dataset to hold it.
    const { dataset } = this;
    await dataset.withProvisional(workshop.job.scratch, index ? [indexFile(index)] : [], () =>
      dataset.publish(() => (dataset.exists ? { index, droppedIndexes: step.replaces } : undefined)),
    );
  }

  private async count(segments: Segment[], zone: string, workshop: Workshop<EngineTasks>): Promise<void> {
    const packed = await workshop.run('count', { segments: dataOf(segments), zone });
    const counted = segments.map((segment, at) => [segment, packed[at]] as const);
    await this.dataset.publish((current) => ({
      counters: new Map(counted.filter(([segment]) => allLive(current, [segment]))),
    }));
  }

  private async summarise(version: Version, workshop: Workshop<EngineTasks>): Promise<void> {
    const { record } = version;
    const summary = await workshop.run('summarise', version.toData());
    // Events that were only added meanwhile leave it a good start.
    await this.dataset.publish((current) =>
      current.record.log?.generation === record.log?.generation ? { summary } : undefined,
    );
  }
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function allLive(version: Version, segments: Segment[]): boolean {
  return segments.every((segment) => version.segments.includes(segment));
}

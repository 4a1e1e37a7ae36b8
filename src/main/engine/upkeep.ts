import { join } from 'node:path';
import { Mutex } from 'async-mutex';
import { hasCode, reasonOf } from '../../shared/errors';
import { toRewrite, toUntangle, untanglingsOf, type Effort } from './compaction';
import { indexFile, type Dataset } from './dataset';
import { indexTypes, nextIndexStep, type IndexStep } from './index/index-plan';
import type { IndexEntry } from './index/index-file';
import type { Chores } from './index/scheduler';
import { nextSum, type SumInput } from './mining/chain-summary';
import { isSummaryBehind } from './mining/summary';
import type { Version } from './query/version';
import { isTrimDue, trim } from './retention';
import { checkOfFile } from './store/file-check';
import { dataOf, filesOf, type Segment } from './store/segment';
import type { Settings } from './store/settings';
import type { EngineTasks } from './tasks';
import type { Workshop } from './workshop';

const SEGMENTS_PER_COUNT = 16;
/** A follower moves the floor with every block, and each trim has a segment counted again. */
const TRIM_PAUSE_MS = 1000;
/** A stream leaves the summary behind with every commit, and keeping up would take a whole core. */
const SHORTEST_REST_MS = 1000;
const REST_PER_WORK = 5;
const FAILURE_PAUSE_MS = 60_000;

type Job = (workshop: Workshop<EngineTasks>) => Promise<void>;

interface Scope {
  maySummarise?: boolean;
  /** Segments whose rows all came after this time are left alone. */
  until?: number;
}

const arrivalOf = ({ entry }: Segment): number => entry.firstMadeAt ?? entry.madeAt;

/** A dataset's background work: retention, and sealing, merging, indexing and counting, which change no answer. */
export class Upkeep implements Chores {
  private readonly turn = new Mutex();
  /** A job that failed, say on a full disk, is not tried again until the dataset changes, or for a while. */
  private failed: { version: Version; at: number } | undefined;
  /** Segments that no job touches, by id, each with the error that it gave. */
  private readonly damaged = new Map<string, unknown>();
  /** When a job that cannot go round a damaged segment last met one. */
  private readonly blockedAt = { trim: -Infinity, summary: -Infinity };
  private restsUntil = -Infinity;
  private trimmedAt = -Infinity;

  constructor(
    private readonly dataset: Dataset,
    private readonly settingsOf: (version: Version) => Settings,
    private readonly inWorkshop: (job: Job) => Promise<void>,
  ) {}

  get hasWork(): boolean {
    const { version } = this.dataset;
    return !this.isPaused && this.nextJob(version, 'routine') !== undefined;
  }

  async step(): Promise<boolean> {
    const { version } = this.dataset;
    try {
      return !this.isPaused && (await this.work('routine', { maySummarise: Date.now() >= this.restsUntil }));
    } catch (error) {
      if (hasCode(error, 'CANCELLED')) return false;
      this.failed = { version, at: Date.now() };
      console.error(`Indexing of "${this.dataset.name}" is paused. ${reasonOf(error)}`);
      return false;
    }
  }

  /** Does the next job, if there is one. */
  work(effort: Effort, scope: Scope = {}): Promise<boolean> {
    return this.turn.runExclusive(() =>
      this.dataset.read(async (version) => {
        const job = this.nextJob(version, effort, scope);
        if (job) await this.inWorkshop(job).catch((error: unknown) => this.goRound(version, error));
        return job !== undefined;
      }),
    );
  }

  /** Does every job for what is stored now. What a stream adds meanwhile is left to routine, or this would never end. */
  async finish(effort: Effort, signal?: AbortSignal): Promise<void> {
    const until = this.dataset.version.segments.reduce(
      (latest, segment) => Math.max(latest, arrivalOf(segment)),
      0,
    );
    while (await this.work(effort, { until })) signal?.throwIfAborted();
  }

  /** Throws if work was left undone because a segment is damaged. */
  requireSound(): void {
    const segment = this.dataset.version.segments.find(({ entry }) => this.damaged.has(entry.id));
    if (segment) throw this.damaged.get(segment.entry.id);
  }

  /** Takes what a check of every segment has found in place of what jobs have. */
  setDamaged(errors: Map<string, unknown>): void {
    this.damaged.clear();
    for (const [id, error] of errors) this.damaged.set(id, error);
    this.blockedAt.trim = this.blockedAt.summary = -Infinity;
  }

  /** Leaves out from now on the segment that the error names. Any other error is thrown again. */
  private goRound({ segments }: Version, error: unknown): void {
    const culprit = culpritOf(error, segments);
    if (!culprit) throw error;
    const { storage } = this.dataset.parts;
    const [file] = filesOf([culprit.data]);
    if (storage.diskCache.has(file)) return storage.remove(file);
    if (!this.damaged.has(culprit.entry.id))
      console.error(`Indexing of "${this.dataset.name}" goes on without one segment. ${reasonOf(error)}`);
    this.damaged.set(culprit.entry.id, error);
  }

  /** The job, unless it has met damage a short while ago. */
  private unlessBlocked(name: keyof Upkeep['blockedAt'], job: Job): Job | undefined {
    if (Date.now() - this.blockedAt[name] < FAILURE_PAUSE_MS) return undefined;
    return (workshop) =>
      job(workshop).catch((error: unknown) => {
        if (culpritOf(error, this.dataset.version.segments)) this.blockedAt[name] = Date.now();
        throw error;
      });
  }

  private get isPaused(): boolean {
    return this.failed?.version === this.dataset.version && Date.now() - this.failed.at < FAILURE_PAUSE_MS;
  }

  private nextJob(
    version: Version,
    effort: Effort,
    { maySummarise = true, until = Infinity }: Scope = {},
  ): Job | undefined {
    if (version.record.home?.isAttached) return undefined;
    const trimming =
      until === Infinity &&
      Date.now() - this.trimmedAt >= TRIM_PAUSE_MS &&
      isTrimDue(version, Date.now() / 1000) &&
      this.unlessBlocked('trim', () => this.trim());
    if (trimming) return trimming;
    const settings = this.settingsOf(version);
    const isInScope = (segment: Segment): boolean => arrivalOf(segment) <= until;
    const isReadable = ({ entry }: Segment): boolean => !this.damaged.has(entry.id);
    const segments = version.segments.filter((segment) => isInScope(segment) && isReadable(segment));
    const isAll = version.segments.every(isInScope);

    const rewritten = toRewrite(segments, settings, effort);
    if (rewritten.length > 0) return (workshop) => this.rewrite(rewritten, workshop);
    const tangled = effort === 'reclaiming' ? [] : toUntangle(segments, settings, effort);
    if (tangled.length > 0)
      return (workshop) => this.rewrite(tangled, workshop, untanglingsOf(tangled[0]) + 1);
    const unknown = version.indexes.filter(({ entry }) => !Object.hasOwn(indexTypes, entry.type));
    if (unknown.length > 0)
      return (workshop) => this.index(unknown[0].entry.type, { segments: [], replaces: unknown }, workshop);
    for (const type of Object.values(indexTypes)) {
      const set = version.indexSet(type.type);
      const isWanted = isAll || set.uncovered.some((segment) => segment.isSealed && isInScope(segment));
      const step = isWanted && nextIndexStep(type, set, settings, effort === 'thorough', isReadable);
      if (step) return (workshop) => this.index(type.type, step, workshop);
    }
    if (effort === 'reclaiming') return undefined;
    const { stamps } = this.dataset.counters;
    const uncounted = segments.filter(({ isSealed, stamp }) => isSealed && !stamps.has(stamp));
    const { zone } = version.record;
    if (uncounted.length > 0)
      return (workshop) => this.count(uncounted.slice(0, SEGMENTS_PER_COUNT), zone, workshop);
    const sum = nextSum(version, this.dataset.counters, settings);
    if (sum) return (workshop) => this.sum(sum(), workshop);
    return maySummarise && isAll && isSummaryBehind(version)
      ? this.unlessBlocked('summary', (workshop) => this.summarise(version, workshop))
      : undefined;
  }

  private async trim(): Promise<void> {
    await trim(this.dataset);
    this.trimmedAt = Date.now();
  }

  private async rewrite(
    segments: Segment[],
    workshop: Workshop<EngineTasks>,
    untangled = Math.max(...segments.map(untanglingsOf)),
  ): Promise<void> {
    const written = await workshop.run('rewrite', dataOf(segments));
    const firstMadeAt = Math.min(...segments.map(arrivalOf));
    const added = written.map(({ entry }) => ({ entry: { ...entry, untangled, firstMadeAt } }));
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
    const built = await building?.catch((error: unknown) => {
      // Files that cannot be merged are dropped, and their segments indexed afresh.
      if (!hasCode(error, 'DAMAGED') || step.replaces.length === 0 || culpritOf(error, step.segments))
        throw error;
      return undefined;
    });
    const index = built && { ...built, ...(await checkOfFile(join(workshop.job.scratch, indexFile(built)))) };
    // It stays right whatever was hidden or dropped meanwhile, as long as there is a dataset to hold it.
    const { dataset } = this;
    await dataset.withProvisional(workshop.job.scratch, index ? [indexFile(index)] : [], () =>
      dataset.publish(() =>
        dataset.exists ? { indexes: index && [index], droppedIndexes: step.replaces } : undefined,
      ),
    );
  }

  private async count(segments: Segment[], zone: string, workshop: Workshop<EngineTasks>): Promise<void> {
    const packed = await workshop.run('count', { segments: dataOf(segments), zone });
    const counted = segments.map((segment, at) => [segment, packed[at]] as const);
    await this.dataset.publish((current) => ({
      counters: new Map(
        counted.flatMap(([segment, bytes]) => (allLive(current, [segment]) ? [[segment.stamp, bytes]] : [])),
      ),
    }));
  }

  private async sum(input: SumInput, workshop: Workshop<EngineTasks>): Promise<void> {
    const { dataset } = this;
    const { summary, broken } = await workshop.run('sumCounters', input);
    for (const stamp of broken) dataset.counters.drop(stamp);
    // It names its segments, so no change meanwhile can make it wrong.
    await dataset.publish(() => (summary && dataset.exists ? { summary } : undefined));
  }

  private async summarise(version: Version, workshop: Workshop<EngineTasks>): Promise<void> {
    const { record } = version;
    const start = Date.now();
    const summary = await workshop.run('summarise', version.toData());
    this.restsUntil = Date.now() + Math.max(SHORTEST_REST_MS, (Date.now() - start) * REST_PER_WORK);
    // Events that were only added meanwhile leave it a good start.
    await this.dataset.publish((current) =>
      current.record.log?.generation === record.log?.generation ? { summary } : undefined,
    );
  }
}

/** An error from a worker has only its code and its message. Nothing but damage names a segment there. */
function culpritOf(error: unknown, segments: readonly Segment[]): Segment | undefined {
  return segments.find(({ name }) => reasonOf(error).includes(name));
}

function allLive(version: Version, segments: Segment[]): boolean {
  return segments.every((segment) => version.segments.includes(segment));
}

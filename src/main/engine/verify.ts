// Reads every byte of a dataset. What is derived, or has a sound copy elsewhere, is made good on the way.
import { hasCode } from '../../shared/errors';
import type { Finding } from '../../shared/verify';
import { indexFile, type Dataset } from './dataset';
import { indexTypes } from './index/index-plan';
import { isChainSummarySound } from './mining/chain-summary';
import { isSummaryBehind, primarySummary } from './mining/summary';
import { COUNTED } from './mining/counters';
import { Tally } from './mining/tally';
import { Pace } from './query/pace';
import type { Version } from './query/version';
import { checkOf, faultOf, faultOfFile, MISSING } from './store/file-check';
import type { Segment } from './store/segment';
import { fileName } from './store/storage';
import type { Audit } from './tier/audit';
import type { Progress, Tier } from './tier/tier';

/** Primary damage to rows. */
export interface Loss {
  segment: Segment;
  how: string;
  /** False if it only serves to undo an import. */
  isLive: boolean;
}

export interface Verdict {
  losses: Loss[];
  /** All else that is wrong. */
  findings: Finding[];
  segments: number;
  bytes: number;
}

export class Verifier {
  private readonly verdict: Verdict;

  private constructor(
    private readonly dataset: Dataset,
    private readonly version: Version,
    private readonly audit: Audit | undefined,
    private readonly progress: Progress,
  ) {
    this.verdict = { losses: [], findings: [], segments: version.segments.length, bytes: version.bytes };
  }

  static async check(dataset: Dataset, tier: Tier, progress: Progress): Promise<Verdict> {
    const audit = await tier.audit(progress);
    return dataset.read((version) => new Verifier(dataset, version, audit, progress).checkAll());
  }

  private async checkAll(): Promise<Verdict> {
    const { dataset, version, progress, verdict } = this;
    const undoable = (version.record.log?.imports ?? []).flatMap(({ replaced }) => replaced);
    const segments = [...version.segments, ...undoable.map((entry) => dataset.open({ entry }))];
    for (const [at, segment] of segments.entries()) {
      progress.signal.throwIfAborted();
      const isLive = at < version.segments.length;
      const how = await this.faultOf(segment, isLive);
      if (how) verdict.losses.push({ segment, how, isLive });
      progress.onProgress?.((at + 1) / segments.length);
    }
    await this.checkIndexes();
    await this.checkCounters();
    this.checkSummary();
    for (const object of (await this.audit?.checkDerived(version)) ?? [])
      this.note(false, `The object ${object} in its bucket was damaged, and was sent again.`);
    return verdict;
  }

  private async faultOf(segment: Segment, isLive: boolean): Promise<string | undefined> {
    const { entry, tail } = segment.data;
    if (tail) return tail.length > 0 ? faultOf(checkOf(tail), entry) : 'its bytes are lost';
    const { storage } = this.dataset.parts;
    const file = fileName('segment', entry.id);
    const release = storage.diskCache.lease(file);
    try {
      const here = await faultOfFile(storage.pathOf(file), entry);
      if (!isLive || !this.audit?.expects(file)) return here;
      const there = await this.audit.faultOf(file, entry);
      if (there && (here || this.version.record.home?.isAttached)) return `in its bucket, ${there}`;
      if (there) {
        await this.audit.sendAgain(file);
        this.note(false, `${segment.name} was damaged in its bucket (${there}), and was sent again.`);
      } else if (here && here !== MISSING) {
        storage.remove(file);
        this.note(false, `${segment.name} had a damaged local copy (${here}). Its bucket holds a sound one.`);
      }
      return undefined;
    } finally {
      release();
    }
  }

  private async checkIndexes(): Promise<void> {
    for (const file of this.version.indexes) {
      this.progress.signal.throwIfAborted();
      const { entry } = file;
      const how =
        indexTypes[entry.type]?.format === entry.format
          ? await faultOfFile(this.dataset.parts.storage.pathOf(indexFile(entry)), entry)
          : 'it is of another format';
      if (!how) continue;
      file.giveUp();
      this.note(false, `The index ${indexFile(entry)} could not be used (${how}), and was ${this.remade}.`);
    }
  }

  private async checkCounters(): Promise<void> {
    const { counters } = this.dataset;
    const { zone } = this.version.record;
    const pace = new Pace(this.progress.signal);
    for (const segment of this.version.segments) {
      if (!counters.stamps.has(segment.stamp) || this.dataset.version.record.zone !== zone) continue;
      if (!COUNTED.every((which) => counters.addTo(new Tally(), segment, which, zone)))
        this.note(
          false,
          `The counters of segment ${segment.entry.id} could not be used, and were ${this.remade}.`,
        );
      if (pace.isDue()) await pace.rest();
    }
  }

  private checkSummary(): void {
    const { version } = this;
    const { log, name } = version.record;
    const lastEvents = this.dataset.parts.catalog.lossOfLastEvents(name);
    if (lastEvents) this.note(true, lastEvents);
    if (!isChainSummarySound(version))
      this.note(false, `The summary could not be used, and was ${this.remade}.`);
    if (!log || isSummaryBehind(version)) return;
    try {
      primarySummary(version);
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
      const wayOn = `Delete it with "wakeline delete ${name}", and import its events again.`;
      if (log.counted)
        this.note(true, `The summary of "${name}" is damaged, and its raw log is off. ${wayOn}`);
      else this.note(false, `The summary could not be used, and was ${this.remade}.`);
    }
  }

  private get remade(): string {
    return this.version.record.home?.isAttached ? 'fetched again' : 'rebuilt';
  }

  private note(primary: boolean, message: string): void {
    this.verdict.findings.push({ dataset: this.dataset.name, primary, message });
  }
}

import type { BucketAddress } from '../../../shared/buckets';
import type { BlockId, Fork } from '../../../shared/chain';
import type { Range } from '../../../shared/ranges';
import type { Retention } from '../../../shared/store';
import type { Claim } from '../store/claims';
import type { SegmentEntry } from '../store/segment-writer';

/** A dataset's own entry in the catalog. */
export interface DatasetRecord {
  name: string;
  kind: string;
  /** New with each commit of rows. */
  revision: string;
  generated: boolean;
  facts: Record<string, string>;
  claims: Claim[];
  /** Of days, and of times in queries. */
  zone: string;
  log?: LogState;
  /** How far each source has come, by source id. It is written in the same step as the source's rows. */
  positions?: Record<string, unknown>;
  /** No fork may drop this group. */
  finalized?: BlockId;
  /** The latest, oldest first. */
  forks?: Fork[];
  retention?: Retention;
  /** Retention has dropped the groups below this. */
  floor?: number;
  /** The bucket that holds its segments. The keys are kept apart. */
  home?: BucketAddress & { isAttached: boolean };
  /** What users add, such as ABIs. It has a key of its own in the catalog, so a commit of rows does not write it. */
  annotations?: Record<string, unknown>;
  /** Of an attached dataset: the annotations that no longer follow its manifest. */
  editedHere?: string[];
}

export interface LogState {
  /** The dataset's part of its events' ids. */
  tag: number;
  /** Events are numbered in order of arrival, and no number is used twice. */
  nextSequence: number;
  /** New whenever events go or the zone changes, since a summary can only be brought forward over added ones. */
  generation: string;
  /** Each with the ways in which all its values can be read. */
  attributes: [name: string, readings: string[]][];
  hasStarts: boolean;
  /** What can be undone, oldest first. */
  imports: ImportRecord[];
  /** Set once the raw log is off. The summary is then primary data. */
  counted?: { events: number; late: number; times: Range | null };
}

export interface ImportRecord {
  files: string[];
  events: number;
  time: string;
  firstSequence: number;
  /** Later numbers are those of streamed events. */
  endSequence: number;
  /** Segments, part of no version, that hold the events which it replaced. */
  replaced: SegmentEntry[];
  before: Pick<LogState, 'attributes' | 'hasStarts'>;
}

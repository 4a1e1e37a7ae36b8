import { unite, type Range } from '../../../shared/ranges';
import { IndexSet, type IndexEntry, type IndexFile } from '../index/index-file';
import { eventTable, type Schema } from '../store/schema';
import { dataOf, type Segment, type SegmentData } from '../store/segment';
import type { DatasetRecord } from './record';

/** A version as it passes between threads. */
export interface VersionData {
  record: DatasetRecord;
  segments: SegmentData[];
  indexes: IndexEntry[];
  summary?: Uint8Array;
}

export function newestFirst(segments: readonly Segment[]): Segment[] {
  return segments.toSorted((a, b) => b.entry.last - a.entry.last);
}

export function inOrder(segments: readonly Segment[]): Segment[] {
  return segments.toSorted((a, b) => a.entry.first - b.entry.first);
}

/** A dataset at one moment. Immutable, so a query that holds one sees every commit whole or not at all. */
export class Version {
  /** For each table. */
  readonly rows: number[];
  /** The first and last group, if there is any. */
  readonly span: Range | undefined;
  // These are worked out when they are first needed, so that a commit does not pay for them.
  private readonly completeByTable: Range[][] = [];
  private readonly indexSets: Partial<Record<IndexEntry['type'], IndexSet>> = {};
  private readonly unknownByColumn = new Map<string, Range[]>();
  private byLastGroup: Segment[] | undefined;

  /** `segments` are in order of their first group. */
  constructor(
    readonly schema: Schema,
    readonly record: DatasetRecord,
    readonly segments: readonly Segment[],
    readonly indexes: readonly IndexFile[],
    /** Or the way to read it. It may be megabytes, and a lookup needs none of them. */
    private storedSummary?: Uint8Array | (() => Uint8Array | undefined),
  ) {
    this.rows = schema.tables.map((_, table) =>
      segments.reduce((sum, { entry }) => sum + entry.rows[table], 0),
    );
    const last = segments.reduce((most, { entry }) => Math.max(most, entry.last), -Infinity);
    this.span = segments.length > 0 ? [segments[0].entry.first, last] : undefined;
  }

  /** The packed counters over all cases. */
  get summary(): Uint8Array | undefined {
    return this.fixSummary();
  }

  /** Reads the summary now if it is still unread, as must be done before the stored one changes. */
  fixSummary(): Uint8Array | undefined {
    if (typeof this.storedSummary === 'function') this.storedSummary = this.storedSummary();
    return this.storedSummary;
  }

  get keys(): IndexSet {
    return this.indexSet('keys');
  }

  get bloom(): IndexSet {
    return this.indexSet('bloom');
  }

  /** The segments by their last group, falling. */
  get newestFirst(): readonly Segment[] {
    return (this.byLastGroup ??= newestFirst(this.segments));
  }

  indexSet(type: IndexEntry['type']): IndexSet {
    return (this.indexSets[type] ??= new IndexSet(type, this.indexes, this.segments));
  }

  /** Ranges that hold every group with an event whose value in this column is not known. */
  unknown(column: string): Range[] {
    const ranges =
      this.unknownByColumn.get(column) ??
      unite(this.segments.flatMap(({ entry }) => entry.unknown[column] ?? []));
    this.unknownByColumn.set(column, ranges);
    return ranges;
  }

  get bytes(): number {
    return [...this.segments, ...this.indexes].reduce(
      (sum, { entry }) => sum + entry.bytes,
      this.summary?.length ?? 0,
    );
  }

  /** The first and last time, in whole seconds. */
  get times(): Range | null {
    const bounds = [this.record.log?.counted?.times, ...this.segments.map(({ entry }) => entry.times)];
    const known = bounds.filter((times) => !!times);
    if (known.length === 0) return null;
    return known.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
  }

  /** Other segments under the same record and indexes, to query what is not committed. */
  withSegments(segments: Segment[]): Version {
    return new Version(this.schema, this.record, inOrder(segments), this.indexes);
  }

  toData(): VersionData {
    const { record, segments, indexes, summary } = this;
    return {
      record,
      segments: dataOf(segments),
      indexes: indexes.map(({ entry }) => entry),
      summary,
    };
  }

  /** The groups of which `table` holds every row. */
  complete(table: number): Range[] {
    const isEvents = table === eventTable(this.schema);
    const unfiltered = this.record.claims.filter(
      ({ filter }) => isEvents && Object.keys(filter).length === 0,
    );
    return (this.completeByTable[table] ??= unite([
      ...this.segments.flatMap(({ entry }) => entry.complete[table]),
      ...unfiltered.flatMap(({ ranges }) => ranges),
    ]));
  }

  /** The segments that may have a visible row in one of the groups from `first` to `last`. */
  segmentsIn(first: number, last: number): Segment[] {
    return this.segments.filter(({ entry }) => entry.first <= last && entry.last >= first);
  }
}

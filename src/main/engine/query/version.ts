import { unite, type Range } from '../../../shared/ranges';
import { IndexSet, type IndexFile } from '../index/index-file';
import type { Claim } from '../store/claims';
import { eventTable, type Schema } from '../store/schema';
import type { Segment } from '../store/segment';

/** A dataset's own entry in the catalog. */
export interface DatasetRecord {
  name: string;
  kind: string;
  /** New with each commit of rows. */
  revision: string;
  generated: boolean;
  facts: Record<string, string>;
  claims: Claim[];
}

/** A dataset at one moment. Immutable, so a query that holds one sees every commit whole or not at all. */
export class Version {
  readonly keys: IndexSet;
  readonly bloom: IndexSet;
  /** For each table. */
  readonly rows: number[];
  /** The first and last group, if there is any. */
  readonly span: Range | undefined;
  private readonly completeByTable: Range[][] = [];

  /** `segments` are in order of their first group. */
  constructor(
    readonly schema: Schema,
    readonly record: DatasetRecord,
    readonly segments: readonly Segment[],
    readonly indexes: readonly IndexFile[],
  ) {
    this.keys = new IndexSet('keys', indexes, segments);
    this.bloom = new IndexSet('bloom', indexes, segments);
    this.rows = schema.tables.map((_, table) =>
      segments.reduce((sum, { entry }) => sum + entry.rows[table], 0),
    );
    const last = segments.reduce((most, { entry }) => Math.max(most, entry.last), 0);
    this.span = segments.length > 0 ? [segments[0].entry.first, last] : undefined;
  }

  get bytes(): number {
    return [...this.segments, ...this.indexes].reduce((sum, { entry }) => sum + entry.bytes, 0);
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

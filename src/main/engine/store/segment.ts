import { sizeOf, subtract, unite, type Range } from '../../../shared/ranges';
import { asBuffer } from './batch';
import { metering } from './meter';
import type { Home } from './remote/buckets';
import type { RemoteFile } from './remote/downloads';
import { rowNumbers } from './row-numbers';
import { KEY, type Schema } from './schema';
import { SegmentReader } from './segment-reader';
import type { SegmentEntry } from './segment-writer';
import { fileName, memorySource, type Storage } from './storage';

/** A segment as it passes between threads. A batch of the tail brings its bytes, since it has no file. */
export interface SegmentData {
  entry: SegmentEntry;
  tail?: Uint8Array;
  home?: Home;
}

export function dataOf(segments: readonly Segment[]): SegmentData[] {
  return segments.map(({ data }) => data);
}

export function filesOf(segments: readonly SegmentData[]): string[] {
  return segments.filter(({ tail }) => !tail).map(({ entry }) => fileName('segment', entry.id));
}

/** A sealed segment or a batch of the tail, as one version of a dataset sees it. Immutable. */
export class Segment {
  readonly entry: SegmentEntry;
  readonly isSealed: boolean;
  /** Names the visible rows: more are hidden only under another stamp. */
  readonly stamp: string;
  /** In milliseconds since 1970: when it came into this process, in this state. */
  readonly openedAt = Date.now();
  private readonly readerKey: number;
  private readonly visible: Range[][] = [];

  constructor(
    readonly schema: Schema,
    readonly storage: Storage,
    readonly data: SegmentData,
  ) {
    this.entry = data.entry;
    this.isSealed = !data.tail;
    this.stamp = `${data.entry.id}.${data.entry.rows[0]}`;
    this.readerKey = storage.reserveKeys();
  }

  open(): SegmentReader {
    const { schema, storage, readerKey } = this;
    metering.meter?.segments.add(this.entry.id);
    const cached = storage.cached<SegmentReader>(readerKey);
    if (cached) return cached;
    const { id, bytes } = this.entry;
    const { name } = this;
    const { tail } = this.data;
    const source = tail
      ? memorySource(name, asBuffer(tail))
      : storage.source('segment', id, bytes, name, () => this.remote);
    source.mark = this.entry.mark;
    const reader = new SegmentReader(schema, storage, source);
    return storage.remember(readerKey, reader, reader.bytes);
  }

  /** Throws `AbsentBytes` unless every read of the segment will succeed at once. */
  requireWhole(): void {
    const { remote } = this;
    if (remote) this.storage.requireLocal(remote);
  }

  /** False if reading it may take a request to a bucket. */
  get isLocal(): boolean {
    const { remote } = this;
    return !remote || this.storage.isLocal(remote.file);
  }

  /** For messages. */
  get name(): string {
    const { id, first, last } = this.entry;
    const { time, tables } = this.schema;
    if (time.column !== KEY) return `Segment ${id} (${tables[0].name} ${first} to ${last})`;
    const [from, to] = [first, last].map((second) =>
      new Date(second * 1000).toISOString().replace('.000', ''),
    );
    return `Segment ${id} (${from} to ${to})`;
  }

  visibleRows(table: number): Range[] {
    return (this.visible[table] ??= this.rowsOutside(table, this.entry.hidden));
  }

  /** The visible rows of `table` in the `groups`. */
  rowsOfGroups(table: number, groups: Range[]): Range[] {
    const rows = this.open().rowsOfGroups(table, groups);
    return subtract(rows, this.hiddenRows(table));
  }

  /** The entry with the `groups` hidden too, or null if that leaves nothing. */
  without(groups: Range[]): SegmentEntry | null {
    const reader = this.open();
    const toGroups = ([from, to]: Range): Range => [reader.keys[0].at(from), reader.keys[0].at(to)];
    // By way of row numbers, so that neighbours in this segment make one range.
    const hidden = reader.rowsOfGroups(0, unite([...this.entry.hidden, ...groups])).map(toGroups);
    const visible = this.schema.tables.map((_, table) => this.rowsOutside(table, hidden));
    if (visible[0].length === 0) return null;
    const [first, last] = toGroups([visible[0][0][0], visible[0][visible[0].length - 1][1]]);
    return {
      ...this.entry,
      rows: visible.map(sizeOf),
      hidden,
      first,
      last,
      times: this.timesOf(visible[0]),
      complete: this.entry.complete.map((ranges) => subtract(ranges, hidden)),
      unknown: Object.fromEntries(
        Object.entries(this.entry.unknown).map(([name, ranges]) => [name, subtract(ranges, hidden)]),
      ),
    };
  }

  private get remote(): RemoteFile | undefined {
    const { home } = this.data;
    if (!home?.access || !this.isSealed) return undefined;
    const { id, bytes: size, checksum } = this.entry;
    return { file: fileName('segment', id), name: this.name, size, checksum, access: home.access, home };
  }

  private timesOf(groupRows: Range[]): Range | null {
    const column = this.open().column(0, this.schema.time.column);
    if (column.type !== 'number') return null;
    const bounds: Range = [Infinity, -Infinity];
    for (const time of column.values.gather(rowNumbers(groupRows))) {
      if (time < bounds[0]) bounds[0] = time;
      if (time > bounds[1]) bounds[1] = time;
    }
    return bounds[0] <= bounds[1] ? bounds : null;
  }

  private hiddenRows(table: number): Range[] {
    return subtract([[0, this.entry.storedRows[table] - 1]], this.visibleRows(table));
  }

  private rowsOutside(table: number, groups: Range[]): Range[] {
    const inside = groups.length > 0 ? this.open().rowsOfGroups(table, groups) : [];
    return subtract([[0, this.entry.storedRows[table] - 1]], inside);
  }
}

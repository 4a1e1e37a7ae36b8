import { hasCode } from '../../../shared/errors';
import type { Segment } from '../store/segment';
import type { Settings } from '../store/settings';
import type { ByteSource, Storage } from '../store/storage';

const READER_BYTES = 16 * 1024;

export interface IndexEntry {
  id: string;
  type: 'keys' | 'bloom' | 'lexicon';
  format: number;
  bytes: number;
  /** Of the file, taken when it is committed. */
  checksum?: number;
  mark?: number;
  /** The segments that it covers, with how many places (keys, pages or bits of a mask) each takes. */
  segments: { id: string; places: number }[];
}

export interface IndexType<Reader> {
  type: IndexEntry['type'];
  /** Raise it when the layout changes: files of any other are rebuilt. */
  format: number;
  /** The share that a segment takes of what one build can hold in memory. */
  fillOf(segment: Segment, settings: Settings): number;
  placesOf(segment: Segment): number;
  build(segments: Segment[], settings: Settings): Buffer;
  /** Joins files, piece by piece and without reading their segments. Others are joined by building anew. */
  merge?(files: Covering[], settings: Settings): Iterable<Buffer>;
  open(storage: Storage, source: ByteSource): Reader;
}

/** A file with its segments in its own order, a dead one as undefined. */
export interface Covering {
  file: IndexFile;
  segments: (Segment | undefined)[];
}

export function liveIn({ segments }: Covering): Segment[] {
  return segments.filter((segment) => segment !== undefined);
}

/** An immutable index over some sealed segments. It is a function of their files, so it ignores hiding. */
export class IndexFile {
  /** Set for good by a failed read. Queries then scan, and upkeep builds another. */
  isBroken = false;
  /** Where each segment's places start. */
  readonly starts: number[] = [];
  private readonly readerKey: number;

  constructor(
    readonly entry: IndexEntry,
    private readonly storage: Storage,
    private readonly onBroken: () => void,
  ) {
    this.readerKey = storage.reserveKeys();
    let start = 0;
    for (const { places } of entry.segments) {
      this.starts.push(start);
      start += places;
    }
  }

  /** Undefined if the file cannot answer. */
  ask<Reader extends object, T>(type: IndexType<Reader>, question: (reader: Reader) => T): T | undefined {
    const { storage, readerKey, entry } = this;
    if (this.isBroken || entry.format !== type.format) return undefined;
    try {
      const open = (): Reader =>
        type.open(storage, {
          ...storage.source(entry.type, entry.id, entry.bytes, entry.id),
          mark: entry.mark,
        });
      return question(storage.cached<Reader>(readerKey) ?? storage.remember(readerKey, open(), READER_BYTES));
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
      this.giveUp();
      return undefined;
    }
  }

  giveUp(): void {
    this.isBroken = true;
    this.onBroken();
  }
}

/** Which of one type's files covers which live segment. */
export class IndexSet {
  readonly files: Covering[];
  readonly uncovered: Segment[];
  private readonly covering = new Map<Segment, { file: IndexFile; start: number }>();

  constructor(type: IndexEntry['type'], indexes: readonly IndexFile[], live: readonly Segment[]) {
    const byId = new Map(live.map((segment) => [segment.entry.id, segment]));
    this.files = indexes
      .filter(({ entry }) => entry.type === type)
      .map((file) => ({ file, segments: file.entry.segments.map(({ id }) => byId.get(id)) }));
    for (const { file, segments } of this.files) {
      segments.forEach(
        (segment, at) => segment && this.covering.set(segment, { file, start: file.starts[at] }),
      );
    }
    this.uncovered = live.filter((segment) => !this.covering.has(segment));
  }

  coverOf(segment: Segment): { file: IndexFile; start: number } | undefined {
    return this.covering.get(segment);
  }
}

// A run is three number columns: sorted fingerprints, the place of each key, and the first fingerprint of
// each page. Places count through the run's segments, their key columns and their rows.
import { firstWhere } from '../../../shared/ranges';
import { fencesOf, fingerprint, sortByFingerprint } from '../store/fingerprint';
import { NumberReader, writeNumbers, type NumberLayout } from '../store/number-column';
import { PageWriter, readFooter } from '../store/paged-file';
import { indexedColumns, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import type { ByteSource, Storage } from '../store/storage';
import type { IndexType } from './index-file';

type Footer = Record<'prints' | 'places' | 'fences', NumberLayout>;

class KeyRun {
  private readonly prints: NumberReader<Uint32Array>;
  private readonly places: NumberReader<Uint32Array>;
  private readonly fences: NumberReader<Uint32Array>;
  private readonly pageRows: number;

  constructor(storage: Storage, source: ByteSource) {
    const footer = readFooter<Footer>(source);
    this.prints = new NumberReader(storage, source, footer.prints, Uint32Array);
    this.places = new NumberReader(storage, source, footer.places, Uint32Array);
    this.fences = new NumberReader(storage, source, footer.fences, Uint32Array);
    this.pageRows = footer.prints.pageRows;
  }

  /** The places of all keys with this fingerprint. The caller checks each against its segment. */
  find(print: number): number[] {
    const { prints, pageRows } = this;
    const fences = this.fences.all();
    const start = Math.max(0, firstWhere(fences.length, (page) => fences[page] >= print) - 1) * pageRows;
    let row =
      start + firstWhere(Math.min(pageRows, prints.length - start), (at) => prints.at(start + at) >= print);
    const places: number[] = [];
    for (; row < prints.length && prints.at(row) === print; row++) places.push(this.places.at(row));
    return places;
  }
}

function placesOf({ schema, entry }: Segment): number {
  return indexedColumns(schema, 'key').reduce((places, { table }) => places + entry.storedRows[table], 0);
}

/** The column and row of a place, counted from its segment's start. */
export function rowAtPlace({ schema, entry }: Segment, place: number): ColumnRef & { row: number } {
  const columns = indexedColumns(schema, 'key');
  let at = 0;
  while (place >= entry.storedRows[columns[at].table]) place -= entry.storedRows[columns[at++].table];
  return { ...columns[at], row: place };
}

/** A run in memory, and where each segment's places start. */
export function sortedKeys(segments: Segment[]): {
  prints: Uint32Array;
  places: Uint32Array;
  starts: number[];
} {
  const prints = new Uint32Array(segments.reduce((total, segment) => total + placesOf(segment), 0));
  const places = new Uint32Array(prints.length);
  const starts: number[] = [];
  let count = 0;
  let start = 0;
  for (const segment of segments) {
    starts.push(start);
    for (const { table, column } of indexedColumns(segment.schema, 'key')) {
      const keys = segment.open().column(table, column);
      if (keys.type === 'bytes') {
        const { offsets, data, valid } = keys.values.all();
        for (let row = 0; row < valid.length; row++) {
          if (!valid[row]) continue;
          prints[count] = fingerprint(data, offsets[row], offsets[row + 1]);
          places[count++] = start + row;
        }
      }
      start += segment.entry.storedRows[table];
    }
  }
  const sorted = sortByFingerprint(prints.subarray(0, count), places.subarray(0, count));
  return { prints: sorted[0], places: sorted[1], starts };
}

export const keyRuns: IndexType<KeyRun> = {
  type: 'keys',
  format: 1,
  capacity: (settings) => settings.runKeys,
  placesOf,
  open: (storage, source) => new KeyRun(storage, source),

  build(segments, { pageRows }) {
    const { prints, places } = sortedKeys(segments);
    const writer = new PageWriter();
    return writer.finish({
      prints: writeNumbers(writer, prints, pageRows),
      places: writeNumbers(writer, places, pageRows),
      fences: writeNumbers(writer, fencesOf(prints, pageRows), pageRows),
    } satisfies Footer);
  },
};

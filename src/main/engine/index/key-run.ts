// A run maps the fingerprint of each key to its place. Places count through the run's segments, and in each through
// the rows of its key columns and then the dictionary of its routing column. The range of fingerprints is cut into
// equal parts, each a table by itself, so that runs of any size merge in bounded memory.
import { firstWhere } from '../../../shared/ranges';
import { fingerprints, sortByFingerprint } from '../store/fingerprint';
import { PageWriter, readFooter } from '../store/paged-file';
import { keyColumns, routingColumn, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import { damaged, type ByteSource, type Storage } from '../store/storage';
import { liveIn, type Covering, type IndexType } from './index-file';
import { PrintTable, writePrintTable, type PrintTableLayout } from './print-table';

const PRINTS = 2 ** 32;

interface Footer {
  parts: PrintTableLayout[];
}

const partOf = (print: number, parts: number): number => Math.floor((print * parts) / PRINTS);
const firstOfPart = (part: number, parts: number): number => Math.ceil((part * PRINTS) / parts);

class KeyRun {
  private readonly parts: PrintTable[];

  constructor(storage: Storage, source: ByteSource) {
    this.parts = readFooter<Footer>(source).parts.map((layout) => new PrintTable(storage, source, layout));
  }

  each(first: number, last: number, visit: (print: number, place: number) => void): void {
    const { parts } = this;
    for (let part = partOf(first, parts.length); part <= partOf(last, parts.length); part++)
      parts[part].each(first, last, visit);
  }

  /** The places of all keys with this fingerprint. The caller checks each against its segment. */
  find(print: number): number[] {
    const places: number[] = [];
    this.each(print, print, (_, place) => places.push(place));
    return places;
  }
}

function placesOf({ schema, entry }: Segment): number {
  return keyColumns(schema).reduce(
    (places, { table }) => places + entry.storedRows[table],
    entry.distinct.keys,
  );
}

/** The position, among a run's segments, of the one that has this place. */
export function holderOf(starts: number[], place: number): number {
  return firstWhere(starts.length, (at) => starts[at] > place) - 1;
}

/** The key column and row of a place, counted from its segment's start. None for a routing key. */
export function rowAtPlace(
  { schema, entry }: Segment,
  place: number,
): (ColumnRef & { row: number }) | undefined {
  for (const ref of keyColumns(schema)) {
    if (place < entry.storedRows[ref.table]) return { ...ref, row: place };
    place -= entry.storedRows[ref.table];
  }
  return undefined;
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
    for (const { table, column } of keyColumns(segment.schema)) {
      const keys = segment.open().column(table, column);
      if (keys.type === 'bytes') {
        const values = keys.values.all();
        const [{ valid }, own] = [values, fingerprints(values)];
        for (let row = 0; row < valid.length; row++) {
          if (!valid[row]) continue;
          prints[count] = own[row];
          places[count++] = start + row;
        }
      }
      start += segment.entry.storedRows[table];
    }
    const ref = routingColumn(segment.schema);
    const routing = ref && segment.open().column(ref.table, ref.column);
    const cases = routing?.type === 'coded' ? routing.dictionary.prints() : new Uint32Array(0);
    prints.set(cases, count);
    for (let at = 0; at < cases.length; at++) places[count++] = start++;
  }
  const sorted = sortByFingerprint(prints.subarray(0, count), places.subarray(0, count));
  return { prints: sorted[0], places: sorted[1], starts };
}

/** The entries of live segments between two fingerprints, sorted, with the places that they have in the merged run. */
function mergePart(
  files: Covering[],
  first: number,
  last: number,
  expected: number,
): [Uint32Array, Uint32Array] {
  let entries = new Uint32Array(2 * Math.ceil(expected * 1.05));
  let length = 0;
  let next = 0;
  for (const { file, segments } of files) {
    const shifts = segments.map((segment, at) =>
      segment ? (next += placesOf(segment)) - placesOf(segment) - file.starts[at] : undefined,
    );
    const isRead = file.ask(keyRuns, (run) => {
      run.each(first, last, (print, place) => {
        const shift = shifts[holderOf(file.starts, place)];
        if (shift === undefined) return;
        if (length === entries.length) {
          const known = entries;
          (entries = new Uint32Array(2 * length + 2)).set(known);
        }
        entries[length++] = print;
        entries[length++] = place + shift;
      });
      return true;
    });
    if (!isRead) throw damaged(`The key run ${file.entry.id}`, 'it cannot be read');
  }
  const column = (offset: number): Uint32Array =>
    new Uint32Array(length / 2).map((_, at) => entries[2 * at + offset]);
  return sortByFingerprint(column(0), column(1));
}

export const keyRuns: IndexType<KeyRun> = {
  type: 'keys',
  format: 2,
  fillOf: (segment, { runKeys }) => placesOf(segment) / runKeys,
  placesOf,
  open: (storage, source) => new KeyRun(storage, source),

  build(segments, { pageRows }) {
    const { prints, places } = sortedKeys(segments);
    const writer = new PageWriter();
    return writer.finish({ parts: [writePrintTable(writer, [prints, places], pageRows)] } satisfies Footer);
  },

  *merge(files, { runKeys, pageRows }) {
    const total = files.flatMap(liveIn).reduce((places, segment) => places + placesOf(segment), 0);
    const count = Math.ceil(total / runKeys) || 1;
    const writer = new PageWriter();
    const parts: PrintTableLayout[] = [];
    for (let part = 0; part < count; part++) {
      const entries = mergePart(
        files,
        firstOfPart(part, count),
        firstOfPart(part + 1, count) - 1,
        total / count,
      );
      parts.push(writePrintTable(writer, entries, pageRows));
      yield writer.drain();
    }
    yield writer.finish({ parts } satisfies Footer);
  },
};

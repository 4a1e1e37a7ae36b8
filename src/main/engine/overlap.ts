import { firstWhere } from '../../shared/ranges';
import { sortLog } from './mining/case-sort';
import type { Analysis } from './mining/perspective';
import { Marks, Places } from './query/marks';
import { anyOf, type Predicate } from './query/predicate';
import { concatNumbers, keyOrder } from './store/batch-kernels';
import { eventTable } from './store/schema';
import type { Segment } from './store/segment';

export interface Overlap {
  /** The incoming events that repeat earlier ones, and one earlier event for each. */
  repeats: Marks;
  repeated: Marks;
  /** For each repeat, the sequence number to take if it replaces: that keeps its place among ties, and its id. */
  inherited: Map<Segment, { rows: number[]; sequences: number[] }>;
}

/**
 * Finds events with the case, activity and time of one from an earlier source. `sourceStarts` are the first sequence
 * numbers of the incoming files. Identical events of one source are separate, so two repeat only two.
 */
export async function findOverlap(analysis: Analysis, sourceStarts: number[]): Promise<Overlap> {
  const numbering = Places.of(analysis.version.segments);
  const overlap: Overlap = {
    repeats: new Marks(numbering),
    repeated: new Marks(numbering),
    inherited: new Map(),
  };
  const inherit = (place: number, sequence: number): void => {
    const segment = numbering.segmentAt(place);
    const heirs = overlap.inherited.get(segment) ?? { rows: [], sequences: [] };
    overlap.inherited.set(segment, heirs);
    heirs.rows.push(place - numbering.startOf(segment));
    heirs.sequences.push(sequence);
  };
  const sourceOf = (sequence: number): number =>
    firstWhere(sourceStarts.length, (at) => sourceStarts[at] > sequence);

  for await (const block of sortLog(analysis)) {
    const { offsets, types } = block;
    const [places, keys] = [block.places(), block.keys()];
    const sequences = keys[keys.length - 1];
    const inherited = sequences.slice();
    const compareTimes = keyOrder(keys.slice(0, -1));

    /** Events of one case at one time, which are in order of arrival. */
    const compare = (from: number, to: number): void => {
      const byType = new Map<number, { kept: number[]; source: number; count: number }>();
      for (let at = from; at < to; at++) {
        const source = sourceOf(sequences[at]);
        const same = byType.get(types[at]) ?? { kept: [], source, count: 0 };
        byType.set(types[at], same.source === source ? same : Object.assign(same, { source, count: 0 }));
        if (same.count < same.kept.length) {
          overlap.repeats.add(places[at]);
          overlap.repeated.add(places[same.kept[same.count]]);
          inherit(places[at], (inherited[at] = inherited[same.kept[same.count]]));
        }
        same.kept[same.count++] = at;
      }
    };

    for (let each = 1; each < offsets.length; each++) {
      for (let from = offsets[each - 1], to = from + 1; from < offsets[each]; from = to++) {
        while (to < offsets[each] && compareTimes(from, to) === 0) to++;
        if (to - from > 1 && sourceOf(sequences[from]) !== sourceOf(sequences[to - 1])) compare(from, to);
      }
    }
  }
  return overlap;
}

/** The events that took the place, and so the sequence number, of one in these segments. */
export function heirsOf(replaced: Segment[]): Predicate {
  if (replaced.length === 0) return anyOf([]);
  const sequencesOf = (segment: Segment): Float64Array =>
    Float64Array.from(segment.open().keys[eventTable(segment.schema)].all());
  const taken = concatNumbers(replaced.map(sequencesOf)).sort();
  const isTaken = (sequence: number): boolean =>
    taken[firstWhere(taken.length, (at) => taken[at] >= sequence)] === sequence;
  const sieve = (segment: Segment, rows: Uint32Array): Uint32Array => {
    const sequences = sequencesOf(segment);
    return rows.filter((row) => isTaken(sequences[row]));
  };
  return { op: 'computed', sieve: (segment) => (rows) => sieve(segment, rows) };
}

import { firstWhere } from '../../shared/ranges';
import type { CaseBlock } from './mining/case-block';
import { eachCaseBlock } from './mining/case-order';
import type { Analysis } from './mining/perspective';
import { Marks, Places } from './query/marks';

export interface Overlap {
  /** The incoming events that repeat earlier ones, and one earlier event for each. */
  repeats: Marks;
  repeated: Marks;
}

/**
 * Finds events with the case, activity and time of one from an earlier source. `sourceStarts` are the first sequence
 * numbers of the incoming files. Identical events of one source are separate, so two repeat only two.
 */
export async function findOverlap(analysis: Analysis, sourceStarts: number[]): Promise<Overlap> {
  const numbering = Places.of(analysis.version.segments);
  const overlap = { repeats: new Marks(numbering), repeated: new Marks(numbering) };
  const sourceOf = (sequence: number): number =>
    firstWhere(sourceStarts.length, (at) => sourceStarts[at] > sequence);

  /** Events of one case at about one time, which are in order of arrival wherever their times are equal. */
  function compare({ types }: CaseBlock, places: Uint32Array, from: number, to: number): void {
    const seen = new Map<string, { kept: number[]; source: number; count: number }>();
    for (let at = from; at < to; at++) {
      const { key } = numbering.eventAt(places[at]);
      const identity = `${types[at]} ${key.slice(0, -1).join()}`;
      const source = sourceOf(key[key.length - 1]);
      const same = seen.get(identity) ?? { kept: [], source, count: 0 };
      seen.set(identity, same.source === source ? same : Object.assign(same, { source, count: 0 }));
      if (same.count < same.kept.length) {
        overlap.repeats.add(places[at]);
        overlap.repeated.add(same.kept[same.count]);
      }
      same.kept[same.count++] = places[at];
    }
  }

  await eachCaseBlock(analysis, (block) => {
    const { offsets } = block;
    const [times, places] = [block.times(), block.places()];
    for (let each = 1; each < offsets.length; each++) {
      for (let from = offsets[each - 1], to = from + 1; from < offsets[each]; from = to++) {
        while (to < offsets[each] && times[to] === times[from]) to++;
        if (to - from > 1) compare(block, places, from, to);
      }
    }
  });
  return overlap;
}

// The first of two passes that group events by case: how many events each case has, and in which segment it ends.
import { compareKeys } from '../query/lookup';
import { Marks, Places } from '../query/marks';
import { scan } from '../query/scan';
import { enlarged } from '../store/batch-kernels';
import { isConsecutive } from '../store/row-numbers';
import { eventTable } from '../store/schema';
import type { Segment } from '../store/segment';
import type { CaseNumbers } from './case-numbers';
import type { Analysis } from './perspective';
import { Spare } from './spare';

const spares = { counts: new Spare(), order: new Spare() };

/** A segment with selected events. */
export interface Visit {
  segment: Segment;
  /** On loan. */
  rows(): Uint32Array;
  /** How many cases have come up by its end. */
  casesSoFar: number;
}

/** Segments that arrived together go by time. A case then tends to end soon after it starts, however a file was sorted. */
function byArrival(segments: readonly Segment[]): Segment[] {
  const arrivals = new Map<Segment, number>();
  let [arrival, reach] = [0, -Infinity];
  for (const segment of segments.toSorted((a, b) => a.entry.lastKeys[0] - b.entry.lastKeys[0])) {
    const [first, last] = segment.entry.lastKeys;
    arrivals.set(segment, first > reach ? ++arrival : arrival);
    reach = Math.max(reach, last);
  }
  return segments.toSorted((a, b) => arrivals.get(a)! - arrivals.get(b)!);
}

export class Census {
  readonly visits: Visit[] = [];
  /** At twice a case's number its count of events, and after that the position of its last visit. */
  counts = new Uint32Array(0);
  /** The cases' numbers in order of appearance. */
  order = new Uint32Array(0);
  cases = 0;
  /** No event comes before one of an earlier visit. */
  isInOrder = true;
  private lastKey: number[] | undefined;

  /** False if there are too many cases to number within `mostBytes`. */
  async take(analysis: Analysis, numbers: CaseNumbers, mostBytes: number): Promise<boolean> {
    const room = numbers.count + 2;
    this.counts = new Uint32Array(spares.counts.take(room * 8), 0, room * 2).fill(0);
    this.order = new Uint32Array(spares.order.take(room * 4), 0, room);
    const places = Places.of(analysis.version.segments);
    let marks: Marks | undefined;
    await scan(
      analysis,
      (segment, rows) => {
        this.count(numbers.numbersOf(segment, rows), numbers.count);
        this.noteOrder(segment, rows);
        const isStretch = isConsecutive(rows);
        if (!isStretch) (marks ??= new Marks(places)).addRows(segment, rows);
        const casesSoFar = this.cases;
        this.visits.push({
          segment,
          rows: isStretch ? () => rows : () => marks!.rowsOf(segment),
          casesSoFar,
        });
      },
      { order: byArrival, isDone: () => numbers.bytes > mostBytes },
    );
    return numbers.bytes <= mostBytes;
  }

  close(): void {
    spares.counts.give(this.counts.buffer);
    spares.order.give(this.order.buffer);
  }

  private count(numbers: Uint32Array, highest: number): void {
    if (highest + 2 > this.order.length) {
      this.order = enlarged(this.order, highest * 2 + 2);
      this.counts = enlarged(this.counts, this.order.length * 2);
    }
    const { counts, order } = this;
    const visit = this.visits.length;
    let { cases } = this;
    // Events with no case are counted under 0, which never comes up as new.
    counts[0] = 1;
    for (let i = 0; i < numbers.length; i++) {
      const number = numbers[i];
      order[cases] = number;
      cases += Number(counts[number * 2]++ === 0);
      counts[number * 2 + 1] = visit;
    }
    this.cases = cases;
  }

  private noteOrder(segment: Segment, rows: Uint32Array): void {
    const [first, last] = [0, rows.length - 1].map((at) =>
      segment.open().keyOf(eventTable(segment.schema), rows[at]),
    );
    if (this.lastKey && compareKeys(this.lastKey, first) > 0) this.isInOrder = false;
    this.lastKey = last;
  }
}

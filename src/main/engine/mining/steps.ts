import { borrow } from '../store/arena';
import { idsOf, type CaseBlock } from './case-block';
import { BOUNDARY, type Tally } from './tally';

/** The rows of a tally's pairs that a block's cases count in, and their durations, on loan. NaN is no duration. */
export interface Steps {
  /** By the code of a type. */
  eventRows: Int32Array;
  /** By event: the relation or start that leads to it. */
  relations: Int32Array;
  /** By case. */
  ends: Int32Array;
  /** By event, if events have starts. */
  working?: Float64Array;
  /** By event, unless all are 0. That of a case's first event means nothing. */
  waiting?: Float64Array;
}

export function stepsOf(block: CaseBlock, tally: Tally): Steps {
  const { offsets, types } = block;
  const ids = idsOf(block, tally);
  const eventRows = borrow(Int32Array, ids.length);
  for (let code = 0; code < ids.length; code++)
    if (ids[code] >= 0) eventRows[code] = tally.eventRows[ids[code]];
  const relations = borrow(Int32Array, types.length);
  const ends = borrow(Int32Array, offsets.length - 1);
  const grid = tally.grid();
  for (let each = 0, event = 0; each < ends.length; each++) {
    let before = BOUNDARY;
    for (const end = offsets[each + 1] | 0; event < end; event++) {
      const type = ids[types[event]];
      relations[event] = grid.rowOf(before, type);
      before = type;
    }
    ends[each] = grid.rowOf(before, BOUNDARY);
  }
  return { eventRows, relations, ends, ...durationsOf(block) };
}

function durationsOf(block: CaseBlock): Pick<Steps, 'working' | 'waiting'> {
  if (block.isInstant) return {};
  const { starts } = block;
  const times = block.times();
  const waiting = borrow(Float64Array, times.length);
  // A chain's block times can go back.
  for (let event = 1; event < times.length; event++)
    waiting[event] = Math.max(0, times[event] - times[event - 1]);
  if (!starts) return { waiting };
  const working = borrow(Float64Array, times.length);
  for (let event = 0; event < times.length; event++) {
    working[event] = Math.max(0, times[event] - starts[event]);
    // Activities may overlap, and then nothing waits.
    waiting[event] = Math.max(0, waiting[event] - (working[event] || 0));
  }
  return { working, waiting };
}

/** Each event, each relation or start, and each end, with the event that dates it. */
export function eachStep(
  { offsets, types }: CaseBlock,
  { eventRows, relations, ends, working, waiting }: Steps,
  visit: (row: number, seconds: number, event: number) => void,
): void {
  for (let each = 0, event = 0; each < ends.length; each++) {
    for (const first = event; event < offsets[each + 1]; event++) {
      visit(eventRows[types[event]], working ? working[event] : NaN, event);
      visit(relations[event], event === first ? NaN : waiting ? waiting[event] : 0, event);
    }
    visit(ends[each], NaN, event - 1);
  }
}

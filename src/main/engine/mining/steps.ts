import { borrow } from '../store/arena';
import { consecutive } from '../store/row-numbers';
import { typeMapper, type CaseBlock } from './case-block';
import { PairTable } from './pair-table';
import { BOUNDARY, type Tally } from './tally';

/** With more possible pairs of types than this for each event, those that occur are numbered. */
const MOST_PAIRS_PER_EVENT = 1;

/** One sort of step that a block's cases take, on loan. Steps that count in one row of a tally have one id. */
export interface Steps {
  ids: Uint32Array;
  idCount: number;
  /** The row of the tally's pairs. */
  rowOf(id: number): number;
  /** Where each case's steps start. */
  offsets: Uint32Array;
  /** NaN where there is no duration. */
  seconds?: Float64Array;
  eventOf(step: number): number;
}

const itself = (step: number): number => step;

/** The events with their working times; the relations and starts that lead to them, with waiting times; the ends. */
export function stepsOf(block: CaseBlock, tally: Tally): Steps[] {
  const { offsets, types, typeCount: boundary } = block;
  const idOfType = typeMapper(block, (type) => tally.idOf(type));
  const idOf = (code: number): number => (code === boundary ? BOUNDARY : idOfType(code));
  const cases = offsets.length - 1;
  const side = boundary + 1;
  const previous = borrow(Uint32Array, types.length);
  const lasts = borrow(Uint32Array, cases);
  previous.set(types.subarray(0, -1), Math.min(1, types.length));
  for (let each = 0; each < cases; each++) {
    previous[offsets[each]] = boundary;
    lasts[each] = types[offsets[each + 1] - 1];
  }

  const met = side * side > types.length * MOST_PAIRS_PER_EVENT ? new PairTable(0) : undefined;
  const pairs = met ? numberPairs(previous, types, met) : spellPairs(previous, types, side);
  const rowOfPair = (id: number): number =>
    tally.pairs.rowOf(
      idOf(met ? met.firsts[id] : Math.floor(id / side)),
      idOf(met ? met.seconds[id] : id % side),
    );
  const { working, waiting } = durationsOf(block);
  const byEvent = { offsets, eventOf: itself };
  return [
    { ...byEvent, ids: types, idCount: side, rowOf: (code) => tally.eventRows[idOf(code)], seconds: working },
    { ...byEvent, ids: pairs, idCount: met?.length ?? side * side, rowOf: rowOfPair, seconds: waiting },
    {
      offsets: consecutive(0, cases + 1),
      eventOf: (each) => offsets[each + 1] - 1,
      ids: lasts,
      idCount: side,
      rowOf: (code) => tally.pairs.rowOf(idOf(code), BOUNDARY),
      seconds: undefined,
    },
  ];
}

// Both overwrite `firsts`.

function spellPairs(firsts: Uint32Array, seconds: Uint32Array, side: number): Uint32Array {
  for (let at = 0; at < firsts.length; at++) firsts[at] = Math.imul(firsts[at], side) + seconds[at];
  return firsts;
}

function numberPairs(firsts: Uint32Array, seconds: Uint32Array, met: PairTable): Uint32Array {
  for (let at = 0; at < firsts.length; at++) firsts[at] = met.rowOf(firsts[at], seconds[at]);
  return firsts;
}

function gapsOf(times: Float64Array): Float64Array {
  const gaps = borrow(Float64Array, times.length);
  for (let at = 0, before = 0; at < times.length; at++) {
    const time = times[at];
    gaps[at] = time - before;
    before = time;
  }
  return gaps;
}

function durationsOf(block: CaseBlock): { working?: Float64Array; waiting: Float64Array } {
  const { offsets, starts, types } = block;
  const times = block.isInstant ? undefined : block.times();
  const waiting = times ? gapsOf(times) : borrow(Float64Array, types.length).fill(0);
  for (let each = 0; each < offsets.length - 1; each++) waiting[offsets[each]] = NaN;
  if (!times || !starts) return { waiting };
  const working = borrow(Float64Array, times.length);
  for (let event = 0; event < times.length; event++) {
    working[event] = Math.max(0, times[event] - starts[event]);
    // Activities may overlap, and then nothing waits.
    waiting[event] = Math.max(0, waiting[event] - (working[event] || 0));
  }
  return { working, waiting };
}

export function eachStep(steps: Steps, visit: (row: number, seconds: number, step: number) => void): void {
  const { ids, seconds } = steps;
  const rows = borrow(Int32Array, steps.idCount).fill(-1);
  for (let step = 0; step < ids.length; step++) {
    const id = ids[step];
    if (rows[id] < 0) rows[id] = steps.rowOf(id);
    visit(rows[id], seconds ? seconds[step] : NaN, step);
  }
}

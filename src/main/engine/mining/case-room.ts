import type { Version } from '../query/version';
import { borrow, withArena } from '../store/arena';
import { keyOrder, pick } from '../store/batch-kernels';
import { consecutive } from '../store/row-numbers';

/** The columns of events that are being put in case order. */
export interface Room {
  types: Uint32Array;
  places: Uint32Array;
  times: Float64Array;
  starts?: Float64Array;
  /** The parts of the order key, or none if the events come in order. */
  keys: Float64Array[];
}

function doublesOf({ schema, record }: Version, withKeys: boolean): number {
  return 1 + Number(!!record.log?.hasStarts) + (withKeys ? schema.tables.length : 0);
}

export function roomBytes(version: Version, length: number, withKeys: boolean): number {
  return (length + 1) * 8 * (1 + doublesOf(version, withKeys));
}

/** For `length` events and one more. */
export function makeRoom(
  version: Version,
  length: number,
  withKeys: boolean,
  memory = new ArrayBuffer(roomBytes(version, length, withKeys)),
): Room {
  const size = length + 1;
  const [types, places] = [0, 1].map((at) => new Uint32Array(memory, at * size * 4, size));
  const [times, ...rest] = Array.from(
    { length: doublesOf(version, withKeys) },
    (_, at) => new Float64Array(memory, (at + 1) * size * 8, size),
  );
  return {
    types,
    places,
    times,
    starts: version.record.log?.hasStarts ? rest.shift() : undefined,
    keys: rest,
  };
}

/** Most cases are in order already, and short. Returns whether it changed anything. */
export function sortStretch(
  order: Uint32Array,
  from: number,
  to: number,
  compare: (a: number, b: number) => number,
): boolean {
  let at = from + 1;
  while (at < to && compare(order[at - 1], order[at]) < 0) at++;
  if (at < to) order.subarray(from, to).sort(compare);
  return at < to;
}

/** Sorts the events of each case by their keys, which stay as they were. The `offsets` count from `start`. */
export function sortCases(
  { types, places, times, starts, keys }: Room,
  start: number,
  offsets: Uint32Array,
): void {
  const length = offsets[offsets.length - 1];
  withArena(() => {
    const order = borrow(Uint32Array, length);
    order.set(consecutive(0, length));
    const compare = keyOrder(keys.map((key) => key.subarray(start)));
    let isChanged = false;
    for (let each = 1; each < offsets.length; each++)
      if (sortStretch(order, offsets[each - 1], offsets[each], compare)) isChanged = true;
    if (!isChanged) return;
    const sorted = borrow(Float64Array, length);
    for (const column of [types, places, times, starts])
      column?.set(pick(column.subarray(start), order, sorted), start);
  });
}

import { valueOf } from '../query/dimension';
import { borrow } from '../store/arena';
import type { Coded } from '../store/batch';
import { eventTable, KEY, type ColumnRef } from '../store/schema';
import type { Segment } from '../store/segment';
import type { TypeTable } from './type-table';

/** Some whole cases, each with its events in order. */
export interface CaseBlock {
  /** Where each case's events start, and where the last one's end. No case is empty. */
  offsets: Uint32Array;
  /** Codes, which `typeOf` turns into values in plain hex. */
  types: Uint32Array;
  typeCount: number;
  typeOf(code: number): string;
  /** Of a block that is a segment's events: the same as bytes. */
  activities?: Coded;
  /** Seconds, NaN where unknown. */
  times(): Float64Array;
  starts?: Float64Array;
  /** All events of a case happen at once, whether or not it is known when. */
  isInstant: boolean;
  places(): Uint32Array;
}

export function numbersOf(
  segment: Segment,
  rows: Uint32Array,
  ref: ColumnRef | undefined,
): Float64Array | undefined {
  const reader = segment.open();
  const column = ref && reader.column(ref.table, ref.column);
  if (!ref || column?.type !== 'number') return undefined;
  return column.values.gather(reader.ancestors(eventTable(segment.schema), rows, ref.table));
}

export function timesOf(segment: Segment, rows: Uint32Array): Float64Array {
  const seconds = numbersOf(segment, rows, segment.schema.time);
  const nanos = numbersOf(segment, rows, segment.schema.nanos);
  if (seconds && !nanos) return seconds;
  const times = borrow(Float64Array, rows.length);
  for (let i = 0; i < rows.length; i++)
    times[i] = seconds && nanos ? withFraction(seconds[i], nanos[i]) : NaN;
  return times;
}

/** NaN for an event that has none. */
export function startsOf(segment: Segment, rows: Uint32Array): Float64Array {
  return numbersOf(segment, rows, segment.schema.start) ?? borrow(Float64Array, rows.length).fill(NaN);
}

/** The parts of the events' order keys. */
export function keysOf(segment: Segment, rows: Uint32Array): Float64Array[] {
  return segment.schema.tables.map((_, table) => numbersOf(segment, rows, { table, column: KEY })!);
}

/** A double would round 23:59:59.9999999 up into the next day. */
function withFraction(seconds: number, nanos: number): number {
  const time = seconds + nanos / 1e9;
  return time < seconds + 1 ? time : time - (Math.abs(time) * Number.EPSILON) / 2;
}

/** Where cases are the rows of a table, a segment is in case order as it stands. */
export function blockOfSegment(
  segment: Segment,
  rows: Uint32Array,
  caseTable: number,
  activities: Coded,
  firstPlace: number,
): CaseBlock {
  const cases = segment.open().ancestors(eventTable(segment.schema), rows, caseTable);
  const offsets = borrow(Uint32Array, rows.length + 1);
  let count = 0;
  for (let i = 0, before = -1; i < rows.length; before = cases[i++] | 0) {
    offsets[count] = i;
    count += Number((cases[i] | 0) !== before);
  }
  offsets[count] = rows.length;
  return {
    offsets: offsets.subarray(0, count + 1),
    types: activities.codes,
    typeCount: activities.values.valid.length + 1,
    typeOf: (code) => valueOf(activities, code)?.toString('hex') ?? '',
    activities,
    times: () => timesOf(segment, rows),
    isInstant: true,
    places: () => rows.map((row) => firstPlace + row),
  };
}

/** A case runs from its first event's start, if it has one, to its last event. */
export function startOfCase({ starts }: CaseBlock, times: Float64Array, from: number): number {
  return starts && starts[from] < times[from] ? starts[from] : times[from];
}

export function secondsOfCase(block: CaseBlock, times: Float64Array, from: number, to: number): number {
  return block.isInstant ? 0 : times[to - 1] - startOfCase(block, times, from);
}

/** For each code, on loan, the id that the table gives its type, or -1 if no event has it. */
export function idsOf(block: CaseBlock, table: TypeTable): Int32Array {
  const { types, typeCount } = block;
  const ids = borrow(Int32Array, typeCount).fill(-1);
  const idOf = block.activities
    ? table.idsOf(block.activities)
    : (code: number) => table.idOf(block.typeOf(code));
  for (let event = 0; event < types.length; event++) ids[types[event]] = 0;
  for (let code = 0; code < typeCount; code++) if (ids[code] === 0) ids[code] = idOf(code);
  return ids;
}

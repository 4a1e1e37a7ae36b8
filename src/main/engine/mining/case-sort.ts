// Events are dealt by their case's fingerprint into parts that fit in memory, and each part is sorted by itself.
import type { Dimension } from '../query/dimension';
import { Places } from '../query/marks';
import type { Pace } from '../query/pace';
import { countEvents, scan } from '../query/scan';
import { borrow, withArena } from '../store/arena';
import { asBuffer, type BytesColumn } from '../store/batch';
import { BytesBuilder } from '../store/batch-builder';
import { gatherBytes, gatherNumbers, keyOrder, pick } from '../store/batch-kernels';
import { findDistinct } from '../store/dictionary';
import { fingerprint, mix } from '../store/fingerprint';
import { KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { numbersOf, timesOf, typeMapper, typesOf, type CaseBlock } from './case-block';
import type { Analysis } from './perspective';
import { Shelf, viewAs } from './shelf';
import { TypeTable } from './type-table';

/** A scan gives way between blocks, and a block's filtered copy has to fit in the arena. */
const BLOCK_EVENTS = 1 << 16;
const NO_NUMBERS = new Float64Array(0);

/** Tickets of the shelf, one for each segment, and how many events they hold. */
interface Part {
  pieces: number[];
  length: number;
}

/** With each case's value, and the parts of each event's order key. */
export interface SortedBlock extends CaseBlock {
  names: BytesColumn;
  keys: () => Float64Array[];
}

/** The selected events that have a case, about `count` of them, in blocks that may be kept without their `keys`. */
export async function* sortByCase(
  analysis: Analysis,
  cases: Dimension,
  count: number,
): AsyncGenerator<SortedBlock> {
  const parts = Array.from({ length: Math.ceil(count / analysis.settings.sortRows) || 1 }, (): Part => ({
    pieces: [],
    length: 0,
  }));
  const shelf = new Shelf(analysis.storage.directory, parts.length > 1);
  const typeTable = new TypeTable();
  try {
    await scan(analysis, (segment, rows) => deal(analysis, cases, segment, rows, typeTable, shelf, parts));
    const types = { typeCount: typeTable.types.length, typeOf: (id: number): string => typeTable.types[id] };
    const room = makeRoom(analysis, Math.max(...parts.map(({ length }) => length)));
    for (const part of parts) {
      for await (const block of sortPart(part, shelf, room, analysis.pace)) {
        yield { ...block, ...types, isInstant: false };
        if (analysis.pace.isDue()) await analysis.pace.rest();
      }
    }
  } finally {
    shelf.close();
  }
}

/** The same for a perspective whose cases are a dimension, as a log's always are. */
export async function* sortLog(analysis: Analysis): AsyncGenerator<SortedBlock> {
  const { cases } = analysis.perspective;
  if (typeof cases === 'number') throw new Error('These cases need no sorting.');
  yield* sortByCase(analysis, cases, await countEvents(analysis));
}

/** Positions in order of their id, ties in rising order, and where each id's start. */
function groupBy(ids: Uint32Array, idCount: number): { order: Uint32Array; offsets: Uint32Array } {
  const offsets = new Uint32Array(idCount + 2);
  for (let i = 0; i < ids.length; i++) offsets[ids[i] + 2]++;
  for (let id = 2; id < offsets.length; id++) offsets[id] += offsets[id - 1];
  const order = new Uint32Array(ids.length);
  for (let i = 0; i < ids.length; i++) order[offsets[ids[i] + 1]++] = i;
  return { order, offsets: offsets.subarray(0, idCount + 1) };
}

function deal(
  { version, perspective }: Analysis,
  dimension: Dimension,
  segment: Segment,
  rows: Uint32Array,
  typeTable: TypeTable,
  shelf: Shelf,
  parts: Part[],
): void {
  const { schema } = segment;
  const { codes, values } = dimension(segment, rows);
  const noCase = parts.length;
  const partOfName = borrow(Uint32Array, values.valid.length);
  for (let at = 0; at < partOfName.length; at++) {
    const print =
      parts.length > 1 ? mix(fingerprint(values.data, values.offsets[at], values.offsets[at + 1]) + 1) : 0;
    partOfName[at] = values.valid[at] ? print % parts.length : noCase;
  }
  const partOfEvent = borrow(Uint32Array, rows.length);
  for (let i = 0; i < rows.length; i++) partOfEvent[i] = codes[i] === 0 ? noCase : partOfName[codes[i] - 1];
  const [names, events] = [partOfName, partOfEvent].map((ids) => groupBy(ids, parts.length + 1));

  const activities = typesOf(perspective.activities(segment, rows));
  const typeId = typeMapper(activities, (type) => typeTable.idOf(type));
  const firstPlace = Places.of(version.segments).startOf(segment);
  const times = timesOf(segment, rows);
  const starts = version.record.log?.hasStarts ? numbersOf(segment, rows, schema.start) : undefined;
  const keys = schema.tables
    .map((_, table) => numbersOf(segment, rows, { table, column: KEY }))
    .filter((key) => !!key);
  const positionOfName = borrow(Uint32Array, partOfName.length);

  parts.forEach((part, index) => {
    const picks = events.order.subarray(events.offsets[index], events.offsets[index + 1]);
    const namePicks = names.order.subarray(names.offsets[index], names.offsets[index + 1]);
    const { length } = picks;
    if (length === 0) return;
    for (let at = 0; at < namePicks.length; at++) positionOfName[namePicks[at]] = at;
    withArena(() => {
      const [cases, types, places] = [0, 1, 2].map(() => borrow(Uint32Array, length));
      for (let at = 0; at < length; at++) {
        cases[at] = positionOfName[codes[picks[at]] - 1];
        types[at] = typeId(activities.types[picks[at]]);
        places[at] = firstPlace + rows[picks[at]];
      }
      const numbers = [times, starts, ...keys].map((all) =>
        all ? pick(all, picks, borrow(Float64Array, length)) : NO_NUMBERS,
      );
      const { offsets, data } = gatherBytes(values, namePicks);
      part.pieces.push(shelf.put([offsets, data, cases, types, places, ...numbers]));
    });
    part.length += length;
  });
}

/** The columns of one part. All parts use them in turn, since the collector is slow to free large arrays. */
interface Room {
  cases: Uint32Array;
  types: Uint32Array;
  places: Uint32Array;
  times: Float64Array;
  starts?: Float64Array;
  keys: Float64Array[];
}

function makeRoom({ version }: Analysis, length: number): Room {
  const [cases, types, places] = [0, 1, 2].map(() => new Uint32Array(length));
  const starts = version.record.log?.hasStarts ? new Float64Array(length) : undefined;
  const keys = version.schema.tables.map(() => new Float64Array(length));
  return { cases, types, places, times: new Float64Array(length), starts, keys };
}

/** Fills the room, and returns the names that its `cases` are positions in. */
async function loadPart({ pieces }: Part, shelf: Shelf, room: Room, pace: Pace): Promise<BytesColumn> {
  const names = new BytesBuilder();
  let [row, nameCount] = [0, 0];
  for (const ticket of pieces) {
    const [nameOffsets, nameData, cases, types, places, times, starts, ...keys] = shelf.take(ticket, {
      onLoan: true,
    });
    const positions = viewAs(Uint32Array, cases);
    for (let i = 0; i < positions.length; i++) room.cases[row + i] = nameCount + positions[i];
    room.types.set(viewAs(Uint32Array, types), row);
    room.places.set(viewAs(Uint32Array, places), row);
    room.times.set(viewAs(Float64Array, times), row);
    room.starts?.fill(NaN, row, row + positions.length).set(viewAs(Float64Array, starts), row);
    keys.forEach((key, level) => room.keys[level].set(viewAs(Float64Array, key), row));
    nameCount = names.setAll(nameCount, viewAs(Int32Array, nameOffsets), asBuffer(nameData));
    row += positions.length;
    if (pace.isDue()) await pace.rest();
  }
  return names.finish(nameCount);
}

async function* sortPart(
  part: Part,
  shelf: Shelf,
  room: Room,
  pace: Pace,
): AsyncGenerator<Omit<SortedBlock, 'typeCount' | 'typeOf' | 'isInstant'>> {
  const allNames = await loadPart(part, shelf, room, pace);
  const { types, places, times, starts, keys } = room;
  const { ids, firstRows, prints } = findDistinct(allNames);
  await pace.rest();
  const cases = room.cases.subarray(0, part.length);
  for (let i = 0; i < cases.length; i++) cases[i] = ids[cases[i]] - 1;
  const { order, offsets } = groupBy(cases, prints.length);
  const compare = keyOrder(keys);

  for (let next = 0; next < prints.length;) {
    const from = offsets[next];
    const ends = [0];
    const nameRows: number[] = [];
    for (; next < prints.length && offsets[next] - from < BLOCK_EVENTS; next++) {
      // A dictionary also holds the cases of events that are not selected.
      if (offsets[next] === offsets[next + 1]) continue;
      sortStretch(order, offsets[next], offsets[next + 1], compare);
      ends.push(offsets[next + 1] - from);
      nameRows.push(firstRows[next]);
    }
    const picks = order.subarray(from, offsets[next]);
    yield {
      offsets: Uint32Array.from(ends),
      types: pick(types, picks, new Uint32Array(picks.length)),
      times: constant(pick(times, picks, new Float64Array(picks.length))),
      starts: starts && pick(starts, picks, new Float64Array(picks.length)),
      places: constant(pick(places, picks, new Uint32Array(picks.length))),
      names: gatherBytes(allNames, Uint32Array.from(nameRows)),
      keys: () => keys.map((key) => gatherNumbers(key, picks)),
    };
  }
}

/** A closure made here holds its value and nothing else. */
function constant<T>(value: T): () => T {
  return () => value;
}

/** Most cases are in order already, and short. */
function sortStretch(
  order: Uint32Array,
  from: number,
  to: number,
  compare: (a: number, b: number) => number,
): void {
  let at = from + 1;
  while (at < to && compare(order[at - 1], order[at]) < 0) at++;
  if (at < to) order.subarray(from, to).sort(compare);
}

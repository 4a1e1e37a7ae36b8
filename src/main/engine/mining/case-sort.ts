// Events are dealt by their case's fingerprint into parts that fit in memory, and each part is sorted by itself.
import type { Dimension } from '../query/dimension';
import { Places } from '../query/marks';
import type { Pace } from '../query/pace';
import { countEvents, scan } from '../query/scan';
import { borrow, withArena } from '../store/arena';
import { viewOf, type BytesColumn } from '../store/batch';
import { gatherBytes, gatherNumbers, groupBy, keyOrder, pick } from '../store/batch-kernels';
import { fingerprints, mix } from '../store/fingerprint';
import type { Segment } from '../store/segment';
import { ValueSet } from '../store/value-set';
import { keysOf, startsOf, timesOf, type CaseBlock } from './case-block';
import { makeRoom, sortStretch, type Room } from './case-room';
import type { Analysis } from './perspective';
import { Shelf, viewAs } from './shelf';
import { TypeTable } from './type-table';

/** A scan gives way between blocks. */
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

/** The selected events that have a case, about `count` of them, in blocks that hold until the next. */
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
    const most = Math.max(...parts.map(({ length }) => length));
    const room = { ...makeRoom(analysis.version, most, true), cases: new Uint32Array(most) };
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

function deal(
  { version, perspective }: Analysis,
  dimension: Dimension,
  segment: Segment,
  rows: Uint32Array,
  typeTable: TypeTable,
  shelf: Shelf,
  parts: Part[],
): void {
  const { codes, values } = dimension(segment, rows);
  const noCase = parts.length;
  const partOfName = borrow(Uint32Array, values.valid.length);
  const prints = fingerprints(values);
  for (let at = 0; at < partOfName.length; at++)
    partOfName[at] = values.valid[at] ? mix(prints[at] + 1) % parts.length : noCase;
  const partOfEvent = borrow(Uint32Array, rows.length);
  for (let i = 0; i < rows.length; i++) partOfEvent[i] = codes[i] === 0 ? noCase : partOfName[codes[i] - 1];
  const [names, events] = [partOfName, partOfEvent].map((ids) => groupBy(ids, parts.length + 1));

  const activities = perspective.activities(segment, rows);
  const typeId = typeTable.idsOf(activities);
  const firstPlace = Places.of(version.segments).startOf(segment);
  const times = timesOf(segment, rows);
  const starts = version.record.log?.hasStarts ? startsOf(segment, rows) : undefined;
  const keys = keysOf(segment, rows);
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
        types[at] = typeId(activities.codes[picks[at]]);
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

/** All parts use one in turn, since the collector is slow to free large arrays. */
type PartRoom = Room & { cases: Uint32Array };

/** Fills the room, and returns the names that its `cases` are the ids of. */
async function loadPart({ pieces }: Part, shelf: Shelf, room: PartRoom, pace: Pace): Promise<BytesColumn> {
  const names = new ValueSet();
  let row = 0;
  for (const ticket of pieces) {
    const [nameOffsets, nameData, cases, types, places, times, starts, ...keys] = shelf.take(ticket, {
      onLoan: true,
    });
    const positions = viewAs(Uint32Array, cases);
    const offsets = viewAs(Int32Array, nameOffsets);
    const view = viewOf(nameData);
    const ids = new Uint32Array(offsets.length - 1).map((_, at) =>
      names.idOf(view, offsets[at], offsets[at + 1]),
    );
    pick(ids, positions, room.cases.subarray(row));
    room.types.set(viewAs(Uint32Array, types), row);
    room.places.set(viewAs(Uint32Array, places), row);
    room.times.set(viewAs(Float64Array, times), row);
    room.starts?.set(viewAs(Float64Array, starts), row);
    keys.forEach((key, level) => room.keys[level].set(viewAs(Float64Array, key), row));
    row += positions.length;
    if (pace.isDue()) await pace.rest();
  }
  return names.values;
}

async function* sortPart(
  part: Part,
  shelf: Shelf,
  room: PartRoom,
  pace: Pace,
): AsyncGenerator<Omit<SortedBlock, 'typeCount' | 'typeOf' | 'isInstant'>> {
  const allNames = await loadPart(part, shelf, room, pace);
  const { types, places, times, starts, keys } = room;
  const { length } = allNames.valid;
  const { order, offsets } = groupBy(room.cases.subarray(0, part.length), length);
  const compare = keyOrder(keys);

  for (let next = 0; next < length;) {
    const from = offsets[next];
    const ends = [0];
    const nameRows: number[] = [];
    for (; next < length && offsets[next] - from < BLOCK_EVENTS; next++) {
      // A dictionary also holds the cases of events that are not selected.
      if (offsets[next] === offsets[next + 1]) continue;
      sortStretch(order, offsets[next], offsets[next + 1], compare);
      ends.push(offsets[next + 1] - from);
      nameRows.push(next);
    }
    const picks = order.subarray(from, offsets[next]);
    yield {
      offsets: Uint32Array.from(ends),
      types: pick(types, picks, new Uint32Array(picks.length)),
      times: () => gatherNumbers(times, picks),
      starts: starts && gatherNumbers(starts, picks),
      places: () => pick(places, picks, new Uint32Array(picks.length)),
      names: gatherBytes(allNames, Uint32Array.from(nameRows)),
      keys: () => keys.map((key) => gatherNumbers(key, picks)),
    };
  }
}

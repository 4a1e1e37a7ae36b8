// Events are dealt by their case's fingerprint into parts that fit in memory, and each part is sorted by itself.
import type { Dimension } from '../query/dimension';
import { Places } from '../query/marks';
import { countEvents, scan } from '../query/scan';
import { borrow } from '../store/arena';
import { asBuffer, type BytesColumn } from '../store/batch';
import { concatBytes, gatherBytes, gatherNumbers, keyOrder, pick } from '../store/batch-kernels';
import { findDistinct } from '../store/dictionary';
import { fingerprint, mix } from '../store/fingerprint';
import { KEY } from '../store/schema';
import type { Segment } from '../store/segment';
import { numbersOf, timesOf, typeMapper, typesOf, type CaseBlock } from './case-block';
import type { Analysis } from './perspective';
import { Shelf } from './shelf';
import { TypeTable } from './type-table';

/** A scan gives way between blocks, and a block's filtered copy has to fit in the arena. */
const BLOCK_EVENTS = 1 << 17;

/** One segment's events in one part. `cases` are positions in `names`. */
interface Piece {
  length: number;
  names(): BytesColumn;
  cases(): Uint32Array;
  types(): Uint32Array;
  places(): Uint32Array;
  times(): Float64Array;
  starts?: () => Float64Array;
  /** The parts of the order key. */
  keys: (() => Float64Array)[];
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
  const parts = Array.from({ length: Math.ceil(count / analysis.settings.sortRows) || 1 }, (): Piece[] => []);
  const shelf = new Shelf(analysis.storage.directory, parts.length > 1);
  const typeTable = new TypeTable();
  try {
    await scan(analysis, (segment, rows) => deal(analysis, cases, segment, rows, typeTable, shelf, parts));
    const types = { typeCount: typeTable.types.length, typeOf: (id: number): string => typeTable.types[id] };
    for (const pieces of parts) {
      for (const block of sortPart(pieces.splice(0))) {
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
  parts: Piece[][],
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
  const starts = numbersOf(segment, rows, schema.start);
  const keys = schema.tables
    .map((_, table) => numbersOf(segment, rows, { table, column: KEY }))
    .filter((key) => !!key);
  const positionOfName = borrow(Uint32Array, partOfName.length);

  parts.forEach((pieces, part) => {
    const picks = events.order.subarray(events.offsets[part], events.offsets[part + 1]);
    const namePicks = names.order.subarray(names.offsets[part], names.offsets[part + 1]);
    const { length } = picks;
    if (length === 0) return;
    for (let at = 0; at < namePicks.length; at++) positionOfName[namePicks[at]] = at;
    const [cases, types, places] = [
      new Uint32Array(length),
      new Uint32Array(length),
      new Uint32Array(length),
    ];
    for (let at = 0; at < length; at++) {
      cases[at] = positionOfName[codes[picks[at]] - 1];
      types[at] = typeId(activities.types[picks[at]]);
      places[at] = firstPlace + rows[picks[at]];
    }
    const putNumbers = (all: Float64Array): (() => Float64Array) =>
      shelf.put(pick(all, picks, new Float64Array(length)), Float64Array);
    pieces.push({
      length,
      names: putBytes(shelf, gatherBytes(values, namePicks)),
      cases: shelf.put(cases, Uint32Array),
      types: shelf.put(types, Uint32Array),
      places: shelf.put(places, Uint32Array),
      times: putNumbers(times),
      starts: starts && putNumbers(starts),
      keys: keys.map(putNumbers),
    });
  });
}

function putBytes(shelf: Shelf, column: BytesColumn): () => BytesColumn {
  const offsets = shelf.put(column.offsets, Int32Array);
  const data = shelf.put<Uint8Array>(column.data, Uint8Array);
  const valid = shelf.put(column.valid, Uint8Array);
  return () => ({ offsets: offsets(), data: asBuffer(data()), valid: valid() });
}

function* sortPart(pieces: Piece[]): Generator<Omit<SortedBlock, 'typeCount' | 'typeOf' | 'isInstant'>> {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const join = <T extends Uint32Array | Float64Array>(
    all: T,
    column: (piece: Piece, at: number) => ArrayLike<number> | undefined,
  ): T => {
    let end = 0;
    pieces.forEach((piece, at) => all.set(column(piece, at) ?? [], (end += piece.length) - piece.length));
    return all;
  };
  const pieceNames = pieces.map((piece) => piece.names());
  const allNames = concatBytes(pieceNames);
  const { ids, firstRows, prints } = findDistinct(allNames);
  let namesBefore = 0;
  const cases = join(new Uint32Array(length), (piece, at) => {
    const positions = piece.cases();
    for (let i = 0; i < positions.length; i++) positions[i] = ids[namesBefore + positions[i]] - 1;
    namesBefore += pieceNames[at].valid.length;
    return positions;
  });
  const types = join(new Uint32Array(length), (piece) => piece.types());
  const places = join(new Uint32Array(length), (piece) => piece.places());
  const times = join(new Float64Array(length), (piece) => piece.times());
  const starts = pieces.some((piece) => piece.starts)
    ? join(new Float64Array(length).fill(NaN), (piece) => piece.starts?.())
    : undefined;
  const keys = (pieces[0]?.keys ?? []).map((_, part) =>
    join(new Float64Array(length), (piece) => piece.keys[part]()),
  );
  pieces.length = 0;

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

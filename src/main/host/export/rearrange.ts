// Events are quick to read a segment at a time, and slow in any other order. So each segment's are encoded together,
// in the order in which they are wanted, and put aside in chunks. The chunks of all segments are then merged.
import type { Analysis } from '../../engine/mining/perspective';
import { Shelf, viewAs } from '../../engine/mining/shelf';
import { Places } from '../../engine/query/marks';
import { asBuffer } from '../../engine/store/batch';
import type { Segment } from '../../engine/store/segment';
import { bytesOf, lengthOf, sliceCells, Splice, type Cells } from './cells';
import { Turns } from './turns';

const BATCH_BYTES = 2 * 2 ** 20;
const CHUNK_BYTES = { least: 16 * 1024, most: 256 * 1024, perColumn: 256 };
/** Of the cache's size: what chunks may take while they wait, and again while they are merged. */
const MEMORY_SHARE = 1 / 16;

/** Gives the places of events, in the order in which they are wanted. They are on loan. */
export type Sequence = (visit: (places: Uint32Array) => void) => Promise<void>;
export type EncodeRows = (segment: Segment, rows: Uint32Array) => AsyncIterable<Cells>;

/** Holds chunks in memory while they fit, and in a scratch file beyond that. */
class Chunks {
  private readonly inMemory: Shelf;
  private onDisk: Shelf | undefined;

  constructor(
    private readonly directory: string,
    private room: number,
  ) {
    this.inMemory = new Shelf(directory, false);
  }

  /** Returns a function that gives the chunk back, once. */
  put(cells: Cells): () => Cells {
    const held = bytesOf(cells) <= this.room ? bytesOf(cells) : 0;
    const shelf = held > 0 ? this.inMemory : (this.onDisk ??= new Shelf(this.directory, true));
    this.room -= held;
    return this.taker(
      shelf,
      shelf.put(cells.flatMap(({ offsets, data, valid }) => [offsets, data, valid])),
      held,
    );
  }

  close(): void {
    this.onDisk?.close();
  }

  /** A closure made here does not keep the cells. */
  private taker(shelf: Shelf, ticket: number, held: number): () => Cells {
    return () => {
      const arrays = shelf.take(ticket);
      this.room += held;
      return Array.from({ length: arrays.length / 3 }, (_, at) => ({
        offsets: viewAs(Int32Array, arrays[at * 3]),
        data: asBuffer(arrays[at * 3 + 1]),
        valid: viewAs(Uint8Array, arrays[at * 3 + 2]),
      }));
    };
  }
}

/** How far the merge has come in one segment. */
interface Cursor {
  /** The last is next. */
  chunks: (() => Cells)[] | undefined;
  cells: Cells;
  row: number;
  end: number;
  rowBytes: number;
  /** The splice that knows the current chunk, and under which number. */
  splice: Splice | undefined;
  source: number;
}

class Merge {
  splice = new Splice();
  private bytes = 0;
  private turn = 0;
  readonly cursors: Cursor[];

  constructor(segments: number) {
    this.cursors = Array.from({ length: segments }, () => ({
      chunks: undefined,
      cells: [],
      row: 0,
      end: 0,
      rowBytes: 0,
      splice: undefined,
      source: 0,
    }));
  }

  /** Uses up `turns`, but stops for a full batch, or to name a segment whose chunks it needs. */
  advance(turns: Uint32Array): 'done' | 'full' | number {
    const { splice } = this;
    while (this.turn < turns.length) {
      if (this.bytes >= BATCH_BYTES) return 'full';
      const cursor = this.cursors[turns[this.turn]];
      if (cursor.row === cursor.end) {
        const take = cursor.chunks?.pop();
        if (!take) return turns[this.turn];
        const cells = take();
        const end = lengthOf(cells);
        Object.assign(cursor, { cells, row: 0, end, rowBytes: bytesOf(cells) / end, splice: undefined });
      }
      if (cursor.splice !== splice) {
        cursor.splice = splice;
        cursor.source = splice.open(cursor.cells);
      }
      const count = Math.min(turns[this.turn + 1], cursor.end - cursor.row);
      splice.add(cursor.source, cursor.row, (cursor.row += count));
      this.bytes += count * cursor.rowBytes;
      if (cursor.row === cursor.end) cursor.cells = [];
      if ((turns[this.turn + 1] -= count) === 0) this.turn += 2;
    }
    this.turn = 0;
    return 'done';
  }

  takeBatch(): Cells {
    const cells = this.splice.finish();
    for (const cursor of this.cursors) cursor.splice = undefined;
    this.splice = new Splice();
    this.bytes = 0;
    return cells;
  }
}

function* cut(cells: Cells, chunkBytes: number): Generator<Cells> {
  const length = lengthOf(cells);
  const rows = Math.ceil((length * (chunkBytes + cells.length * CHUNK_BYTES.perColumn)) / bytesOf(cells));
  for (let from = 0; from < length; from += rows)
    yield sliceCells(cells, from, Math.min(length, from + rows));
}

export async function* rearrange(
  { version: { segments }, storage, settings }: Analysis,
  sequence: Sequence,
  encode: EncodeRows,
): AsyncGenerator<Cells> {
  const room = storage.cacheBytes * MEMORY_SHARE;
  const chunkBytes = Math.max(CHUNK_BYTES.least, Math.min(CHUNK_BYTES.most, room / segments.length));
  const shelf = new Shelf(storage.directory, Places.of(segments).length > settings.sortRows);
  const chunks = new Chunks(storage.directory, room);
  try {
    const order = new Turns(segments, shelf, settings.sortRows);
    await sequence((places) => order.add(places));
    order.flush();

    const merge = new Merge(segments.length);
    for (const ticket of order.turns) {
      const turns = order.take(ticket);
      for (let stop = merge.advance(turns); stop !== 'done'; stop = merge.advance(turns)) {
        if (stop === 'full') {
          yield merge.takeBatch();
          continue;
        }
        const own: (() => Cells)[] = [];
        for await (const cells of encode(segments[stop], order.rowsOf(stop)))
          for (const chunk of cut(cells, chunkBytes)) own.push(chunks.put(chunk));
        merge.cursors[stop].chunks = own.reverse();
      }
    }
    if (merge.splice.length > 0) yield merge.takeBatch();
  } finally {
    chunks.close();
    shelf.close();
  }
}

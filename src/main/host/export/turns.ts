import { viewAs, type Shelf } from '../../engine/mining/shelf';
import { Places } from '../../engine/query/marks';
import { asBuffer } from '../../engine/store/batch';
import type { Segment } from '../../engine/store/segment';

/** Segments are looked up by a place's upper bits. */
const PLACE_SHIFT = 10;

/** A sequence of places, split into the rows of each segment and the turns that the segments take. */
export class Turns {
  /** Tickets. Each turn is a segment's position and a count of its events. */
  readonly turns: number[] = [];
  private readonly rows: number[][];
  private readonly starts: Float64Array;
  private readonly firstSegments: Uint32Array;
  private readonly waiting: Uint32Array;
  private length = 0;

  constructor(
    segments: readonly Segment[],
    private readonly shelf: Shelf,
    heldRows: number,
  ) {
    const places = Places.of(segments);
    this.rows = segments.map(() => []);
    this.starts = Float64Array.from([...segments.map((segment) => places.startOf(segment)), places.length]);
    this.waiting = new Uint32Array(Math.max(1, Math.min(heldRows, places.length)));
    let segment = 0;
    this.firstSegments = new Uint32Array(Math.ceil(places.length / 2 ** PLACE_SHIFT)).map((_, upper) => {
      while (this.starts[segment + 1] <= upper * 2 ** PLACE_SHIFT) segment++;
      return segment;
    });
  }

  add(places: Uint32Array): void {
    for (let from = 0; from < places.length;) {
      const taken = places.subarray(from, from + this.waiting.length - this.length);
      this.waiting.set(taken, this.length);
      from += taken.length;
      if ((this.length += taken.length) === this.waiting.length) this.flush();
    }
  }

  flush(): void {
    const { starts, firstSegments, waiting, length } = this;
    const turns = new Uint32Array(length * 2);
    const ends = new Uint32Array(this.rows.length + 1);
    let count = 0;
    for (let at = 0; at < length; at++) {
      let segment = firstSegments[waiting[at] >>> PLACE_SHIFT];
      while (starts[segment + 1] <= waiting[at]) segment++;
      if (count === 0 || turns[count - 2] !== segment) turns[(count += 2) - 2] = segment;
      turns[count - 1]++;
      ends[segment + 1]++;
    }
    for (let segment = 1; segment < ends.length; segment++) ends[segment] += ends[segment - 1];
    const rows = new Uint32Array(length);
    for (let turn = 0, at = 0; turn < count; turn += 2) {
      const segment = turns[turn];
      for (const end = at + turns[turn + 1]; at < end; at++)
        rows[ends[segment]++] = waiting[at] - starts[segment];
    }
    this.rows.forEach((tickets, segment) => {
      const own = rows.subarray(segment > 0 ? ends[segment - 1] : 0, ends[segment]);
      if (own.length > 0) tickets.push(this.shelf.put([own]));
    });
    this.turns.push(this.shelf.put([turns.subarray(0, count)]));
    this.length = 0;
  }

  take(ticket: number): Uint32Array {
    return viewAs(Uint32Array, this.shelf.take(ticket)[0]);
  }

  /** Once for each segment. */
  rowsOf(segment: number): Uint32Array {
    const pieces = this.rows[segment].map((ticket) => asBuffer(this.take(ticket)));
    return viewAs(Uint32Array, Buffer.concat(pieces));
  }
}

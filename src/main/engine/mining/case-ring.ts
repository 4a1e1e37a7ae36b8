// The second pass: each event is put in its case's place. Cases lie in order of appearance in a ring, which holds
// only those from the earliest unfinished one to the latest that has begun.
import { Places } from '../query/marks';
import { atOnce } from '../store/absent-bytes';
import { borrow, withArena } from '../store/arena';
import type { Segment } from '../store/segment';
import { keysOf, startsOf, type CaseBlock } from './case-block';
import type { Census, Visit } from './case-census';
import type { CaseNumbers } from './case-numbers';
import { sortCases, makeRoom, roomBytes, type Room } from './case-room';
import type { Analysis } from './perspective';
import { Spare } from './spare';
import { TypeTable } from './type-table';

/** A block and what is worked out from it stay in the processor's cache. */
const BLOCK_EVENTS = 1 << 14;
const spare = new Spare();

/** Cases by their positions in the census's order. */
interface Block {
  firstCase: number;
  endCase: number;
  events: number;
  /** The visit after which it and all blocks before it are whole. */
  lastVisit: number;
  /** In the ring. */
  start: number;
}

function cutBlocks({ counts, order, cases }: Census, mostEvents: number): Block[] {
  const blocks: Block[] = [];
  for (let at = 0, lastVisit = 0; at < cases;) {
    const firstCase = at;
    let events = 0;
    for (; at < cases && events < mostEvents; at++) {
      events += counts[order[at] * 2];
      lastVisit = Math.max(lastVisit, counts[order[at] * 2 + 1]);
    }
    blocks.push({ firstCase, endCase: at, events, lastVisit, start: 0 });
  }
  return blocks;
}

/** Gives each block its start, and returns the length of the ring. */
function placeBlocks(blocks: Block[], visits: Visit[]): number {
  let [begun, ended, held, most] = [0, 0, 0, 0];
  visits.forEach(({ casesSoFar }, visit) => {
    while (begun < blocks.length && blocks[begun].firstCase < casesSoFar) held += blocks[begun++].events;
    most = Math.max(most, held);
    while (ended < begun && blocks[ended].lastVisit <= visit) held -= blocks[ended++].events;
  });
  // A block is never cut, so the end of the ring may go unused.
  const length = most + blocks.reduce((largest, { events }) => Math.max(largest, events), 0);
  let [next, used] = [0, 0];
  for (const block of blocks) {
    block.start = next + block.events > length ? 0 : next;
    next = block.start + block.events;
    used = Math.max(used, next);
  }
  return used;
}

export class CaseRing {
  private readonly typeTable = new TypeTable();
  private readonly blocks: Block[];
  private readonly length: number;
  private room!: Room;
  private emitted = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly census: Census,
    private readonly numbers: CaseNumbers,
  ) {
    this.blocks = cutBlocks(census, Math.min(BLOCK_EVENTS, analysis.settings.sortRows));
    this.length = placeBlocks(this.blocks, census.visits);
  }

  get bytes(): number {
    return roomBytes(this.analysis.version, this.length, !this.census.isInOrder);
  }

  async run(visit: (block: CaseBlock) => void): Promise<void> {
    const { analysis, census, blocks } = this;
    const { pace } = analysis;
    const memory = spare.take(this.bytes);
    this.room = makeRoom(analysis.version, this.length, !census.isInOrder, memory);
    this.countsToPositions();
    for (const [at, each] of census.visits.entries()) {
      await atOnce(() => withArena(() => this.put(each.segment, each.rows())), pace.signal);
      do {
        if (blocks[this.emitted]?.lastVisit <= at) withArena(() => visit(this.take(blocks[this.emitted++])));
        if (pace.isDue()) await pace.rest((at + 1) / census.visits.length);
      } while (blocks[this.emitted]?.lastVisit <= at);
    }
    spare.give(memory);
  }

  /** From here on a case's count is where its next event goes. */
  private countsToPositions(): void {
    const { counts, order } = this.census;
    for (const { firstCase, endCase, start } of this.blocks) {
      for (let at = firstCase, next = start; at < endCase; at++) {
        const count = counts[order[at] * 2];
        counts[order[at] * 2] = next;
        next += count;
      }
    }
  }

  private put(segment: Segment, rows: Uint32Array): void {
    // This cannot be done again.
    segment.requireWhole();
    const { version, perspective } = this.analysis;
    const { room } = this;
    const activities = perspective.activities(segment, rows);
    const positions = nextPositions(this.numbers.numbersOf(segment, rows), this.census.counts, this.length);
    scatterTypes(activities.codes, this.typeTable.allIdsOf(activities), positions, room.types);
    scatter(this.numbers.timesOf(segment, rows), positions, room.times);
    scatterPlaces(rows, Places.of(version.segments).startOf(segment), positions, room.places);
    if (room.starts) scatter(startsOf(segment, rows), positions, room.starts);
    if (room.keys.length > 0)
      keysOf(segment, rows).forEach((key, at) => scatter(key, positions, room.keys[at]));
  }

  private take({ firstCase, endCase, start, events }: Block): CaseBlock {
    const { counts, order } = this.census;
    const { room, typeTable } = this;
    const offsets = borrow(Uint32Array, endCase - firstCase + 1).fill(0, 0, 1);
    for (let at = firstCase; at < endCase; at++) offsets[at - firstCase + 1] = counts[order[at] * 2] - start;
    if (room.keys.length > 0) sortCases(room, start, offsets);
    const end = start + events;
    return {
      offsets,
      types: room.types.subarray(start, end),
      typeCount: typeTable.types.length,
      typeOf: (id) => typeTable.types[id],
      times: () => room.times.subarray(start, end),
      starts: room.starts?.subarray(start, end),
      isInstant: false,
      places: () => room.places.subarray(start, end),
    };
  }
}

/** An event with no case goes to the position `aside`, which no block has. */
function nextPositions(numbers: Uint32Array, next: Uint32Array, aside: number): Uint32Array {
  const positions = borrow(Uint32Array, numbers.length);
  for (let i = 0; i < numbers.length; i++) {
    const at = numbers[i] << 1;
    positions[i] = at === 0 ? aside : next[at]++;
  }
  return positions;
}

function scatterTypes(codes: Uint32Array, ids: Uint32Array, positions: Uint32Array, into: Uint32Array): void {
  for (let i = 0; i < positions.length; i++) into[positions[i]] = ids[codes[i]];
}

function scatterPlaces(rows: Uint32Array, first: number, positions: Uint32Array, into: Uint32Array): void {
  for (let i = 0; i < positions.length; i++) into[positions[i]] = first + rows[i];
}

function scatter(values: Float64Array, positions: Uint32Array, into: Float64Array): void {
  for (let i = 0; i < positions.length; i++) into[positions[i]] = values[i];
}

import { eachCaseBlock } from '../../engine/mining/case-order';
import { requireEvents } from '../../engine/mining/counted';
import { havingValue } from '../../engine/query/dimension';
import { Places } from '../../engine/query/marks';
import { readPageOfEvents } from '../../engine/query/page';
import { allOf } from '../../engine/query/predicate';
import { fetching } from '../../engine/store/absent-bytes';
import { withArena } from '../../engine/store/arena';
import { eventTable } from '../../engine/store/schema';
import type { Selection } from '../selection';
import { inChainOrder, matchingEvents, windowsOf, type Run } from '../serving/chain-order';
import { TextBytes } from '../text-bytes';
import type { Cells } from './cells';
import { Frame } from './frame';
import { rearrange, type EncodeRows, type Sequence } from './rearrange';
import { TooManyRows } from './texts';
import type { Encoder, Order } from './view';

/** About what a frame's cells take. Hex is twice as long as what is stored, and a cell has a code and an offset. */
const FRAME_BYTES = 8 * 2 ** 20;
const CELL_BYTES = 8;
const PAGE_EVENTS = 2 ** 14;
/** A chain's segments that take more turns than this each are too interleaved to be read in step. */
const MOST_TURNS = 4;

function inFrames({ pace }: Selection, encode: Encoder, columns: number): EncodeRows {
  const out = new TextBytes();
  return async function* (segment, rows) {
    const { batchBytes, storedRows } = segment.entry;
    const rowBytes = (2 * batchBytes) / storedRows[eventTable(segment.schema)] + columns * CELL_BYTES;
    let size = Math.ceil(rows.length / Math.ceil((rows.length * rowBytes) / FRAME_BYTES));
    for (let from = 0; from < rows.length;) {
      const some = rows.subarray(from, from + size);
      const read = (): Cells => {
        segment.requireWhole();
        out.length = 0;
        return withArena(() => encode(new Frame(segment, some, out)));
      };
      const cells = await fetching(read, pace.signal).catch((error: unknown) => {
        if (!(error instanceof TooManyRows)) throw error;
      });
      if (cells) {
        yield cells;
        from += some.length;
      } else size = Math.ceil(some.length / 4);
      await pace.rest();
    }
  };
}

function withCases(selection: Selection): Selection {
  const { perspective, predicate } = selection;
  const { cases, caseKey } = perspective;
  if (!caseKey || typeof cases === 'number') return selection;
  const hasCase = havingValue(cases, (value) => value !== null && perspective.nameCase(value) !== '');
  return { ...selection, predicate: allOf(predicate, hasCase) };
}

async function* chainByTime(selection: Selection, encode: EncodeRows): AsyncGenerator<Cells> {
  const { version } = selection;
  const places = Places.of(version.segments);
  for (const window of version.span ? windowsOf(version, version.span) : []) {
    const found = await matchingEvents(selection, window);
    const runs: Run[] = [];
    for await (const run of inChainOrder(found, eventTable(version.schema))) runs.push(run);
    if (runs.length <= found.size * MOST_TURNS) {
      for (const { segment, rows } of runs) yield* encode(segment, rows);
      continue;
    }
    const sequence: Sequence = async (visit) => {
      for (const { segment, rows } of runs) visit(rows.map((row) => places.startOf(segment) + row));
    };
    yield* rearrange(selection, sequence, encode);
  }
}

function logByTime(selection: Selection): Sequence {
  const places = Places.of(selection.version.segments);
  return async (visit) => {
    let cursor: string | null = null;
    do {
      const page: Awaited<ReturnType<typeof readPageOfEvents>> = await readPageOfEvents(selection, {
        limit: PAGE_EVENTS,
        oldestFirst: true,
        cursor,
      });
      visit(Uint32Array.from(page.events, ({ segment, row }) => places.startOf(segment) + row));
      cursor = page.next;
    } while (cursor !== null);
  };
}

/** The selected events that have a case, encoded. `columns` is about how many the encoder reads. */
export function encodedRows(
  selection: Selection,
  order: Order,
  encoder: Encoder,
  columns: number,
): AsyncIterable<Cells> {
  const { version, perspective } = selection;
  requireEvents(version, 'export of events');
  const encode = inFrames(selection, encoder, columns);
  // Where the case is the transaction, the two orders are one.
  if (order === 'case' && typeof perspective.cases !== 'number')
    return rearrange(
      selection,
      (visit) => eachCaseBlock(selection, (block) => visit(block.places())),
      encode,
    );
  if (version.record.kind === 'log') return rearrange(selection, logByTime(withCases(selection)), encode);
  return chainByTime(withCases(selection), encode);
}

// The lines of a stream: one for each block that has something to show, and one for the last block scanned.
import { extend, firstWhere, type Range } from '../../../shared/ranges';
import type { StreamQuery } from '../../../shared/stream-query';
import { findRow } from '../../engine/query/lookup';
import { isEverything, type Predicate } from '../../engine/query/predicate';
import { sieveFor } from '../../engine/query/sieve';
import { fetching } from '../../engine/store/absent-bytes';
import { rowNumbers } from '../../engine/store/row-numbers';
import type { Segment } from '../../engine/store/segment';
import type { SegmentReader } from '../../engine/store/segment-reader';
import { BLOCKS, EVENTS, TRANSACTIONS } from '../../kinds/evm/schema';
import { inChainOrder, matchingEvents, windowsOf, type RowsBySegment } from './chain-order';
import { STREAM_FIELDS } from './evm-fields';
import { objectWriter, writeList, writeRuns, type JsonFields, type RowWriter } from './json-columns';
import { jsonText } from './json-bytes';
import type { Reading } from './open-replies';
import type { Wanted } from './stream-requests';

/** A reply ends after the line that passes either, so that a client soon learns of a fork and of its progress. */
const REPLY_LENGTH = 20 * 2 ** 20;
const REPLY_MS = 10_000;

const NO_ROWS: Uint32Array = new Uint32Array(0);

/** For each table, the rows to send. */
type Chosen = Uint32Array[];

function union(...lists: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all.sort().filter((row, at) => at === 0 || row !== all[at - 1]);
}

function eventsOf(reader: SegmentReader, transactions: Uint32Array): Uint32Array {
  const ranges: Range[] = [];
  for (const row of transactions) extend(ranges, row);
  return rowNumbers(reader.descendants(TRANSACTIONS, ranges, EVENTS));
}

async function choose(
  reading: Reading,
  wanted: Wanted,
  includeAllBlocks: boolean,
  window: Range,
): Promise<Map<Segment, Chosen>> {
  const events = async (predicate: Predicate | undefined): Promise<RowsBySegment | undefined> =>
    predicate && matchingEvents({ ...reading, predicate }, window);
  const logs = await events(wanted.logs);
  const withTransaction = await events(wanted.logsWithTransaction);
  const withSiblings = await events(wanted.logsWithSiblings);

  const chooseIn = (segment: Segment): Chosen => {
    const reader = segment.open();
    const rowsOf = (table: number): Uint32Array => rowNumbers(segment.rowsOfGroups(table, [window]));
    const matching = (predicate: Predicate | undefined): Uint32Array => {
      if (!predicate) return NO_ROWS;
      const rows = rowsOf(TRANSACTIONS);
      return isEverything(predicate) ? rows : sieveFor(predicate, segment, TRANSACTIONS)(rows);
    };
    const parents = (found: RowsBySegment | undefined): Uint32Array =>
      reader.ancestors(EVENTS, found?.get(segment) ?? NO_ROWS, TRANSACTIONS);
    const whole = union(matching(wanted.transactionsWithLogs), parents(withSiblings));
    const eventRows = union(logs?.get(segment) ?? NO_ROWS, eventsOf(reader, whole));
    const transactionRows = union(matching(wanted.transactions), parents(withTransaction));
    const blockRows = includeAllBlocks
      ? rowsOf(BLOCKS)
      : union(
          reader.ancestors(EVENTS, eventRows, BLOCKS),
          reader.ancestors(TRANSACTIONS, transactionRows, BLOCKS),
        );
    return [blockRows, transactionRows, eventRows];
  };

  const chosen = new Map<Segment, Chosen>();
  for (const segment of reading.version.segmentsIn(...window)) {
    if (!includeAllBlocks && !wanted.transactions && !logs?.has(segment)) continue;
    chosen.set(segment, await fetching(() => chooseIn(segment)));
    if (reading.pace.isDue()) await reading.pace.rest();
  }
  return chosen;
}

function selected(stored: JsonFields, selection: Record<string, boolean>): JsonFields {
  return Object.fromEntries(Object.entries(stored).filter(([name]) => selection[name]));
}

function lineWriter(segment: Segment, { fields }: StreamQuery, chosen: Chosen = []): RowWriter {
  const reader = segment.open();
  const header = objectWriter(
    reader,
    BLOCKS,
    selected(STREAM_FIELDS.block, { ...fields.block, number: true }),
  );
  const collection = (name: string, table: number, ofItem: JsonFields): RowWriter => {
    const rows = chosen[table] ?? NO_ROWS;
    const blocks = reader.ancestors(table, rows, BLOCKS);
    const write = objectWriter(reader, table, ofItem);
    const firstFrom = (block: number): number => firstWhere(rows.length, (at) => blocks[at] >= block);
    return (block, out) => {
      const own = rows.subarray(firstFrom(block), firstFrom(block + 1));
      if (own.length === 0) return;
      out.ascii(`,"${name}":`);
      writeList(own, write, out);
    };
  };
  const transactions = collection(
    'transactions',
    TRANSACTIONS,
    selected(STREAM_FIELDS.transaction, fields.transaction),
  );
  const logs = collection('logs', EVENTS, selected(STREAM_FIELDS.log, fields.log));
  return (block, out) => {
    out.ascii('{"header":');
    for (const write of [header, transactions, logs]) write(block, out);
    out.ascii('}\n');
  };
}

/** The line of a block that was scanned and had nothing to show, or nothing if it had a line. */
function cursorLine(
  { version }: Reading,
  query: StreamQuery,
  chosen: Map<Segment, Chosen>,
  number: number,
): string {
  const block = findRow(version, [number]);
  if (!block) return `{"header":{"number":${number}}}\n`;
  const { segment, row } = block;
  return chosen.get(segment)?.[BLOCKS].at(-1) === row
    ? ''
    : jsonText((out) => lineWriter(segment, query)(row, out));
}

export async function* writeLines(
  reading: Reading,
  query: StreamQuery,
  wanted: Wanted,
  range: Range,
): AsyncGenerator<string> {
  const deadline = performance.now() + REPLY_MS;
  let length = 0;
  for (const window of windowsOf(reading.version, range)) {
    const chosen = await choose(reading, wanted, query.includeAllBlocks, window);
    const blocks = new Map(Array.from(chosen, ([segment, rows]) => [segment, rows[BLOCKS]]));
    const writerFor = (segment: Segment): RowWriter => lineWriter(segment, query, chosen.get(segment));
    for await (const piece of writeRuns(inChainOrder(blocks, BLOCKS), writerFor)) {
      yield piece;
      length += piece.length;
      if (length >= REPLY_LENGTH) return;
      if (reading.pace.isDue()) await reading.pace.rest();
    }
    if (window[1] === range[1] || performance.now() > deadline) {
      yield await fetching(() => cursorLine(reading, query, chosen, window[1]));
      return;
    }
  }
}

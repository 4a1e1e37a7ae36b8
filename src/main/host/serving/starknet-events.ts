import { subtract, type Range } from '../../../shared/ranges';
import { readPageOfEvents } from '../../engine/query/page';
import { findKeys } from '../../engine/query/plan';
import { allOf, type Predicate } from '../../engine/query/predicate';
import type { Version } from '../../engine/query/version';
import { rowNumbers } from '../../engine/store/row-numbers';
import { KEY, type ColumnRef } from '../../engine/store/schema';
import type { StoredRow } from '../../engine/store/stored-row';
import { BLOCK_HASH, BLOCKS, EMITTER, EVENTS, ofEvent, TRANSACTIONS } from '../../kinds/chain/tables';
import { feltText, shortForm, shortForms } from '../../kinds/starknet/felt';
import { DATA, KEYS, LATER_KEYS } from '../../kinds/starknet/schema';
import { inBlocks, type Run } from './chain-order';
import {
  bytesField,
  listField,
  decimalField,
  objectWriter,
  writeRuns,
  type JsonField,
  type JsonFields,
} from './json-columns';
import { JsonText, type RpcMethod } from './json-rpc';
import { notStored } from './not-stored';
import type { Reading } from './open-replies';
import { readEventFilter, starknetError, type BlockName, type EventFilter } from './starknet-params';
import { readToken, writeToken } from './starknet-tokens';

const feltField = (table: number, column: string): JsonField =>
  bytesField(table, column, (hex) => `"${shortForm(hex)}"`);

const KEY_FIELDS = [
  ...KEYS.map((column) => feltField(EVENTS, column)),
  bytesField(EVENTS, LATER_KEYS.column, (hex) => JSON.stringify(shortForms(hex)).slice(1, -1)),
];

const EVENT: JsonFields = {
  block_number: decimalField(BLOCKS, KEY),
  block_hash: feltField(BLOCKS, 'hash'),
  transaction_index: decimalField(TRANSACTIONS, KEY),
  transaction_hash: feltField(TRANSACTIONS, 'hash'),
  event_index: decimalField(EVENTS, KEY),
  from_address: feltField(EVENTS, EMITTER.column),
  keys: listField(EVENTS, KEY_FIELDS),
  data: bytesField(EVENTS, DATA.column, (hex) => JSON.stringify(shortForms(hex))),
};

/** By the status of stored blocks, and by what a node has said since. -1 if there is none. */
function lastAcceptedOnL1({ record, newestFirst }: Version): number {
  let last = record.finalized?.number ?? -1;
  for (const segment of newestFirst) {
    if (segment.entry.last <= last) break;
    const reader = segment.open();
    const column = reader.column(BLOCKS, 'acceptedOnL1');
    if (column.type !== 'number') continue;
    const row = rowNumbers(segment.visibleRows(BLOCKS)).findLast((each) => column.values.at(each) === 1);
    if (row !== undefined) last = Math.max(last, reader.keys[BLOCKS].at(row));
  }
  return last;
}

async function numberOf(name: BlockName, head: number, { version, pace }: Reading): Promise<number> {
  if (name === 'latest') return head;
  if (name === 'l1_accepted') {
    const accepted = lastAcceptedOnL1(version);
    if (accepted >= 0) return Math.min(accepted, head);
    throw starknetError(24, 'No source has said which block is accepted on L1.');
  }
  if (typeof name === 'string') return head + 1;
  if ('block_number' in name) return name.block_number;
  const [hit] = await findKeys(version, BLOCK_HASH, [name.block_hash], pace);
  if (hit) return hit.segment.open().keys[BLOCKS].at(hit.row);
  throw starknetError(24, `The dataset has no block ${feltText(name.block_hash)}.`);
}

/** The blocks that are left to search, all of which are stored. It runs backwards if there are none. */
async function rangeOf(filter: EventFilter, resumesAt: number | undefined, reading: Reading): Promise<Range> {
  const { version } = reading;
  if (!version.span) throw starknetError(24, 'The dataset has no blocks yet.');
  const [, head] = version.span;
  // "latest" may have moved on since the first page.
  const from = resumesAt ?? (await numberOf(filter.from_block, head, reading));
  const to = await numberOf(filter.to_block, head, reading);
  const isTagged = typeof filter.to_block === 'string';
  // A client that polls asks for the block after the head. Anything further on is history that the dataset lacks.
  const isEmpty = from > head && isTagged ? from === head + 1 : from > to;
  if (isEmpty) return [from, from - 1];
  // As on a node, a range that starts on the chain ends at the head.
  const range: Range = [from, from > head ? Math.max(from, to) : Math.min(to, head)];
  const gaps = subtract([range], version.complete(EVENTS));
  if (gaps.length > 0) throw notStored(version, 'the events of', gaps);
  return range;
}

function predicateOf({ address, keys }: EventFilter): Predicate {
  const oneOf = (ref: ColumnRef, values: Buffer[]): Predicate[] =>
    values.length > 0 ? [{ op: 'oneOf', ref, values }] : [];
  return allOf(...oneOf(EMITTER, address), ...keys.flatMap((values, at) => oneOf(ofEvent(KEYS[at]), values)));
}

async function* runsOf(events: StoredRow[]): AsyncGenerator<Run> {
  for (let start = 0, end = 1; start < events.length; end++) {
    const { segment } = events[start];
    if (events[end]?.segment === segment) continue;
    yield { segment, rows: Uint32Array.from(events.slice(start, end), ({ row }) => row) };
    start = end;
  }
}

async function* writePage(events: StoredRow[], token: string | null): AsyncGenerator<string> {
  yield '{"events":[';
  yield* writeRuns(runsOf(events), (segment) => objectWriter(segment.open(), EVENTS, EVENT), ',');
  yield token ? `],"continuation_token":"${token}"}` : ']}';
}

export const getEvents: RpcMethod = async (params, reading) => {
  const filter = readEventFilter(params);
  const resumed = readToken(reading.version, filter);
  const range = await rangeOf(filter, resumed?.block, reading);
  if (range[0] > range[1]) return { events: [] };
  const { events, next } = await readPageOfEvents(
    { ...reading, predicate: inBlocks(range, predicateOf(filter)) },
    { limit: filter.chunk_size, oldestFirst: true, cursor: resumed?.cursor },
  );
  return new JsonText(writePage(events, next && writeToken(filter, next)));
};

// eth_getLogs, as geth answers it.
import type { Range } from '../../../shared/ranges';
import { allOf, EVERYTHING, type Predicate } from '../../engine/query/predicate';
import type { Query } from '../../engine/query/scan';
import type { Segment } from '../../engine/store/segment';
import { BLOCKS, EVENTS, TOPICS } from '../../kinds/evm/schema';
import { inChainOrder, matchingEvents, windowsOf, type Run } from './chain-order';
import {
  badArgument,
  blockNumberOf,
  headOf,
  missingHistory,
  positional,
  readBlockName,
  readBytes,
  readHash,
  SERVER_ERROR,
  unexpected,
} from './eth-params';
import { rowWithHash } from './eth-rows';
import { RPC_FIELDS } from './evm-fields';
import { objectWriter, writeRuns, type RowWriter } from './json-columns';
import { INVALID_PARAMS, isRecord, JsonText, RpcError, type RpcParams } from './json-rpc';
import { findLogGaps } from './log-gaps';
import type { Reading } from './open-replies';

/** Addresses, or topics at one position. */
const MAX_ALTERNATIVES = 1000;

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

function oneOf(column: string, values: Buffer[]): Predicate {
  return values.length > 0 ? { op: 'oneOf', ref: { table: EVENTS, column }, values } : EVERYTHING;
}

function addressTest(address: unknown): Predicate {
  const listed = asList(address);
  if (listed.length > MAX_ALTERNATIVES)
    throw new RpcError(SERVER_ERROR, 'exceed max addresses or topics per search position');
  const values = listed.map((value) => readBytes(0, value, 20, 'an address'));
  return oneOf('address', values);
}

function topicTests(topics: unknown): Predicate[] {
  if (topics != null && !Array.isArray(topics)) throw unexpected(0, topics, 'a list of topics');
  const positions = asList(topics).map(asList);
  if (positions.length > TOPICS.length || positions.some(({ length }) => length > MAX_ALTERNATIVES))
    throw badArgument(0, 'exceed max topics');
  return positions.map((listed, at): Predicate => {
    const values = listed
      .filter((value) => value !== null)
      .map((value) => readBytes(0, value, 32, 'a topic'));
    if (values.length > 0 && values.length === listed.length) return oneOf(TOPICS[at], values);
    // Any value will do, but a log must have as many topics as the filter has positions.
    return { op: 'present', ref: { table: EVENTS, column: TOPICS[at] } };
  });
}

async function rangeOf(filter: Record<string, unknown>, reading: Reading): Promise<Range> {
  const { fromBlock, toBlock, blockHash } = filter;
  const { version } = reading;
  if (blockHash != null) {
    if (fromBlock != null || toBlock != null)
      throw badArgument(0, 'cannot specify both BlockHash and FromBlock/ToBlock, choose one or the other');
    const block = await rowWithHash(reading, BLOCKS, readHash(0, blockHash));
    if (!block) throw new RpcError(SERVER_ERROR, 'unknown block');
    return [block.key[0], block.key[0]];
  }
  const names = [fromBlock, toBlock].map((bound) => readBlockName(0, bound ?? 'latest'));
  if (names.includes('pending')) throw new RpcError(INVALID_PARAMS, 'pending logs are not supported');
  const [from, to] = names.map((name) => blockNumberOf(version, name));
  if (from > to) throw new RpcError(INVALID_PARAMS, 'invalid block range params');
  if (to > headOf(version))
    throw new RpcError(INVALID_PARAMS, 'block range extends beyond current head block');
  return [from, to];
}

export async function getLogs(params: RpcParams, reading: Reading): Promise<JsonText> {
  const [filter] = positional(params, 1);
  if (!isRecord(filter)) throw unexpected(0, filter, 'a filter object');
  const predicate = allOf(addressTest(filter.address), ...topicTests(filter.topics));
  const range = await rangeOf(filter, reading);
  const gaps = await findLogGaps({ ...reading, predicate }, range);
  if (gaps.length > 0) throw missingHistory(reading.version, 'the logs that this filter asks for in', gaps);
  return new JsonText(writeLogs({ ...reading, predicate }, range));
}

const logWriter = (segment: Segment): RowWriter => objectWriter(segment.open(), EVENTS, RPC_FIELDS.log);

async function* runsOf(query: Query, range: Range): AsyncGenerator<Run> {
  for (const window of windowsOf(query.version, range))
    yield* inChainOrder(await matchingEvents(query, window), EVENTS);
}

async function* writeLogs(query: Query, range: Range): AsyncGenerator<string> {
  yield '[';
  for await (const piece of writeRuns(runsOf(query, range), logWriter, ',')) {
    yield piece;
    if (query.pace.isDue()) await query.pace.rest();
  }
  yield ']';
}

import type { Claim } from '../../engine/store/claims';
import { TOPICS } from '../../kinds/evm/schema';
import { isObject } from '../files/json-document';
import { ADDRESS_BYTES, HASH_BYTES, toCount, toHex } from './values';

/** What a successful `eth_getLogs` call proves, by geth's rules. Nothing, if its filter is not understood. */
export function logClaim(params: unknown, logs: readonly unknown[]): Claim | undefined {
  const query: unknown = Array.isArray(params) ? params[0] : undefined;
  if (!isObject(query)) return undefined;

  // A block hash or a tag names no number, but the logs that came back lie within what it meant.
  const seen = [logs[0], logs.at(-1)].map((log) => (isObject(log) ? toCount(log.blockNumber) : NaN));
  const bound = (given: unknown, proven: number): number => {
    const number = query.blockHash == null ? toCount(given) : NaN;
    return Number.isNaN(number) ? proven : number;
  };
  const from = bound(query.fromBlock, Math.min(...seen));
  const to = bound(query.toBlock, Math.max(...seen));
  const topics = query.topics ?? [];
  if (!(from <= to) || !Array.isArray(topics) || topics.length > TOPICS.length) return undefined;

  const filter: Claim['filter'] = {};
  const addresses = choices(query.address, ADDRESS_BYTES);
  if (!addresses) return undefined;
  if (addresses.length > 0) filter.address = addresses;
  for (const [position, topic] of topics.entries()) {
    const values = choices(topic, HASH_BYTES);
    if (!values) return undefined;
    filter[TOPICS[position]] = values.length > 0 ? values : 'present';
  }
  return { filter, ranges: [[from, to]] };
}

/** The values allowed at one place of a filter. None means any. */
function choices(given: unknown, size: number): string[] | undefined {
  const list: unknown[] = Array.isArray(given) ? given : [given];
  if (list.some((value) => value == null)) return [];
  const values = list.map((value) => toHex(value, size));
  return values.every((value) => value !== null) ? values : undefined;
}

// The few fields of a reply that following depends on. The rest is checked by the kind's reader.
import type { BlockId } from '../../../shared/chain';
import { parseJson as parseBoundedJson } from '../../../shared/json-shape';
import type { Range } from '../../../shared/ranges';
import { toSeconds } from '../evm/times';
import { show, toCount } from '../evm/values';
import { isObject, type JsonObject } from '../files/json-document';
import type { Header } from './chain-source';

export function malformed(what: string, value: unknown): Error {
  return new Error(`The source gave ${show(value)} in place of ${what}.`);
}

export function parseJson(text: string): unknown {
  try {
    return parseBoundedJson(text);
  } catch {
    return undefined;
  }
}

export function toObject(value: unknown, what: string): JsonObject {
  if (!isObject(value)) throw malformed(what, value);
  return value;
}

export function toObjects(value: unknown, what: string): JsonObject[] {
  if (!Array.isArray(value) || !value.every(isObject)) throw malformed(what, value);
  return value;
}

function toHash(value: unknown): string {
  if (typeof value !== 'string' || !/^0x[\da-f]{1,64}$/i.test(value)) throw malformed('a block hash', value);
  return value.toLowerCase();
}

export function toBlockId(number: unknown, hash: unknown): BlockId {
  if (Number.isNaN(toCount(number))) throw malformed('a block number', number);
  return { number: toCount(number), hash: toHash(hash) };
}

export function toHeader({ number, hash, parentHash, timestamp }: JsonObject): Header {
  return { ...toBlockId(number, hash), parentHash: toHash(parentHash ?? '0x0'), time: toSeconds(timestamp) };
}

export const toQuantity = (number: number): string => `0x${number.toString(16)}`;

export function numbersIn([from, to]: Range): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

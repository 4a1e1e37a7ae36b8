import { isUtf8 } from 'node:buffer';
import { asBuffer } from '../../engine/store/batch';
import { Decimal } from '../files/json-document';
import { twinName, type Columns } from './columns';
import { isoText } from './time-reader';

const MAX_DEPTH = 32;

/** A time that its file knows as one. */
export class Stamp {
  constructor(readonly iso: string) {}

  static of(count: bigint, perSecond: bigint, isUtc: boolean): Stamp {
    const rest = ((count % perSecond) + perSecond) % perSecond;
    const text = isoText(Number((count - rest) / perSecond), Number((rest * 1_000_000_000n) / perSecond));
    return new Stamp(isUtc ? `${text}Z` : text);
  }

  static ofDay(seconds: number): Stamp {
    return new Stamp(isoText(seconds, 0).replace(/T.*/, ''));
  }

  toJSON(): string {
    return this.iso;
  }
}

/** Puts a value of JSON, Parquet or Arrow in the row. An object's fields are columns named by their paths. */
export function putValue(columns: Columns, name: string, value: unknown, depth = 0): void {
  if (isRecord(value) && depth < MAX_DEPTH) {
    for (const key in value) putValue(columns, `${name}.${key}`, value[key], depth + 1);
    return;
  }
  let index = columns.indexOf(name);
  if (value == null) return;
  // A key with a dot can spell another field's path.
  for (let count = 2; columns.cells[index]; count++) index = columns.indexOf(twinName(name, count));
  if (typeof value === 'string') columns.put(index, value, value === '' ? undefined : 'text');
  else if (value instanceof Decimal) columns.put(index, value.text);
  else if (value instanceof Stamp) columns.put(index, value.iso, 'time');
  else if (value instanceof Uint8Array) columns.put(index, bytesText(value), 'text');
  else if (typeof value === 'number') columns.put(index, Number.isFinite(value) ? String(value) : '');
  else if (typeof value === 'bigint' || typeof value === 'boolean') columns.put(index, String(value));
  else columns.put(index, JSON.stringify(value, bigIntsAsText), 'text');
}

function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const bigIntsAsText = (_: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

/** Older writers of Parquet do not mark their strings as such. */
function bytesText(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  return isUtf8(buffer) && !buffer.includes(0) ? buffer.toString() : `0x${buffer.toString('hex')}`;
}

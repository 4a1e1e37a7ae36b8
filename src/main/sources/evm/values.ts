// One value as exporters spell it. Readers give null or NaN for what is malformed; `isAbsent` comes first.
import { asBuffer } from '../../engine/store/batch';
import type { BytesBuilder } from '../../engine/store/batch-builder';

export const HASH_BYTES = 32;
export const ADDRESS_BYTES = 20;
const MAX_AMOUNT_BYTES = 32;

const NULL_WORD = /^\s*(null|none|nan|n\/?a|<na>|<nil>|\\n)?\s*$/i;
const LONGEST_NULL_WORD = 8;

export function isAbsent(value: unknown): boolean {
  if (typeof value !== 'string') return value == null || Number.isNaN(value);
  return value.length <= LONGEST_NULL_WORD && value.charCodeAt(0) !== 0x30 && NULL_WORD.test(value);
}

/** Where the digits start: after `0x`, `0X` or PostgreSQL's `\x`, whose backslash COPY doubles. */
function hexStart(text: string): number {
  const first = text.charCodeAt(0);
  if ((text.charCodeAt(1) | 0x20) === 0x78) return first === 0x30 || first === 0x5c ? 2 : 0;
  return first === 0x5c && text.startsWith('\\x', 1) ? 3 : 0;
}

/** Some exporters write no bytes where they mean no hash or address. */
export function isEmptyBytes(value: unknown): boolean {
  if (typeof value === 'string') return value.length > 0 && hexStart(value) === value.length;
  return value instanceof Uint8Array && value.length === 0;
}

/** Stores hex or binary, of `size` bytes if that is given. Returns false if it is malformed. */
export function putBytes(column: BytesBuilder, row: number, value: unknown, size?: number): boolean {
  if (typeof value === 'string') {
    const from = hexStart(value);
    if ((size === undefined || value.length - from === size * 2) && column.setHex(row, value, from))
      return true;
    const trimmed = value.trim();
    return trimmed.length < value.length && putBytes(column, row, trimmed, size);
  }
  if (!(value instanceof Uint8Array) || (size !== undefined && value.length !== size)) return false;
  column.set(row, value);
  return true;
}

/** Plain lower-case digits. */
export function toHex(value: unknown, size: number): string | null {
  if (typeof value !== 'string') return null;
  const digits = value.slice(hexStart(value)).toLowerCase();
  return digits.length === size * 2 && /^[\da-f]*$/.test(digits) ? digits : null;
}

/** A whole number below 2^53. */
export function toCount(value: unknown): number {
  let count = NaN;
  if (typeof value === 'number') count = value;
  else if (typeof value === 'bigint') count = Number(value);
  else if (typeof value === 'string') {
    count = shortNumber(value);
    if (Number.isNaN(count)) count = longNumber(value);
  }
  return Number.isSafeInteger(count) && count >= 0 ? count : NaN;
}

/** Thousands, with one mark throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,\s'’_])\d{3}(?:\1\d{3})*$/;
/** 21.000 is 21 with decimals, or 21,000. */
const THOUSAND_OR_ONE = /^[1-9]\d{0,2}[.,]000$/;

/** Data frames write `12.0` or `1.8937547E7` once a column has a null. In `1.89E+07` digits are lost. */
function longNumber(given: string): number {
  const text = given.trim();
  if (THOUSAND_OR_ONE.test(text)) return NaN;
  if (GROUPED.test(text)) return Number(text.replace(/\D/g, ''));
  const match = /^\d+[.,](\d+)(?:e\+?(\d+))?$/i.exec(text);
  const isExact = match !== null && match[1].length >= Number(match[2] ?? 0);
  return Number(isExact ? text.replace(',', '.') : (toBigInt(text) ?? NaN));
}

const GAS = ['gas', 'gasLimit', 'gasUsed', 'cumulativeGasUsed'];
const COUNTED = [...GAS, 'nonce'];
/** No one writes so many ether or gwei with a fraction of zero. */
const LEAST_PLAIN_WEI = 1e7;

/** `47.0` and `1,234` are whole numbers in a column that counts, but in one of wei they may be ether. */
export function asWhole(column: string, value: unknown): unknown {
  if (typeof value !== 'string' || hexStart(value) > 0 || !/[.,]/.test(value)) return value;
  // Nothing takes less than a thousand gas.
  if (GAS.includes(column) && THOUSAND_OR_ONE.test(value)) return Number(value.replace(/\D/, ''));
  const count = toCount(value);
  return count >= (COUNTED.includes(column) ? 0 : LEAST_PLAIN_WEI) ? count : value;
}

/** The usual case, without a regular expression: a few decimal or hex digits. */
function shortNumber(text: string): number {
  if (text.length === 0 || text.length > 15) return NaN;
  const from = hexStart(text);
  const base = from === 0 ? 10 : 16;
  let number = 0;
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const digit = code <= 0x39 ? code - 0x30 : code >= 0x41 ? (code | 0x20) - 0x57 : -1;
    if (digit < 0 || digit >= base) return NaN;
    number = number * base + digit;
  }
  return number;
}

/** A point or an exponent means a rounded number or another unit, unless the number is zero. */
function toBigInt(value: unknown): bigint | null {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : null;
  if (value instanceof Uint8Array) return BigInt(`0x0${asBuffer(value).toString('hex')}`);
  if (typeof value !== 'string') return null;
  const text = value.trim();
  if (/^\d+$/.test(text)) return BigInt(text);
  if (/^(0|\\\\?)x[\da-f]*$/i.test(text)) return BigInt(`0x0${text.slice(hexStart(text))}`);
  if (GROUPED.test(text) && !/^\d+[.,]\d+$/.test(text)) return BigInt(text.replace(/\D/g, ''));
  return /^0+(\.0*)?(e[+-]?\d+)?$/i.test(text) ? 0n : null;
}

/** Stores an amount as the schema wants it. Returns false if it is malformed. */
export function putAmount(column: BytesBuilder, row: number, value: unknown): boolean {
  const amount = toBigInt(value);
  if (amount === null || amount < 0n) return false;
  const digits = amount === 0n ? '' : amount.toString(16);
  if (digits.length > MAX_AMOUNT_BYTES * 2) return false;
  return column.setHex(row, digits.length % 2 === 0 ? digits : `0${digits}`, 0);
}

const FLAGS = new Map(
  Object.entries({ true: 1, t: 1, yes: 1, success: 1, false: 0, f: 0, no: 0, reverted: 0 }),
);

/** 1 or 0. */
export function toFlag(value: unknown): number {
  if (typeof value === 'boolean') return Number(value);
  const flag = toNamedCount(value, FLAGS);
  return flag <= 1 ? flag : NaN;
}

// As Dune and viem name them.
const TRANSACTION_TYPES = new Map(
  Object.entries({ legacy: 0, accesslist: 1, eip2930: 1, dynamicfee: 2, eip1559: 2, eip4844: 3, eip7702: 4 }),
);

export function toTransactionType(value: unknown): number {
  return toNamedCount(value, TRANSACTION_TYPES);
}

function toNamedCount(value: unknown, names: Map<string, number>): number {
  return (typeof value === 'string' ? names.get(value.trim().toLowerCase()) : undefined) ?? toCount(value);
}

/** A list of topics, from an array or from any text that lists them: JSON, Python, PostgreSQL or joined. */
export function toList(value: unknown): unknown[] | null {
  if (Array.isArray(value)) return value as unknown[];
  if (isAbsent(value)) return [];
  if (typeof value !== 'string') return null;
  // PostgreSQL and JSON double the backslash of `\x`.
  const text = value.includes('\\\\') ? value.replaceAll('\\\\', '\\') : value;
  return text.match(/[^\s,;|'"[\]{}()]+/g) ?? [];
}

/** Whether two cells are spelled alike. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object') return a === b;
  if (a instanceof Uint8Array) return b instanceof Uint8Array && Buffer.compare(a, b) === 0;
  return a instanceof Date && b instanceof Date && a.getTime() === b.getTime();
}

/** A value as a message quotes it. */
export function show(value: unknown): string {
  if (value instanceof Uint8Array) return show(`0x${asBuffer(value).toString('hex')}`);
  const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part));
  return text.length > 90 ? `${text.slice(0, 80)}…` : text;
}

// Attributes are stored as they were written. A column's type only says how to compare and show them, so a later
// import can widen it to text and nothing has to be rewritten.
import type { AttributeType, LogEvent } from '../../../shared/log';
import type { LogState } from '../../engine/query/record';
import type { AttributeColumn } from './log-rows';

/** Ways to write "no value" in a column of numbers, booleans or times. In text they are values. */
const NO_VALUE = /^(NA|#?N\/A|NaN|null|None)$/i;
/** No leading zero, which makes `007` an id. */
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const BOOLEAN = /^(true|false)$/i;
/** With an offset, so that it is one instant in every zone. */
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** Such as `12E3`. Programs write a point or a sign in a number with an exponent. */
const CODE = /^\d+e\d+$/i;
const DIGITS_OF_A_DOUBLE = 17;

/** Undefined unless a double holds it: a long number is an id. */
function readNumber(text: string): number | undefined {
  if (!NUMBER.test(text)) return undefined;
  const value = Number(text);
  if (!/[.e]/i.test(text)) return Number.isSafeInteger(value) ? value : undefined;
  const isLong =
    text.length > DIGITS_OF_A_DOUBLE &&
    text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '').length > DIGITS_OF_A_DOUBLE;
  return Number.isFinite(value) && !isLong && !CODE.test(text) ? value : undefined;
}

/** In milliseconds. */
export function readTime(text: string): number | undefined {
  const value = TIME.test(text) ? Date.parse(text.replace(' ', 'T')) : NaN;
  return Number.isNaN(value) ? undefined : value;
}

const DECIMAL_COMMA = /^-?(\d+|[1-9]\d{0,2}([.\s]\d{3})+)(,\d+)?$/;
const THOUSANDS_COMMA = /^-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/;

/** One way to read all values of a column. */
export interface Reading {
  type: AttributeType;
  read: (text: string) => LogEvent['attributes'][string] | undefined;
  /** Text that is numbers, but in either of two spellings. */
  isAmbiguous?: boolean;
}

/** The names are stored, as the readings that fit every value so far. */
const READINGS: Record<string, Reading> = {
  number: { type: 'number', read: readNumber },
  'decimal comma': {
    type: 'number',
    read: (text) =>
      DECIMAL_COMMA.test(text) ? readNumber(text.replace(/[.\s]/g, '').replace(',', '.')) : undefined,
  },
  'thousands comma': {
    type: 'number',
    read: (text) => (THOUSANDS_COMMA.test(text) ? readNumber(text.replaceAll(',', '')) : undefined),
  },
  boolean: {
    type: 'boolean',
    read: (text) => (BOOLEAN.test(text) ? text.toLowerCase() === 'true' : undefined),
  },
  time: {
    type: 'time',
    read(text) {
      const value = readTime(text);
      return value === undefined ? undefined : new Date(value).toISOString();
    },
  },
};

export function nameOfReading(reading: Reading): string {
  return Object.keys(READINGS).find((name) => READINGS[name] === reading) ?? 'text';
}

/** A number as a query spells it. A whole one of any length stays exact. */
export function toNumeric(text: string): number | bigint | undefined {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  return /^-?\d*\.?\d+(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

const measureBy =
  (read: (text: string) => unknown) =>
  (text: string): number | undefined => {
    const value = read(text);
    return value === undefined ? undefined : Number(value);
  };

/** By the names of the readings. That of plain numbers also serves for the numbers in a column of text. */
export const MEASURES = {
  number: measureBy(toNumeric),
  'decimal comma': measureBy(READINGS['decimal comma'].read),
  'thousands comma': measureBy(READINGS['thousands comma'].read),
  time: readTime,
};

export function readingsOf({ values, isText }: AttributeColumn): string[] {
  if (isText) return [];
  const telling = values.filter((value) => !NO_VALUE.test(value));
  return Object.keys(READINGS).filter((name) =>
    telling.every((value) => READINGS[name].read(value) !== undefined),
  );
}

export function chooseReading(fitting: string[]): Reading {
  // Everything fits a column that has no values, and both commas fit one of values such as 1,234.
  const isAmbiguous = fitting[0] === 'decimal comma' && fitting[1] === 'thousands comma';
  const isText = fitting.length === 0 || fitting.length === Object.keys(READINGS).length || isAmbiguous;
  return isText ? { type: 'text', read: String, isAmbiguous } : READINGS[fitting[0]];
}

/** In order of first appearance, each with the readings that fit it everywhere. */
export function uniteAttributes(attributes: LogState['attributes']): LogState['attributes'] {
  const united = new Map<string, string[]>();
  for (const [name, fitting] of attributes) {
    united.set(name, united.get(name)?.filter((reading) => fitting.includes(reading)) ?? fitting);
  }
  return [...united];
}

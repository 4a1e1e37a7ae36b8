// Attributes are stored as they were written. A column's type only says how to compare and show them, so a later
// import can widen it to text and nothing has to be rewritten.
import type { AttributeType, LogEvent } from '../../../shared/log';
import type { LogState } from '../../engine/query/record';
import { textsOf, type AttributeColumn } from './log-rows';
import { defiesRanges, readNumber, readWithDecimalComma, readWithDecimalPoint, toNumeric } from './numbers';

/** Ways to write "no value" in a column of numbers, booleans or times. In text they are values. */
const NO_VALUE = /^\s*(NA|#?N\/A|n\.a\.|<NA>|NaN|NaT|null|None|\\N|[-–—]|#NV|#[A-Z/0]{3,6}[!?])?\s*$/i;
const BOOLEAN = /^(true|false)$/i;
/** With an offset, so that it is one instant in every zone. */
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** In milliseconds. */
export function readTime(text: string): number | undefined {
  const value = TIME.test(text) ? Date.parse(text.replace(' ', 'T')) : NaN;
  return Number.isNaN(value) ? undefined : value;
}

// Stored beside the readings that fit all values of a column, these say what some value is like.
/** It has a point or a comma that the two spellings of numbers read differently, as 1.234 does. */
export const MARKED = 'marked';
/** So, and nothing speaks for the point. */
export const CONTESTED = 'contested';
const UNORDERED = 'unordered';
const TRAITS = [MARKED, CONTESTED, UNORDERED];

/** One way to read all values of a column. */
export interface Reading {
  type: AttributeType;
  read: (text: string) => LogEvent['attributes'][string] | undefined;
  /** Text that is numbers, but in either of two spellings. */
  isAmbiguous?: boolean;
  /** Text among which are amounts or dates that a range cannot order. */
  isUnordered?: boolean;
}

/** The names are stored, as the readings that fit every value so far. */
const READINGS: Record<string, Reading> = {
  number: { type: 'number', read: readNumber },
  'decimal comma': { type: 'number', read: readWithDecimalComma },
  'thousands comma': { type: 'number', read: readWithDecimalPoint },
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

export function readingsOf({ values: bytes, isText, doubtsPoint }: AttributeColumn): string[] {
  const values = textsOf(bytes);
  const fits = ({ read }: Reading): boolean =>
    values.every((text) => read(text) !== undefined || NO_VALUE.test(text));
  const found = isText ? [] : Object.keys(READINGS).filter((name) => fits(READINGS[name]));
  if (fitsBothMarks(found) && values.some((text) => /\d[.,]\d/.test(text))) {
    found.push(MARKED);
    if (doubtsPoint || !found.includes('number')) found.push(CONTESTED);
  }
  if (!found.includes('number') && values.some(defiesRanges)) found.push(UNORDERED);
  return found;
}

export function fitsBothMarks(found: string[]): boolean {
  return found.includes('decimal comma') && found.includes('thousands comma');
}

export function chooseReading(found: string[]): Reading {
  const fitting = found.filter((name) => name in READINGS);
  const isAmbiguous = found.includes(CONTESTED) && fitsBothMarks(fitting);
  // Everything fits a column that has no values.
  const isText = fitting.length === 0 || fitting.length === Object.keys(READINGS).length || isAmbiguous;
  if (!isText) return READINGS[fitting[0]];
  return { type: 'text', read: String, isAmbiguous, isUnordered: found.includes(UNORDERED) };
}

/** In order of first appearance, each with the readings that fit it everywhere and the traits that it has anywhere. */
export function uniteAttributes(attributes: LogState['attributes']): LogState['attributes'] {
  const united = new Map<string, string[]>();
  for (const [name, found] of attributes) {
    const before = united.get(name) ?? found;
    const readings = before.filter((each) => each in READINGS && found.includes(each));
    united.set(name, [
      ...readings,
      ...TRAITS.filter((each) => before.includes(each) || found.includes(each)),
    ]);
  }
  return [...united];
}

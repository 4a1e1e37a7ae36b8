// Attributes are stored as they were written. A column's type only says how to compare and show them, so a later
// import can widen it to text and nothing has to be rewritten.
import type { AttributeType, LogEvent } from '../../../shared/log';
import type { AttributeColumn } from './log-rows';

/** Ways to write "no value" in a column of numbers, booleans or times. In text they are values. */
const NO_VALUE = /^(NA|N\/A|#N\/A|NaN|nan|null|NULL|None)$/;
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

export const READERS: Record<AttributeType, (text: string) => LogEvent['attributes'][string] | undefined> = {
  number: readNumber,
  boolean: (text) => (BOOLEAN.test(text) ? text.toLowerCase() === 'true' : undefined),
  time(text) {
    const value = readTime(text);
    return value === undefined ? undefined : new Date(value).toISOString();
  },
  text: (text) => text,
};

/** Null if the values do not tell. */
export function typeOfAttribute({ values, isText }: AttributeColumn): AttributeType | null {
  if (isText) return 'text';
  const telling = values.filter((value) => !NO_VALUE.test(value));
  if (telling.length === 0) return null;
  return (
    (['number', 'boolean', 'time'] as const).find((type) =>
      telling.every((value) => READERS[type](value) !== undefined),
    ) ?? 'text'
  );
}

type Typed = [name: string, type: AttributeType | null];

/** In order of first appearance. A column that is two things is text. */
export function uniteAttributes(attributes: Typed[]): Typed[] {
  const types = new Map<string, AttributeType | null>();
  for (const [name, type] of attributes) {
    const known = types.get(name) ?? null;
    types.set(name, known && type && known !== type ? 'text' : (known ?? type));
  }
  return [...types];
}

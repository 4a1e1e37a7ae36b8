// An event's name: 48 bits of milliseconds (clamped at 1970), 32 of the dataset's tag and 48 of sequence number,
// in Crockford's base 32. It is derived from the order key, so it is not stored.
import { between } from '../../engine/query/ordered-fields';
import { allOf, anyOf, type Predicate } from '../../engine/query/predicate';
import { logSchema, NANOS, SEQUENCE } from './schema';

const DIGITS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LENGTH = 26;
const SEQUENCE_BITS = 48n;
const TIME_SHIFT = 80n;

function encode(value: number, length: number): string {
  let text = '';
  for (let rest = value; text.length < length; rest = Math.floor(rest / 32)) text = DIGITS[rest % 32] + text;
  return text;
}

export function toUlid([seconds, nanos, sequence]: number[], tag: number): string {
  const milliseconds = Math.max(0, seconds * 1000 + Math.floor(nanos / 1e6));
  return encode(milliseconds, 10) + encode(tag >>> 2, 6) + encode((tag & 3) * 2 ** 48 + sequence, 10);
}

/** The events whose ULID starts so, or undefined if none could. */
export function ulidStartsWith(prefix: string, tag: number): Predicate | undefined {
  if (!/^[0-7][\dA-HJKMNP-TV-Z]{0,25}$/i.test(prefix)) return undefined;
  const [low, high] = ['0', 'Z'].map((padding) =>
    Array.from(prefix.toUpperCase().padEnd(LENGTH, padding)).reduce(
      (value, digit) => value * 32n + BigInt(DIGITS.indexOf(digit)),
      0n,
    ),
  );
  const [first, last] = [Number(low >> TIME_SHIFT), Number(high >> TIME_SHIFT)];
  const [firstSecond, lastSecond] = [Math.floor(first / 1000), Math.floor(last / 1000)];
  const { time } = logSchema;
  const sequenceAt = (value: bigint): number =>
    Number(BigInt.asUintN(Number(TIME_SHIFT), value) - (BigInt(tag) << SEQUENCE_BITS));
  return allOf(
    between(time, first === 0 ? -Infinity : firstSecond, lastSecond),
    anyOf([between(time, firstSecond + 1, Infinity), between(NANOS, (first % 1000) * 1e6, Infinity)]),
    anyOf([between(time, -Infinity, lastSecond - 1), between(NANOS, 0, ((last % 1000) + 1) * 1e6 - 1)]),
    between(SEQUENCE, sequenceAt(low), sequenceAt(high)),
  );
}

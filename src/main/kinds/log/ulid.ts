// An event's name: 48 bits of milliseconds (clamped at 1970), 32 of the dataset's tag and 48 of sequence number,
// in Crockford's base 32. It is derived from the order key, so it is not stored.
import { between } from '../../engine/query/ordered-fields';
import { allOf, anyOf, type Predicate } from '../../engine/query/predicate';
import { logSchema, NANOS, SEQUENCE } from './schema';

const DIGITS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
export const ULID_LENGTH = 26;
const SEQUENCE_BITS = 48n;
const TIME_SHIFT = 80n;
const DIGIT_BYTES = Buffer.from(DIGITS);
const spelled = Buffer.alloc(ULID_LENGTH);

/** 25 bits, or 30. */
function encode(value: number, length: 5 | 6, target: Buffer, at: number): void {
  for (let rest = value | 0, digit = length - 1; digit >= 0; digit--, rest >>= 5)
    target[at + digit] = DIGIT_BYTES[rest & 31];
}

function encode50Bits(value: number, target: Buffer, at: number): void {
  const high = Math.floor(value / 2 ** 25);
  encode(high, 5, target, at);
  encode(value - high * 2 ** 25, 5, target, at + 5);
}

export function writeUlid(
  seconds: number,
  nanos: number,
  sequence: number,
  tag: number,
  target: Buffer,
  at: number,
): void {
  encode50Bits(Math.max(0, seconds * 1000 + Math.floor(nanos / 1e6)), target, at);
  encode(tag >>> 2, 6, target, at + 10);
  encode50Bits((tag & 3) * 2 ** 48 + sequence, target, at + 16);
}

export function toUlid([seconds, nanos, sequence]: number[], tag: number): string {
  writeUlid(seconds, nanos, sequence, tag, spelled, 0);
  return spelled.toString('latin1');
}

/** The events whose ULID starts so, or undefined if none could. */
export function ulidStartsWith(prefix: string, tag: number): Predicate | undefined {
  if (!/^[0-7][\dA-HJKMNP-TV-Z]{0,25}$/i.test(prefix)) return undefined;
  const [low, high] = ['0', 'Z'].map((padding) =>
    Array.from(prefix.toUpperCase().padEnd(ULID_LENGTH, padding)).reduce(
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

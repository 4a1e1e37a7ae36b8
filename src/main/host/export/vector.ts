import { SECONDS_PER_DAY } from '../../engine/mining/day-clock';
import { Literal, type TextBytes } from '../text-bytes';
import { spell, type Texts } from './texts';

/** A column of some rows: its distinct values, and for each row the position of one. NaN is null. */
export type Vector = Text | { kind: 'number' | 'boolean'; codes: Uint32Array; numbers: Float64Array } | Times;

interface Text extends Texts {
  kind: 'text';
  /** No format needs to escape any of it. */
  isPlain?: boolean;
}

export interface Times {
  kind: 'time';
  codes: Uint32Array;
  seconds: Float64Array;
  nanos: Float64Array;
}

const REMEMBERED_DAYS = 4096;

const wordOf = (text: string): number => Buffer.from(text).readInt32LE();
const padded = (value: number, digits: number): string => String(value).padStart(digits, '0');
/** Each is three characters, and a fourth that the next overwrites. */
const BEFORE_COLON = Int32Array.from({ length: 60 }, (_, value) => wordOf(`${padded(value, 2)}: `));
const BEFORE_POINT = Int32Array.from({ length: 60 }, (_, value) => wordOf(`${padded(value, 2)}. `));
const THOUSANDTHS = Int32Array.from({ length: 1000 }, (_, value) => wordOf(`${padded(value, 3)} `));

const days = new Float64Array(REMEMBERED_DAYS).fill(NaN);
const dates = Array.from(days, () => new Literal(''));

/** Up to the "T". */
function dateOf(day: number): Literal {
  const slot = day & (REMEMBERED_DAYS - 1);
  if (days[slot] !== day) {
    dates[slot] = new Literal(new Date(day * SECONDS_PER_DAY * 1000).toISOString().slice(0, -13));
    days[slot] = day;
  }
  return dates[slot];
}

/** In ISO and UTC, with 3, 6 or 9 digits after the second. */
export function isoTexts(out: TextBytes, { codes, seconds, nanos }: Times, zone = 'Z'): Texts {
  const ending = new Literal(zone);
  const write = (at: number): boolean => {
    if (Number.isNaN(seconds[at])) return false;
    const day = Math.floor(seconds[at] / SECONDS_PER_DAY);
    const second = (seconds[at] - day * SECONDS_PER_DAY) | 0;
    const fraction = nanos[at] | 0;
    out.literal(dateOf(day));
    const start = out.claim(12);
    const { view } = out;
    view.setInt32(start, BEFORE_COLON[(second / 3600) | 0], true);
    view.setInt32(start + 3, BEFORE_COLON[((second % 3600) / 60) | 0], true);
    view.setInt32(start + 6, BEFORE_POINT[second % 60], true);
    view.setInt32(start + 9, THOUSANDTHS[(fraction / 1e6) | 0], true);
    if (fraction % 1000 !== 0) out.digits(fraction, 6);
    else if (fraction % 1e6 !== 0) out.digits(fraction / 1000, 3);
    out.literal(ending);
    return true;
  };
  return { codes, values: spell(out, seconds.length, write) };
}

/** As the API shows the values, without quotes. */
export function textsOf(out: TextBytes, vector: Vector): Texts {
  if (vector.kind === 'text') return vector;
  if (vector.kind === 'time') return isoTexts(out, vector);
  const { kind, codes, numbers } = vector;
  const write = (at: number): boolean => {
    if (Number.isNaN(numbers[at])) return false;
    if (kind === 'number') out.number(numbers[at]);
    else out.ascii(numbers[at] ? 'true' : 'false');
    return true;
  };
  return { codes, values: spell(out, numbers.length, write) };
}

/** `timeAt` gives whole seconds and nanoseconds. */
export function toTimes(codes: Uint32Array, count: number, timeAt: (at: number) => [number, number]): Times {
  const [seconds, nanos] = [new Float64Array(count), new Float64Array(count)];
  for (let at = 0; at < count; at++) [seconds[at], nanos[at]] = timeAt(at);
  return { kind: 'time', codes, seconds, nanos };
}

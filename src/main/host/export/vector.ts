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

const COLON = 0x3a;
const POINT = 0x2e;

/** In ISO and UTC, with 3, 6 or 9 digits after the second. */
export function isoTexts(out: TextBytes, { codes, seconds, nanos }: Times, zone = 'Z'): Texts {
  let lastDay = NaN;
  let date = new Literal('');
  const write = (at: number): boolean => {
    if (Number.isNaN(seconds[at])) return false;
    const day = Math.floor(seconds[at] / SECONDS_PER_DAY);
    if (day !== lastDay) {
      date = new Literal(new Date(day * SECONDS_PER_DAY * 1000).toISOString().slice(0, -13));
      lastDay = day;
    }
    const second = (seconds[at] - day * SECONDS_PER_DAY) | 0;
    const fraction = nanos[at] | 0;
    out.literal(date);
    out.digits(second / 3600, 2);
    out.byte(COLON);
    out.digits((second % 3600) / 60, 2);
    out.byte(COLON);
    out.digits(second % 60, 2);
    out.byte(POINT);
    if (fraction % 1e6 === 0) out.digits(fraction / 1e6, 3);
    else if (fraction % 1000 === 0) out.digits(fraction / 1000, 6);
    else out.digits(fraction, 9);
    out.ascii(zone);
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

import { DateTime } from 'luxon';
import { millisOfSerial } from '../files/serial-dates';
import { compilePattern, monthOf, type TimePattern } from './time-pattern';
import { DAY, type Zone } from './zone';

export const ISO = 'iso';
export const EXCEL = 'excel';
/** Of any unit, which the size of each value tells. */
export const EPOCH = 'epoch';
/** As .NET counts: tenths of microseconds since the year 1. */
export const TICKS = 'ticks';
/** As seconds this is 1973. A smaller number could count anything. */
export const LEAST_EPOCH = 1e8;
/** With the digits that each unit has below the second. */
const EPOCHS = new Map([
  ['epoch-s', 0],
  ['epoch-ms', 3],
  ['epoch-us', 6],
  ['epoch-ns', 9],
  [TICKS, 7],
]);

/** The start of the year 1 and of the year 10000. */
const FIRST_SECOND = -62_135_596_800;
const END_SECOND = 253_402_300_800;
const NUMBER = /^(-?)(\d+)(?:[.,](\d+))?$/;
/** Milliseconds, as .NET and Windows PowerShell write them in JSON. */
const DOT_NET_DATE = /^\/Date\((-?\d+)([+-]\d{4})?\)\/$/;
const USUAL_ISO = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)?$/;
const OFFSET = /([+-])(\d\d?)(?::?(\d\d))?$/;
const ISO_PATTERN = compilePattern('yyyy-MM-dd');
// As POSIX has it, 69 is 1969 and 68 is 2068.
const CENTURY_TURN = 69;

/** Reads the values of one column in one format. After a `read` that succeeds, the fields hold the time. */
export abstract class TimeReader {
  seconds = 0;
  nanos = 0;

  constructor(
    readonly format: string,
    protected readonly zone: Zone,
  ) {}

  read(text: string): boolean {
    this.seconds = this.parse(text);
    return this.seconds >= FIRST_SECOND && this.seconds < END_SECOND;
  }

  toIso(): string {
    return `${isoText(this.seconds, this.nanos)}Z`;
  }

  /** Sets `nanos`, and returns the seconds or NaN. */
  protected abstract parse(text: string): number;
}

export function timeReader(format: string, zone: Zone): TimeReader {
  const name = format.toLowerCase();
  if (name === ISO) return new IsoReader(ISO, zone, ISO_PATTERN);
  if (name === TICKS) return new TicksReader(TICKS, zone);
  if (name === EXCEL) return new SerialReader(EXCEL, zone);
  return name === EPOCH || EPOCHS.has(name) ? new EpochReader(name, zone) : new PatternReader(format, zone);
}

/** With no offset, and 3, 6 or 9 digits after the second. */
export function isoText(seconds: number, nanos: number): string {
  const date = new Date(seconds * 1000);
  if (Number.isNaN(date.getTime())) return String(seconds);
  return (
    date.toISOString().slice(0, -4) +
    String(nanos)
      .padStart(9, '0')
      .replace(/(000){1,2}$/, '')
  );
}

function nanosOf(fraction: string | undefined): number {
  return fraction ? Number(fraction.slice(0, 9).padEnd(9, '0')) : 0;
}

class EpochReader extends TimeReader {
  private readonly places = EPOCHS.get(this.format);

  protected parse(text: string): number {
    const millis = text[0] === '/' ? DOT_NET_DATE.exec(text)?.[1] : undefined;
    const match = NUMBER.exec(millis ?? text.trim());
    if (!match) return NaN;
    const [, sign, whole, fraction = ''] = match;
    // Each unit has 9 to 11 digits of seconds, from 1973 to the year 5138.
    const places = millis ? 3 : (this.places ?? Math.floor((whole.length - 9) / 3) * 3);
    if (places < 0 || places > 9) return NaN;
    const digits = whole.padStart(places + 1, '0');
    const point = digits.length - places;
    const seconds = Number(digits.slice(0, point));
    const nanos = nanosOf(digits.slice(point) + fraction);
    this.nanos = sign && nanos ? 1e9 - nanos : nanos;
    return sign ? 0 - seconds - Math.sign(nanos) : seconds;
  }
}

class TicksReader extends EpochReader {
  protected override parse(text: string): number {
    const reading = super.parse(text) + FIRST_SECOND;
    return reading < END_SECOND ? this.zone.toInstant(reading) : NaN;
  }
}

class SerialReader extends TimeReader {
  protected parse(text: string): number {
    const millis = NUMBER.test(text.trim()) ? millisOfSerial(Number(text.replace(',', '.'))) : NaN;
    const reading = Math.floor(millis / 1000);
    this.nanos = (millis - reading * 1000) * 1e6;
    return reading < END_SECOND ? this.zone.toInstant(reading) : NaN;
  }
}

class PatternReader extends TimeReader {
  private readonly midnights = new Map<number, number>();
  private lastDay = 0;
  private lastMidnight = NaN;
  private readonly months = new Map<string, number>();

  constructor(
    format: string,
    zone: Zone,
    private readonly pattern: TimePattern = compilePattern(format),
  ) {
    super(format, zone);
  }

  protected parse(text: string): number {
    const { expression, year, month, day, clock } = this.pattern;
    const match = expression.exec(text.trim());
    if (!match) return NaN;
    let fullYear = Number(match[year]);
    if (match[year].length === 2) fullYear += fullYear < CENTURY_TURN ? 2000 : 1900;
    let hour = Number(match[clock] ?? 0);
    const half = match[clock + 4]?.toLowerCase();
    if (half && hour > 12) return NaN;
    if (half) hour = (hour % 12) + (half === 'p' ? 12 : 0);
    if (!this.months.has(match[month])) this.months.set(match[month], monthOf(match[month]));
    this.nanos = nanosOf(match[clock + 3]);
    const midnight = this.midnight(fullYear, this.months.get(match[month]) ?? NaN, Number(match[day]));
    const reading =
      midnight + secondOfDay(hour, Number(match[clock + 1] ?? 0), Number(match[clock + 2] ?? 0));
    return this.toInstant(reading, match[clock + 5] ? offsetOf(match[clock + 5]) : undefined);
  }

  protected midnight(year: number, month: number, day: number): number {
    if (Number.isNaN(month)) return NaN;
    const key = year * 10_000 + month * 100 + day;
    if (key === this.lastDay) return this.lastMidnight;
    let seconds = this.midnights.get(key);
    if (seconds === undefined)
      this.midnights.set(key, (seconds = DateTime.utc(year, month, day).toSeconds()));
    this.lastDay = key;
    return (this.lastMidnight = seconds);
  }

  protected toInstant(reading: number, offset: number | undefined): number {
    if (Number.isNaN(reading)) return NaN;
    return offset === undefined ? this.zone.toInstant(reading) : reading - offset;
  }
}

/** Most large logs spell their times one way, which is read by position. */
class IsoReader extends PatternReader {
  protected override parse(text: string): number {
    if (!USUAL_ISO.test(text)) return super.parse(text);
    let at = 19;
    this.nanos = 0;
    if (text[at] === '.') {
      for (let unit = 1e8; isDigit(text.charCodeAt(++at)); unit /= 10)
        this.nanos += (text.charCodeAt(at) - 48) * unit;
    }
    const reading =
      this.midnight(pairAt(text, 0) * 100 + pairAt(text, 2), pairAt(text, 5), pairAt(text, 8)) +
      secondOfDay(pairAt(text, 11), pairAt(text, 14), pairAt(text, 17));
    if (at === text.length) return this.toInstant(reading, undefined);
    return text[at] === 'Z'
      ? reading
      : reading - offsetSeconds(text[at], pairAt(text, at + 1), pairAt(text, at + 4));
  }
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const pairAt = (text: string, at: number): number =>
  (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** 24:00 and a leap second roll over. */
function secondOfDay(hour: number, minute: number, second: number): number {
  const seconds = hour * 3600 + minute * 60 + second;
  return minute < 60 && second <= 60 && seconds <= DAY ? seconds : NaN;
}

function offsetOf(text: string): number {
  const match = OFFSET.exec(text.replace(/([+-])(\d{3})$/, '$10$2'));
  return match ? offsetSeconds(match[1], Number(match[2]), Number(match[3] ?? 0)) : 0;
}

function offsetSeconds(sign: string, hours: number, minutes: number): number {
  return (sign === '-' ? -1 : 1) * secondOfDay(hours, minutes, 0);
}

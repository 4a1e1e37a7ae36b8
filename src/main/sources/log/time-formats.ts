import { WakelineError } from '../../../shared/errors';
import { EPOCH, EXCEL, ISO, LEAST_EPOCH, TICKS, timeReader, type TimeReader } from './time-reader';
import { Zone } from './zone';

export const CLOCK_ONLY = /^\s*\d\d?:\d\d[\d:.,]*( ?[AP]M)?\s*$/i;
/** As R, pandas and databases write a missing value. */
export const NO_TIME = /^\s*(NA|N\/A|NaT|NaN|null|None|\\N)?\s*$/i;

const MARKS = ['/', '.', '-', ' '];
const ORDERS = ['yyyy MM dd', 'dd MM yyyy', 'MM dd yyyy', 'dd MM yy', 'MM dd yy', 'yy MM dd'];
const NAMED_ORDERS = ['dd MMM yyyy', 'MMM dd yyyy', 'yyyy MMM dd', 'dd MMM yy'];
const PATTERNS = [
  ...MARKS.flatMap((mark) => [...ORDERS, ...NAMED_ORDERS].map((order) => order.replaceAll(' ', mark))),
  'MMM dd, yyyy',
  'dd MMM, yyyy',
  'MMM dd, yy',
  'ddMMMyyyy:HH:mm',
  'dd/MMM/yyyy:HH:mm',
  'MMM dd HH:mm yyyy',
  'yyyy. MM. dd',
  'yyyy年MM月dd日 HH:mm',
  'yyyy-MM-dd-HH.mm',
  // ISO reads the first, and the commas above may be missing.
].filter((pattern) => !['yyyy-MM-dd', 'MMM dd yyyy', 'dd MMM yyyy'].includes(pattern));
export const PACKED = 'yyyyMMdd';
const PACKED_VALUE = /^(19|20)\d{6}(\d{4}|\d{6}|\D.*)?$/;
/** With the hour alone. Seconds since 1970 look like this from 2030 to 2036, but are not all dates. */
const PACKED_HOUR = 'yyyyMMddHH';
/** Other dates with a time of day and no marks, by their length. Ten digits from 2033 on, since seconds look alike. */
const OTHER_PACKED: [RegExp, string[]][] = [
  [/^[2-9]\d{9}$/, ['yyMMddHHmm', 'ddMMyyHHmm', 'MMddyyHHmm']],
  [/^\d{12}$/, ['yyMMddHHmmss', 'ddMMyyHHmmss', 'MMddyyHHmmss', 'ddMMyyyyHHmm', 'MMddyyyyHHmm']],
  [/^\d{14}$/, ['ddMMyyyyHHmmss', 'MMddyyyyHHmmss']],
  [/^\d{17}$/, ['yyyyMMddHHmmssSSS']],
];
/** The years 1900 and 2100. */
const PACKED_SECONDS = [-2_208_988_800, 4_102_444_800];
/** The days from 1954 to 2119. The seconds of a simulation pass through these numbers too. */
const SERIALS = [20_000, 80_000];
/** From 1965 to 2060. As nanoseconds they lie in 1989 or 1990. */
const LIKELY_TICKS = /^6[2-4]\d{16}$/;
/** Two digits for a year from here on could as well mean the century before. */
const FAR_YEAR = '2040';

/** How some values of a column fit the formats that are in question. */
export interface Fit {
  /** For each format, the values that it cannot read and another can. */
  misses: number[];
  /** A value that all read, but not alike. */
  contested?: { text: string; line: number };
}

/** The formats that read most of a column's first values. */
export function fittingFormats(values: string[], given: string | undefined): string[] {
  const zone = new Zone();
  const best = (formats: string[]): string[] => {
    const counts = formats
      .map((format) => timeReader(format, zone))
      .map((reader) => times(reader, values).length);
    const most = Math.max(1, ...counts);
    return formats.filter((_, index) => counts[index] === most);
  };
  // A given format is for the files and columns that need one. ISO beside them has only one reading.
  if (given) return [best([given])[0] ?? best([ISO])[0] ?? given];
  if (values.length > 0 && times(timeReader(ISO, zone), values).length === values.length) return [ISO];

  const middle = values.toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))[values.length >> 1] ?? '';
  const isHourly =
    /^(19|20)\d{8}$/.test(middle) && times(timeReader(PACKED_HOUR, zone), values).length === values.length;
  if (isHourly) return [PACKED_HOUR];
  const packed = PACKED_VALUE.test(middle) ? best([PACKED]) : [];
  const others = packed.length > 0 ? [] : packedFormats(values, middle);
  if (others.length > 0) return others;
  const found = packed.length > 0 ? packed : best([ISO, ...numberFormats(middle), ...PATTERNS]);
  // Some patterns read ISO too.
  return found.includes(ISO) ? [ISO] : found;
}

/** The readings of digits that are all dates, though they would pass for counts since 1970. Otherwise none. */
export function packedFormats(values: string[], middle = values[0]): string[] {
  const formats = OTHER_PACKED.find(([shape]) => shape.test(middle))?.[1] ?? [];
  const fitting = formats.filter(
    (format) =>
      times(timeReader(format, new Zone()), values).filter(
        (seconds) => seconds >= PACKED_SECONDS[0] && seconds < PACKED_SECONDS[1],
      ).length === values.length,
  );
  // As a count, 14 or 17 digits lie after 2286.
  return fitting.length > 0 && middle.length < 14 ? [...fitting, EPOCH] : fitting;
}

/** Asks before a year of two digits is read as one far ahead. */
export function checkCentury(values: string[], format: string | undefined, source: string): void {
  if (!format || !/\byy\b/.test(format)) return;
  const reader = timeReader(format, new Zone());
  const far = values.find((text) => reader.read(text) && reader.toIso() >= FAR_YEAR);
  if (far === undefined) return;
  const year = Number(reader.toIso().slice(0, 4));
  const fix = `For ${year}, give the format (--time-format ${format}); otherwise save the years with four digits.`;
  throw new WakelineError(
    'AMBIGUOUS_TIME',
    `${source}: "${far}" may be in ${year} or ${year - 100}. ${fix}`,
    [format],
  );
}

function times(reader: TimeReader, values: string[]): number[] {
  return values.flatMap((value) => (reader.read(value) ? [reader.seconds] : []));
}

function numberFormats(value: string): string[] {
  if (LIKELY_TICKS.test(value)) return [TICKS, EPOCH];
  const number = Number(value.replace(',', '.'));
  if (number >= SERIALS[0] && number < SERIALS[1]) return [EXCEL, 'epoch-s'];
  return Math.abs(number) < LEAST_EPOCH ? ['epoch-s', 'epoch-ms'] : [EPOCH];
}

/** Compares formats on the values of a column. */
export class FormatTrial {
  readonly fit: Fit;
  private readonly readers: TimeReader[];

  constructor(formats: string[]) {
    this.readers = formats.map((format) => timeReader(format, new Zone()));
    this.fit = { misses: formats.map(() => 0) };
  }

  add(text: string, line: number): void {
    const { readers, fit } = this;
    const fitting = readers.filter((reader) => reader.read(text));
    if (fitting.length === 0) return;
    readers.forEach((reader, index) => (fit.misses[index] += Number(!fitting.includes(reader))));
    if (fitting.some(({ seconds }) => seconds !== fitting[0].seconds)) fit.contested ??= { text, line };
  }
}

/** `text` as ISO UTC, if the format reads it. */
export function readAs(format: string, text: string, zone: Zone): string | undefined {
  const reader = timeReader(format, zone);
  return reader.read(text) ? reader.toIso() : undefined;
}

export function describeContest(text: string, formats: string[], column?: string[]): string {
  const times = formats.map((each) => readAs(each, text, new Zone()) ?? '');
  const days = times.map((time) => time.slice(0, 10));
  const readings = (new Set(days).size > 1 ? days : times).map((time, at) => `${time} as ${formats[at]}`);
  const contest = `"${text}" is ${readings.join(' but ')}`;
  return column ? `${contest}, and nothing in the column ${column.join('+')} settles which.` : contest;
}

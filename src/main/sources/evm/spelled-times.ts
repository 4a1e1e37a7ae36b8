import { WakelineError } from '../../../shared/errors';
import { placed, type Place } from '../files/chunk';
import { describeContest, fittingFormats, PACKED, packedFormats } from '../log/time-formats';
import { EPOCH, LEAST_EPOCH, timeReader, type TimeReader } from '../log/time-reader';
import { Zone } from '../log/zone';
import { toSeconds } from './times';

const HAS_CLOCK = /\d:\d\d|\d \d\d?\.\d\d\.\d\d/;
/** A spreadsheet's days from 2009 to 2064. Its fraction tells it from seconds, which no block has fractions of. */
const SERIAL = /^[45]\d{4}(?:[.,]0*|[.,]\d*([1-9])\d*)?$/;
const PACKED_DAY = /^20\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
/** Counts of 12 or 14 digits lie before 2002 or after 2286, where chains have no blocks. */
const LIKELY_SECONDS = [1e9, 1e10];
/** Finding the formats of a value takes long, and a column that fits none would ask for it in every row. */
const MAX_SEARCHES = 8;

export type ReadTime = (value: unknown, column: string, line: number) => number;

/** Returns what reads the times of a chunk as an event log's are read, and asks where day and month are unclear. */
export function spelledTimes(place: Place, given?: string): ReadTime {
  const zone = new Zone();
  let readers: TimeReader[] = given ? [timeReader(given, zone)] : [];
  let searches = given ? MAX_SEARCHES : 0;
  let packedSearches = searches;
  const serial = timeReader('excel', zone);
  let [hasSerials, hasSeconds] = [false, false];
  const question = (value: string, formats: string[], column: string, line: number): WakelineError => {
    const message = `${describeContest(value, formats)}. Choose the time format of ${column} (--time-format).`;
    return new WakelineError('AMBIGUOUS_TIME', placed(place, line, message), formats);
  };
  return (value, column, line) => {
    const isSpelled = typeof value === 'string' || typeof value === 'number';
    if (given && isSpelled && readers[0].read(String(value))) return toSeconds(readers[0].seconds);
    const days = typeof value === 'string' ? SERIAL.exec(value) : null;
    // At midnight it has no fraction.
    if (days && (hasSerials ||= Boolean(days[1])) && serial.read(days[0]))
      return Math.round(serial.seconds + serial.nanos / 1e9);
    // A test chain's times may start at 0.
    if (days && !hasSeconds) throw question(days[0], ['excel', 'epoch-s'], column, line);
    const plain = toSeconds(value);
    if (!hasSeconds && plain < LEAST_EPOCH && PACKED_DAY.test(String(value)))
      throw question(String(value), [PACKED, 'epoch-s'], column, line);
    hasSeconds ||= plain < LEAST_EPOCH;
    if (
      isSpelled &&
      plain >= LEAST_EPOCH &&
      (plain < LIKELY_SECONDS[0] || plain >= LIKELY_SECONDS[1]) &&
      packedSearches++ < MAX_SEARCHES
    ) {
      const dates = packedFormats([String(value)]).filter((format) => format !== EPOCH);
      if (dates.length > 0) throw question(String(value), [...dates, EPOCH], column, line);
    }
    if (!Number.isNaN(plain) || typeof value !== 'string') return plain;
    if (!HAS_CLOCK.test(value)) return NaN;
    if (readers.length === 0 && searches++ < MAX_SEARCHES)
      readers = fittingFormats([value], undefined).map((format) => timeReader(format, zone));
    const fitting = readers.filter((reader) => reader.read(value));
    if (fitting.length === 0) return NaN;
    readers = fitting;
    if (readers.every(({ seconds }) => seconds === readers[0].seconds)) return toSeconds(readers[0].seconds);
    throw question(
      value,
      readers.map(({ format }) => format),
      column,
      line,
    );
  };
}

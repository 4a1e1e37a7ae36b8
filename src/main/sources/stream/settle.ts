// A stream is read as a file would be, except that nothing is assumed which its later records could overturn.
import { WakelineError } from '../../../shared/errors';
import { findCsvHeader, type CsvHeader } from '../files/csv-cutter';
import { decoderFor } from '../files/encoding';
import { Columns } from '../log/columns';
import { findMapping, joinCells, requireMapping, type LogOptions, type Mapping } from '../log/mapping';
import type { Reading, TimeRole } from '../log/parse-chunk';
import { timesOf, toSample, type Sample } from '../log/sample';
import { checkCentury, describeContest, fittingFormats, FormatTrial, readAs } from '../log/time-formats';
import { ISO } from '../log/time-reader';
import { Zone } from '../log/zone';
import { STREAM, type StreamReading } from './parse-records';
import { readRecords, textReader, type Spelling } from './read-records';
import type { Records } from './records';

const SAMPLE_ROWS = 200;
const SAMPLE_FAULTS = 10_000;
const HEADER_TRIES = 200;
const MAX_HEADER_LENGTH = 64 * 1024;

export type StreamOptions = LogOptions & { columns?: string };

function sampleOf(
  records: Records,
  spelling: Spelling,
  options: LogOptions,
  size = SAMPLE_ROWS,
  mostFaults = SAMPLE_FAULTS,
): Sample {
  const columns = new Columns(STREAM);
  const rows: string[][] = [];
  let faults = 0;
  const sink = {
    row: (cells: string[]): void => void rows.push([...cells]),
    broken(): void {
      faults++;
      if (!spelling.csv) columns.dropNewColumns();
    },
  };
  readRecords(
    records,
    spelling,
    [options.activity ?? []].flat(),
    columns,
    sink,
    () => rows.length >= size || faults >= mostFaults,
  );
  return toSample({ format: spelling.csv ? 'csv' : 'json', columns: columns.names }, rows, options);
}

/** The first record that names the case, activity and time. */
export function findHeaderRecord(
  records: Records,
  options: LogOptions,
  encoding?: string,
): CsvHeader | undefined {
  const textOf = textReader(records, encoding);
  for (let index = 0, tries = 0; index < records.ends.length && tries < HEADER_TRIES; index++) {
    const [line] = (textOf(index) ?? '').slice(0, MAX_HEADER_LENGTH).split(/[\r\n]/, 1);
    // Past the first, pass quickly over what holds a time.
    if (index > 0 && /\d{4}|\d:\d\d/.test(line)) continue;
    tries++;
    const csv = findCsvHeader(line);
    const mapping = csv && findMapping(csv.header, options, false);
    if (mapping && mapping.case.length * mapping.activity.length * mapping.time.length > 0) return csv;
  }
  return undefined;
}

/**
 * `header` stands in if the records are not JSON and have none. Throws AMBIGUOUS_TIME with choices, NEEDS_MAPPING,
 * or NO_EVENTS if no record is an event yet.
 */
export function settleReading(
  name: string,
  records: Records,
  options: StreamOptions,
  header?: CsvHeader,
): StreamReading {
  const encoding = options.encoding && decoderFor(options.encoding).encoding;
  let csv = options.columns === undefined ? undefined : findCsvHeader(options.columns);
  if (options.columns !== undefined && !csv)
    throw new WakelineError('BAD_REQUEST', 'Write the columns as a header line, such as case,activity,time.');
  let sample = sampleOf(records, { csv, encoding }, options);
  if (!csv && sample.rows.length === 0) {
    csv = findHeaderRecord(records, options, encoding) ?? header;
    sample = sampleOf(records, { csv, encoding }, options);
  }
  const { columns, mapping, rows } = sample;
  if (columns.length > 0) requireMapping(name, columns, mapping, options);
  if (rows.length === 0) {
    const expected = csv
      ? 'a row that fits the header'
      : 'a JSON object on one line, or a CSV header (--columns)';
    throw new WakelineError('NO_EVENTS', `${name}: nothing so far is ${expected}.`);
  }

  const [first = ''] = timesOf(sample, mapping.time);
  const formats = settleFormats(records, { csv, encoding }, sample, options.timeFormat);
  const { time } = formats;
  if (!time || !timesOf(sample, mapping.time).some((text) => readAs(time, text, new Zone()))) {
    const cause = `the time (${mapping.time.join('+')}) is "${first.slice(0, 60)}", which is not in ${time ? `the format ${time}` : 'a known format'}`;
    throw new WakelineError(
      'BAD_ROW',
      `${name}: ${cause}. Choose the column (--time) or format (--time-format).`,
    );
  }
  return { mapping, formats, csv, encoding, zone: options.zone, activityPrefix: options.activityPrefix };
}

/** For JSON whose fields are known. Records that lack them are left for the parser to report. */
export function fixedReading(records: Records, options: LogOptions): StreamReading {
  // One ISO time settles the format, which spares most requests a second parsing.
  const first = sampleOf(records, {}, options, 1, 1);
  const isIso = !options.start && readAs(ISO, timesOf(first, first.mapping.time)[0] ?? '', new Zone());
  const sample = isIso ? first : sampleOf(records, {}, options, SAMPLE_ROWS, 1);
  for (const role of ['case', 'activity', 'time', 'start'] as const)
    if (sample.mapping[role].length === 0) sample.mapping[role] = [options[role] ?? []].flat();
  const formats = settleFormats(records, {}, sample, options.timeFormat);
  return {
    isAllOrNone: true,
    mapping: sample.mapping,
    formats,
    zone: options.zone,
    activityPrefix: options.activityPrefix,
  };
}

function settleFormats(
  records: Records,
  spelling: Spelling,
  sample: Sample,
  given?: string,
): Reading['formats'] {
  const formats: Reading['formats'] = {};
  for (const role of ['time', 'start'] as const) {
    const column = sample.mapping[role];
    const values = column.length > 0 ? timesOf(sample, column) : [];
    let found = formats.time && values.length === 0 ? [formats.time] : fittingFormats(values, given);
    if (formats.time && found.includes(formats.time)) found = [formats.time];
    formats[role] =
      found.length < 2 ? found[0] : narrow(records, spelling, sample.mapping, role, found, values[0]);
  }
  if (!given) checkCentury(timesOf(sample, sample.mapping.time), formats.time, STREAM.name);
  return formats;
}

/** Tries the formats on all records. If several are left it asks, even if they agree so far. */
function narrow(
  records: Records,
  spelling: Spelling,
  mapping: Mapping,
  role: TimeRole,
  formats: string[],
  first: string,
): string {
  const columns = new Columns(STREAM);
  const trial = new FormatTrial(formats);
  let faults = 0;
  readRecords(
    records,
    spelling,
    mapping.activity,
    columns,
    {
      row(cells, line) {
        const indexes = mapping[role].map((name) => columns.names.indexOf(name));
        trial.add(joinCells(cells, indexes, ' '), line);
      },
      broken() {
        faults++;
      },
    },
    () => faults >= SAMPLE_FAULTS,
  );
  const { misses, contested } = trial.fit;
  const left = formats.filter((_, index) => misses[index] === Math.min(...misses));
  if (left.length === 1) return left[0];
  const message = contested
    ? describeContest(contested.text, left, mapping[role])
    : `"${first}" fits ${left.join(' and ')}, which will differ on later times.`;
  throw new WakelineError('AMBIGUOUS_TIME', `${message} Which is the time format?`, left);
}

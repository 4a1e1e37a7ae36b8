import type { Notice } from '../../../shared/replies';
import { textsOf, type AttributeColumn, type LogRows } from '../../kinds/log/log-rows';
import { errorAt, type Chunk } from '../files/chunk';
import { isDecoration, refuseOtherHeader } from '../files/header';
import { Report } from '../files/report';
import { isBlank } from '../files/text';
import { Columns, MAX_CHUNK_ROWS, type EventSink } from './columns';
import { joinCells, OWN_ID, OWN_START, type Mapping, type Role } from './mapping';
import { readEvents } from './read-events';
import { grown, TextColumnBuilder } from './text-column';
import { CLOCK_ONLY, FormatTrial, NO_TIME, type Fit } from './time-formats';
import { ISO, timeReader, type TimeReader } from './time-reader';
import { Zone } from './zone';

const OWN_ATTRIBUTES = 'attributes.';
const ISO_WITH_OFFSET = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;
/** What a spreadsheet leaves of a long number. Cases that differ in their last digits would become one. */
const ROUNDED = /^\d[.,]\d+E\+[1-9]\d$/i;

export type TimeRole = 'time' | 'start';

/** All that is settled about a file before its chunks are read. */
export interface Reading {
  mapping: Mapping;
  /** None for a column whose first values are no times. */
  formats: Partial<Record<TimeRole, string>>;
  zone?: string;
  activityPrefix?: string;
  /** Absent for a stream, which has no such option. */
  skipBadRows?: boolean;
}

export async function parseLogChunk(
  chunk: Chunk,
  reading: Reading,
): Promise<{ rows: LogRows; notices: Record<string, Notice> }> {
  const columns = new Columns(chunk);
  const report = new Report(chunk, reading.skipBadRows ?? false);
  const builder = new RowsBuilder(
    columns,
    reading,
    report,
    chunk.format === 'csv' || chunk.format === 'xlsx',
  );
  await readEvents(chunk, reading.mapping.activity, columns, builder);
  return {
    rows: builder.finish(chunk.format === 'json', chunk.format === 'csv' ? chunk.separator : undefined),
    notices: report.notices,
  };
}

/** Tries the formats on all of a chunk's times. Bad rows are left for the import to report. */
export async function fitFormats(
  chunk: Chunk,
  mapping: Mapping,
  role: TimeRole,
  formats: string[],
): Promise<Fit> {
  const columns = new Columns(chunk);
  const trial = new FormatTrial(formats);
  let indexes: number[] | undefined;
  await readEvents(chunk, mapping.activity, columns, {
    row(cells, line) {
      indexes ??= mapping[role].map((name) => columns.indexOf(name));
      trial.add(joinCells(cells, indexes, ' '), line);
    },
    broken() {},
  });
  return trial.fit;
}

export class RowsBuilder implements EventSink {
  private length = 0;
  private seconds = new Float64Array(0);
  private nanos = new Uint32Array(0);
  private starts = new Float64Array(0);
  private hasStarts = false;
  private readonly cases = new TextColumnBuilder();
  private readonly activities = new TextColumnBuilder();
  /** By column; none for one that is not an attribute. */
  private readonly attributes: (TextColumnBuilder | undefined)[] = [];
  private indexes?: Record<Role, number[]>;
  private readonly zone: Zone;
  private readonly time: TimeReader;
  private readonly start: TimeReader;

  constructor(
    private readonly columns: Columns,
    private readonly reading: Reading,
    private readonly report: Pick<Report, 'place' | 'reject'>,
    /** People lay out CSV and sheets, and put more in them than events. */
    private readonly isLaidOut: boolean,
  ) {
    this.zone = new Zone(reading.zone);
    this.time = timeReader(reading.formats.time ?? ISO, this.zone);
    this.start = timeReader(reading.formats.start ?? ISO, this.zone);
  }

  row(cells: string[], line: number): void {
    const { time, start, attributes, length: row } = this;
    const indexes = (this.indexes ??= this.findIndexes());
    const id = joinCells(cells, indexes.case, '+');
    const activity = joinCells(cells, indexes.activity, '+');
    const timeText = joinCells(cells, indexes.time, ' ');
    const startText = indexes.start.length > 0 ? joinCells(cells, indexes.start, ' ') : '';
    const hasStart = startText !== '' && !NO_TIME.test(startText);
    if (isBlank(id) || ((id[1] === '.' || id[1] === ',') && ROUNDED.test(id)))
      return this.refuse('case', id, cells, line);
    if (isBlank(activity)) return this.refuse('activity', activity, cells, line);
    if (!time.read(timeText)) return this.refuse('time', timeText, cells, line);
    if (hasStart && !start.read(startText)) return this.refuse('start', startText, cells, line);

    if (row === this.seconds.length) this.grow(line);
    this.seconds[row] = time.seconds;
    this.nanos[row] = time.nanos;
    this.starts[row] = hasStart ? start.seconds + start.nanos / 1e9 : NaN;
    this.hasStarts ||= hasStart;
    this.cases.set(row, id);
    this.activities.set(row, activity);
    if (attributes.length < this.columns.names.length) this.addAttributes();
    for (let index = 0; index < attributes.length; index++) {
      if (cells[index]) attributes[index]?.set(row, cells[index]);
    }
    this.length++;
  }

  broken(cause: string, line: number): void {
    this.report.reject(cause, line);
  }

  /** `separator` is that of CSV. */
  finish(isJson: boolean, separator = ','): LogRows {
    const { length, columns } = this;
    const { activityPrefix: prefix } = this.reading;
    const iso = timeReader(ISO, this.zone);
    const withOffset = (text: string): string =>
      ISO_WITH_OFFSET.test(text) || !iso.read(text) ? text : iso.toIso();
    const attributes = new Map<string, AttributeColumn>();
    this.attributes.forEach((builder, index) => {
      if (!builder || builder.isEmpty) return;
      const name = columns.names[index];
      const type = columns.types[index];
      const column = builder.finish(length, type === 'time' ? withOffset : undefined);
      // JSON has no other way to hold a time than a string.
      const isText =
        type === 'text' && !(isJson && textsOf(column.values).every((text) => ISO_WITH_OFFSET.test(text)));
      attributes.set(isJson ? this.unnested(name) : name, {
        ...column,
        isText,
        doubtsPoint: separator !== ',',
      });
    });
    return {
      length,
      seconds: this.seconds.subarray(0, length),
      nanos: this.nanos.subarray(0, length),
      starts: this.hasStarts ? this.starts.subarray(0, length) : undefined,
      cases: this.cases.finish(length),
      activities: this.activities.finish(length, prefix ? (name) => prefix + name : undefined),
      attributes,
    };
  }

  private findIndexes(): Record<Role, number[]> {
    const { columns } = this;
    const { mapping } = this.reading;
    const of = (names: string[]): number[] => names.map((name) => columns.indexOf(name));
    // In an export, the first event that has a start may come late.
    const start = mapping.start.length === 0 && columns.names.includes(OWN_ID) ? [OWN_START] : mapping.start;
    return {
      case: of(mapping.case),
      activity: of(mapping.activity),
      time: of(mapping.time),
      start: of(start),
    };
  }

  private addAttributes(): void {
    const { mapping } = this.reading;
    const activity = mapping.activity.length === 1 ? mapping.activity : [];
    const dropped = [OWN_ID, OWN_START, ...mapping.case, ...activity, ...mapping.time, ...mapping.start];
    for (const name of this.columns.names.slice(this.attributes.length)) {
      this.attributes.push(dropped.includes(name) ? undefined : new TextColumnBuilder());
    }
  }

  private unnested(name: string): string {
    if (!name.startsWith(OWN_ATTRIBUTES)) return name;
    const short = name.slice(OWN_ATTRIBUTES.length);
    return this.attributes[this.columns.names.indexOf(short)]?.isEmpty === false ? name : short;
  }

  private grow(line: number): void {
    if (this.length >= MAX_CHUNK_ROWS) {
      const cause = `one record holds more than ${MAX_CHUNK_ROWS} events.`;
      throw errorAt('BAD_FILE', this.report.place, line, `${cause} Export one record an event.`);
    }
    this.seconds = grown(this.seconds, this.length);
    this.nanos = grown(this.nanos, this.length);
    this.starts = grown(this.starts, this.length);
  }

  private refuse(role: Role, text: string, cells: string[], line: number): void {
    if (this.isLaidOut && isDecoration(cells)) return;
    if (this.isLaidOut) refuseOtherHeader(cells, this.columns.names, this.report.place, line);
    const what = `the ${role} (${this.reading.mapping[role].join('+')})`;
    const advised = (cause: string, fix: string): void =>
      this.broken(this.reading.skipBadRows === undefined ? cause : `${cause} ${fix}`, line);
    if (isBlank(text))
      return advised(`${what} is empty.`, 'Fill it in, or skip such rows (--skip-bad-rows).');
    if (role === 'case') {
      const cause = `${what} is "${text}", a long number that a spreadsheet has rounded.`;
      return advised(cause, 'Export it again with the column as text, or choose another (--case).');
    }
    const format = this.reading.formats[role === 'start' ? role : 'time'];
    const fix = CLOCK_ONLY.test(text)
      ? `If the date has a column of its own, name both (--${role} DATE+TIME).`
      : 'Mend it, give the format (--time-format), or skip such rows (--skip-bad-rows).';
    const expected = format ? `a time in the column's format, ${format}` : 'a time in a known format';
    advised(`${what} is "${text.slice(0, 60)}", which is not ${expected}.`, fix);
  }
}

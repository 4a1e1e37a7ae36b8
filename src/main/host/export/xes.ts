import type { BytesColumn } from '../../engine/store/batch';
import { TextBytes, viewOf } from '../text-bytes';
import { lengthOf, type Cells } from './cells';
import { activityColumn, type Column, type Table } from './column';
import type { Frame } from './frame';
import { ID_COLUMN, START_COLUMN } from './log-columns';
import { activityNames, distinctNames } from './names';
import { timeColumn } from './table';
import { expand, join, repeated, set, type Texts } from './texts';
import { textsOf } from './vector';
import type { Content, Encoder, View } from './view';
import { attributeLine, attributeLines } from './xes-attribute';

const NAME = 'concept:name';
const TIME = 'time:timestamp';
const UNDATED = 'wakeline:undated';
const CASE_PREFIX = 'case:';
const RESERVED_KEYS = [NAME, CASE_PREFIX + NAME, TIME, ID_COLUMN, START_COLUMN];
/** The columns that XES has its own keys for. */
const STANDARD_COLUMNS = ['case', 'activity', 'time', 'block_timestamp'];
/** A trace's attributes come before its events, so those are held back. A longer trace leaves them on its events. */
const MAX_HELD_EVENTS = 10_000;

// ProM refuses a global without a scope.
const HEADER = `<?xml version="1.0" encoding="UTF-8"?>
<log xes.version="1.0" xmlns="http://www.xes-standard.org/">
\t<extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
\t<extension name="Time" prefix="time" uri="http://www.xes-standard.org/time.xesext"/>
\t<extension name="Lifecycle" prefix="lifecycle" uri="http://www.xes-standard.org/lifecycle.xesext"/>
\t<extension name="Organizational" prefix="org" uri="http://www.xes-standard.org/org.xesext"/>
\t<global scope="trace">
\t\t<string key="${NAME}" value="UNKNOWN"/>
\t</global>
\t<global scope="event">
\t\t<string key="${NAME}" value="UNKNOWN"/>
\t\t<date key="${TIME}" value="1970-01-01T00:00:00.000+00:00"/>
\t</global>
\t<classifier name="Activity" keys="${NAME}"/>
`;
const EPOCH_LINE = attributeLine('date', TIME, 3, '1970-01-01T00:00:00.000+00:00');
const UNDATED_LINE = attributeLine('boolean', UNDATED, 3, 'true');

/** The cells of an event. After these come its fields, two cells each: as lines of the event, and of the trace. */
const [CASE, TRACE_START, EVENT_START, TIME_LINE, FIELDS] = [0, 1, 2, 3, 4];

/** Columns that are written together: one that may go on the trace, or neighbours that may not. */
interface Field {
  columns: { column: Column; key: string }[];
  traceKey?: string;
}

function fieldsOf({ fixed, attributes }: Table): Field[] {
  const own = fixed.filter(({ name }) => !STANDARD_COLUMNS.includes(name));
  const keys = distinctNames(
    attributes.map(({ name }) => name),
    RESERVED_KEYS,
  );
  const fields: Field[] = [];
  for (const [at, column] of [...own, ...attributes].entries()) {
    const key = at < own.length ? column.name : keys[at - own.length];
    const traceKey = key.startsWith(CASE_PREFIX) ? key.slice(CASE_PREFIX.length) : '';
    const last = fields.at(-1);
    if (last && !last.traceKey && !traceKey) last.columns.push({ column, key });
    else fields.push({ columns: [{ column, key }], traceKey });
  }
  return fields;
}

function encoderOf(table: Table, activity: Column, fields: Field[]): Encoder {
  const [cases] = table.fixed.filter(({ name }) => name === 'case');
  return (frame: Frame) => {
    const { out } = frame;
    const lines = (column: Column, key: string, depth: number): Texts =>
      attributeLines(out, column.read(frame), key, depth);
    const ids = cases.read(frame);
    return [
      expand(textsOf(out, ids)),
      expand(set(out, attributeLines(out, ids, NAME, 2), { before: '\t<trace>\n' })),
      expand(set(out, lines(activity, NAME, 3), { before: '\t\t<event>\n' })),
      expand(lines(timeColumn(table), TIME, 3)),
      ...fields.flatMap(({ columns, traceKey }) => [
        join(columns.map(({ column, key }) => lines(column, key, 3))),
        expand(traceKey ? lines(columns[0].column, traceKey, 2) : repeated('', frame.length)),
      ]),
    ];
  };
}

/** One event of a batch. */
interface Row {
  cells: Cells;
  views: DataView[];
  at: number;
}

function isSame(a: Row, b: Row, cell: number): boolean {
  const [first, second]: BytesColumn[] = [a.cells[cell], b.cells[cell]];
  const [from, other] = [first.offsets[a.at], second.offsets[b.at]];
  const size = first.offsets[a.at + 1] - from;
  if (size !== second.offsets[b.at + 1] - other) return false;
  for (let byte = 0; byte < size; byte++)
    if (first.data[from + byte] !== second.data[other + byte]) return false;
  return true;
}

/** Turns events, which come case by case, into the text of their traces. */
class Traces {
  private readonly out = new TextBytes();
  private held: Row[] = [];
  private last: Row | undefined;
  private lastDated: Row | undefined;
  private isOpen = false;

  constructor(private readonly fields: readonly Field[]) {}

  add(cells: Cells): void {
    const views = cells.map(({ data }) => viewOf(data));
    for (let at = 0; at < lengthOf(cells); at++) {
      const row = { cells, views, at };
      if (this.last && !isSame(this.last, row, CASE)) this.end();
      this.last = row;
      if (this.held.push(row) > MAX_HELD_EVENTS) this.release(false);
    }
  }

  end(): void {
    if (!this.last) return;
    this.release(!this.isOpen);
    this.out.ascii('\t</trace>\n');
    this.isOpen = false;
    this.lastDated = undefined;
  }

  take(): Buffer {
    const taken = Buffer.from(this.out.bytes.subarray(0, this.out.length));
    this.out.length = 0;
    return taken;
  }

  private write({ cells, views, at }: Row, cell: number): void {
    this.out.append(views[cell], cells[cell].offsets[at], cells[cell].offsets[at + 1]);
  }

  private release(isWhole: boolean): void {
    const { held } = this;
    if (!this.isOpen) this.write(held[0], TRACE_START);
    const onEvents: number[] = [];
    this.fields.forEach(({ traceKey }, at) => {
      const cell = FIELDS + at * 2;
      if (isWhole && traceKey && held.every((row) => isSame(row, held[0], cell)))
        this.write(held[0], cell + 1);
      else onEvents.push(cell);
    });
    for (const row of held) this.writeEvent(row, onEvents);
    this.held = [];
    this.isOpen = true;
  }

  private writeEvent(row: Row, cells: readonly number[]): void {
    const { out } = this;
    this.write(row, EVENT_START);
    // Readers need a time, and sort by it. An event without one takes its predecessor's, which keeps its place.
    if (row.cells[TIME_LINE].valid[row.at]) this.lastDated = row;
    if (this.lastDated) this.write(this.lastDated, TIME_LINE);
    else out.ascii(EPOCH_LINE);
    if (this.lastDated !== row) out.ascii(UNDATED_LINE);
    for (const cell of cells) this.write(row, cell);
    out.ascii('\t\t</event>\n');
  }
}

async function activitiesOf(view: View): Promise<Column> {
  if (view.dataset.kind === 'log') return view.table.fixed.filter(({ name }) => name === 'activity')[0];
  const names = activityNames((await view.graph()).nodes);
  return activityColumn(view.perspective, ({ type }) => names.get(type) ?? type);
}

export async function* writeXes(view: View): Content {
  const fields = fieldsOf(view.table);
  const encode = encoderOf(view.table, await activitiesOf(view), fields);
  const traces = new Traces(fields);
  yield HEADER + attributeLine('string', NAME, 1, view.dataset.name);
  for await (const cells of view.rows(encode, 'case')) {
    traces.add(cells);
    yield traces.take();
  }
  traces.end();
  yield traces.take();
  yield '</log>\n';
}

import type { Event } from '../../../shared/replies';
import { activityNames, distinctNames } from './names';
import { ID_COLUMN, START_COLUMN, type Column, type Table } from './table';
import type { Content, View } from './view';
import { attributeWriter, type AttributeWriter } from './xes-attribute';

const NAME = 'concept:name';
const TIME = 'time:timestamp';
const UNDATED = 'wakeline:undated';
const CASE_PREFIX = 'case:';
const RESERVED_KEYS = [NAME, CASE_PREFIX + NAME, TIME, ID_COLUMN, START_COLUMN];
/** The columns that XES has its own keys for. */
const STANDARD_COLUMNS = ['case', 'activity', 'time', 'block_timestamp'];
const EPOCH = new Date(0).toISOString();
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
const writeLogName = attributeWriter(NAME, 1);
const writeCase = attributeWriter(NAME, 2);
const writeActivity = attributeWriter(NAME, 3);
const writeTime = attributeWriter(TIME, 3, true);
const writeUndated = attributeWriter(UNDATED, 3);

interface Field {
  column: Column;
  onEvent: AttributeWriter;
  onTrace?: AttributeWriter;
}

function fieldsOf({ fixed, attributes }: Table): Field[] {
  const own = fixed.filter(({ name }) => !STANDARD_COLUMNS.includes(name));
  const keys = distinctNames(
    attributes.map(({ name }) => name),
    RESERVED_KEYS,
  );
  const field = (column: Column, key: string): Field => {
    const isTime = column.type === 'time';
    const traceKey = key.startsWith(CASE_PREFIX) && key.slice(CASE_PREFIX.length);
    return {
      column,
      onEvent: attributeWriter(key, 3, isTime),
      onTrace: traceKey ? attributeWriter(traceKey, 2, isTime) : undefined,
    };
  };
  return [
    ...own.map((column) => field(column, column.name)),
    ...attributes.map((column, at) => field(column, keys[at])),
  ];
}

/** Turns events, which come case by case, into the text of their traces. */
class Traces {
  private held: Event[] = [];
  private current: string | undefined;
  private isOpen = false;
  private lastTime = EPOCH;

  constructor(
    private readonly fields: readonly Field[],
    private readonly activities?: ReadonlyMap<string, string>,
  ) {}

  add(event: Event): string {
    const ended = event.case === this.current ? '' : this.end();
    this.current = event.case;
    this.held.push(event);
    return this.held.length > MAX_HELD_EVENTS ? ended + this.release(false) : ended;
  }

  end(): string {
    if (this.current === undefined) return '';
    const text = `${this.release(!this.isOpen)}\t</trace>\n`;
    this.isOpen = false;
    this.lastTime = EPOCH;
    return text;
  }

  private release(isWhole: boolean): string {
    const { held } = this;
    let text = this.isOpen ? '' : `\t<trace>\n${writeCase(held[0].case)}`;
    const onEvents: Field[] = [];
    for (const field of this.fields) {
      const { column, onTrace } = field;
      if (isWhole && onTrace && held.every((event) => column.of(event) === column.of(held[0]))) {
        text += onTrace(column.of(held[0]));
      } else onEvents.push(field);
    }
    for (const event of held) text += this.eventText(event, onEvents);
    this.held = [];
    this.isOpen = true;
    return text;
  }

  private eventText(event: Event, fields: readonly Field[]): string {
    // Readers need a time, and sort by it. An event without one takes its predecessor's, which keeps its place.
    this.lastTime = event.time ?? this.lastTime;
    let text = writeActivity(this.activities?.get(event.type) ?? event.type) + writeTime(this.lastTime);
    if (event.time === null) text += writeUndated(true);
    for (const { column, onEvent } of fields) text += onEvent(column.of(event));
    return `\t\t<event>\n${text}\t\t</event>\n`;
  }
}

export async function* writeXes(view: View): Content {
  const activities = view.dataset.kind === 'log' ? undefined : activityNames((await view.graph()).nodes);
  const traces = new Traces(fieldsOf(view.table), activities);
  yield HEADER + writeLogName(view.dataset.name);
  for await (const events of view.events('case')) yield events.map((event) => traces.add(event)).join('');
  yield `${traces.end()}</log>\n`;
}

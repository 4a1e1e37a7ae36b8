import type { Columns, EventSink, ValueType } from './columns';

const TYPES: Record<string, ValueType> = { string: 'text', id: 'text', date: 'time' };

/** Holds the attributes of a trace until its end, since its own may follow its events. */
export class Trace {
  /** By column, so that one which is repeated costs its events nothing. */
  private readonly own = new Map<number, string>();
  private readonly ofEvents = new Attributes();
  /** For each event, its line and where its attributes start. */
  private readonly lines: number[] = [];
  private readonly starts: number[] = [];
  private readonly ownColumns = new Map<string, number>();
  isInEvent = false;

  constructor(
    private readonly columns: Columns,
    private readonly sink: EventSink,
  ) {}

  openEvent(line: number): void {
    this.isInEvent = true;
    this.lines.push(line);
    this.starts.push(this.ofEvents.length);
  }

  /** `element` is the attribute's XES type. */
  add(element: string, key: string, value: string): void {
    const column = this.isInEvent ? this.columns.indexOf(key) : this.ownColumn(key);
    if (element === 'boolean') value = String(/^(true|1)$/i.test(value.trim()));
    // pandas writes a missing number so.
    else if (element === 'float' && (value === 'nan' || value === 'NaN')) value = '';
    else this.columns.put(column, '', TYPES[element]);
    if (this.isInEvent) this.ofEvents.push(column, value);
    else this.own.set(column, value);
  }

  /** Gives each event a row that also has the trace's attributes. */
  finish(): void {
    const { columns, lines, starts, ofEvents, own } = this;
    for (let event = 0; event < lines.length; event++) {
      columns.clearRow();
      ofEvents.copyTo(columns.cells, starts[event], starts[event + 1] ?? ofEvents.length);
      for (const [column, value] of own) columns.cells[column] = value;
      this.sink.row(columns.cells, lines[event]);
    }
    this.discard();
  }

  discard(): void {
    this.own.clear();
    this.ofEvents.length = this.lines.length = this.starts.length = 0;
    this.isInEvent = false;
  }

  private ownColumn(key: string): number {
    let column = this.ownColumns.get(key);
    if (column === undefined) this.ownColumns.set(key, (column = this.columns.indexOf(`case:${key}`)));
    return column;
  }
}

class Attributes {
  length = 0;
  private readonly columns: number[] = [];
  private readonly values: string[] = [];

  push(column: number, value: string): void {
    this.columns[this.length] = column;
    this.values[this.length++] = value;
  }

  copyTo(cells: string[], start: number, end: number): void {
    for (let at = start; at < end; at++) cells[this.columns[at]] = this.values[at];
  }
}

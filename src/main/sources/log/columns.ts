import { errorAt, type Place, type RowSink } from '../files/chunk';

export const MAX_COLUMNS = 2000;
const MAX_NAME_LENGTH = 4096;
export const MAX_CHUNK_ROWS = 2 ** 22;
export const TOO_MANY_COLUMNS = `there are more than ${MAX_COLUMNS} columns, the most that a log may have. Export one record an event, with fewer fields.`;

/** What the file itself says a value is. A `time` is ISO text, with or without an offset. */
export type ValueType = 'text' | 'time' | undefined;

/** The columns that a chunk has shown so far, and the row that is being read. An empty cell has no value. */
export class Columns {
  readonly names: string[] = [];
  readonly types: ValueType[] = [];
  readonly cells: string[] = [];
  private readonly indexes = new Map<string, number>();

  private keptNames = 0;
  private unknownNames = 0;

  /** `known` are the columns that the log has already, and that count towards its limit. */
  constructor(
    private readonly place: Place & { line: number },
    private readonly known: ReadonlySet<string> = new Set(),
  ) {}

  /** Gives each column of a table a name of its own. */
  addHeader(header: string[]): void {
    header.forEach((given, index) => {
      const base = given || `column ${index + 1}`;
      let name = base;
      for (let count = 2; this.indexes.has(name); count++) name = twinName(base, count);
      this.indexOf(name);
    });
  }

  /** Adds the column if it is new. */
  indexOf(name: string): number {
    return this.indexes.get(name) ?? this.add(name);
  }

  put(index: number, text: string, type?: ValueType): void {
    this.cells[index] = text;
    if (type !== undefined && this.types[index] !== 'text') this.types[index] = type;
  }

  keepColumns(): void {
    this.keptNames = this.names.length;
  }

  /** Forgets those added since `keepColumns`. */
  dropNewColumns(): void {
    for (const name of this.names.splice(this.keptNames)) {
      this.indexes.delete(name);
      if (!this.known.has(name)) this.unknownNames--;
    }
    this.types.length = this.cells.length = this.names.length;
  }

  clearRow(): void {
    for (let index = 0; index < this.cells.length; index++) this.cells[index] = '';
  }

  private add(name: string): number {
    if (name.length > MAX_NAME_LENGTH) {
      const cause = `a column's name has more than ${MAX_NAME_LENGTH} characters, the most that one may have.`;
      throw errorAt('TOO_LARGE', this.place, this.place.line, cause);
    }
    if (!this.known.has(name)) {
      if (this.known.size + this.unknownNames >= MAX_COLUMNS)
        throw errorAt('BAD_FILE', this.place, this.place.line, TOO_MANY_COLUMNS);
      this.unknownNames++;
    }
    this.indexes.set(name, this.names.length);
    this.types.push(undefined);
    this.cells.push('');
    return this.names.push(name) - 1;
  }
}

export function twinName(name: string, count: number): string {
  return `${name} (${count})`;
}

/** Receives events as text in the order of the columns. `cells` may be short, and reused for the next. */
export type EventSink = RowSink<string>;
